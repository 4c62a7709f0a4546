// Lines of a few whole numbers above or below a map, as programming exercises have them: its size,
// counts, and the places of the start and the goal.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

// Drops those that cannot be rows, each with a note. Returns whether there were any.
bool number_lines_skip(Reading *reading, Rows *rows);
