// Superseded by search/straighten.h.
#pragma once

#include "search/straighten.h"
