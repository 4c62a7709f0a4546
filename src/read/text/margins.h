// The lines around a map that are not part of it: titles, captions, ruled lines and lines of
// numbers.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

// Drops them from both ends, each with a note. A size on the first line, in two numbers, is left:
// only reading the map can tell whether it is one.
void margins_skip(Reading *reading, Rows *rows);

// Two whole numbers and nothing else, such as "20 10" or "20x10".
bool margins_parse_size(Span line, Point *size);

// Files give the width first or the height first.
static inline bool size_agrees(Point size, size_t width, size_t height)
{
    return ((size_t)size.x == width && (size_t)size.y == height) ||
           ((size_t)size.x == height && (size_t)size.y == width);
}
