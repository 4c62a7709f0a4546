// The lines round a map that are not part of it: titles, captions, and a line that gives its size.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

// Drops them from both ends, each with a note.
void margins_skip_titles(Reading *reading, Rows *rows);

// Two whole numbers and nothing else, such as "20 10" or "20x10".
bool margins_parse_size(Span line, Point *size);

// Files give the width first or the height first.
static inline bool size_agrees(Point size, size_t width, size_t height)
{
    return ((size_t)size.x == width && (size_t)size.y == height) ||
           ((size_t)size.x == height && (size_t)size.y == width);
}
