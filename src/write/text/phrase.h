#include "write/text/common.h"
