// The lines around a map that are not part of it: titles, captions, ruled lines and lines of
// numbers.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Drops them from both ends, each with a note. A size on the first line, in two numbers, is left:
// only reading the map can tell whether it is one.
void margins_skip(Reading *reading, Rows *rows);
