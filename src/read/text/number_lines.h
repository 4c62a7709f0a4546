// Lines of a few whole numbers above or below a map, as programming exercises have them: its size,
// counts, and the places of the start and the goal.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Drops those that cannot be rows, each with a note. Returns whether there were any.
bool number_lines_skip(Reading *reading, Rows *rows);

// Two whole numbers and nothing else, such as "20 10" or "20x10".
bool number_lines_parse_size(Span line, Point *size);

// Files give the width first or the height first.
static inline bool size_agrees(Point size, size_t width, size_t height)
{
    return ((size_t)size.x == width && (size_t)size.y == height) ||
           ((size_t)size.x == height && (size_t)size.y == width);
}
