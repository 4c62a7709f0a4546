// A reader for each format, and the test that tells it from the others.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

// Each paints `reading->map`, and may change the rows as it goes.
bool read_text(Reading *reading, Rows rows);

typedef struct {
    size_t width;  // in characters
    size_t indent; // characters already dropped from each row
    size_t pitch;  // characters a tile: 1, or 2 where blanks part them
} RowLayout;

// Makes the map from rows of one character a tile, padding short ones with `space`.
bool paint_rows(Reading *reading, Rows rows, RowLayout layout);

bool looks_like_walls(const Reading *reading, Rows rows);
bool read_walls(Reading *reading, Rows rows);

// Thin walls drawn with `_` and `|`, a line to a row of cells.
bool looks_like_underscores(const Reading *reading, Rows rows);
bool read_underscores(Reading *reading, Rows rows);

bool read_table(Reading *reading, Rows rows, char separator);

bool looks_like_movingai(Rows rows);
bool read_movingai(Reading *reading, Rows rows);

bool read_picture(Reading *reading, Span bytes);
