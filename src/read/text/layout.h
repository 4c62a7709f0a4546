// The layout of a text file: which of its lines are the map, and what kind of map they draw.
#pragma once

#include "read/draft/reading.h"

// Takes off the header and whatever surrounds the map, and hands the rest to its reader.
bool layout_read(Reading *reading);
