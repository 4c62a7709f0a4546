// One pass over a file: takes off what surrounds the map, and hands the rest to its format.
#pragma once

#include "read/reading.h"

// The Reading must be fresh. It may fail with its `trouble` set in place of an error.
bool one_pass_read(Reading *reading);
