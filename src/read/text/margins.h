// The lines around a map that are not part of it: titles, captions, ruled lines and lines of
// numbers.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Drops them from both ends, each with a note. Fails on one that would change the map if it were
// not skipped.
bool margins_skip(Reading *reading, Rows *rows);

// For a map that has been read from these lines: whether those around it may give its ends.
bool margins_may_name_ends(const Reading *reading, Rows lines);

// For rows that could not be read: whether they are settings, prose or code, and no grid at all.
bool margins_are_prose(const Reading *reading, Rows rows);

// Lines of a few whole numbers, as programming exercises have them: the size of the map, counts,
// and the places of the start and the goal.

// Drops them, each with a note, or fails on one that may as well be a row. A size in two numbers,
// alone above the map, is left: only reading the map can tell whether it is one.
bool number_lines_skip(Reading *reading, Rows *rows);

// How many numbers of a skipped line could be coordinates on the map. Those that match its size
// do not count, up to `sides_left` of them.
size_t number_lines_count_coordinates(Span line, const Map *map, size_t *sides_left);

// Two whole numbers and nothing else, such as "20 10" or "20x10".
bool number_lines_parse_size(Span line, Point *size);

// Files give the width first or the height first.
static inline bool size_agrees(Point size, size_t width, size_t height)
{
    return ((size_t)size.x == width && (size_t)size.y == height) ||
           ((size_t)size.x == height && (size_t)size.y == width);
}
