// The kinds of text map. To add one, write its test and its reader in a file of their own, declare
// them here, and add a row to the table in layout.c.
//
// A reader paints `reading->map` with the functions of reading.h, and may change its rows.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Takes off the header and whatever surrounds the map, and hands the rest to its reader.
bool layout_read(Reading *reading);

extern const char TEXT_BUILT_INS[];
extern const char MOVINGAI_BUILT_INS[];

bool movingai_test(const Reading *reading, Rows rows);
bool movingai_read(Reading *reading, Rows rows);
bool lists_test(const Reading *reading, Rows rows);
bool lists_read(Reading *reading, Rows rows);
bool box_lines_test(const Reading *reading, Rows rows);
bool box_lines_read(Reading *reading, Rows rows);
bool underscores_test(const Reading *reading, Rows rows);
bool underscores_read(Reading *reading, Rows rows);
bool dashes_test(const Reading *reading, Rows rows);
bool dashes_read(Reading *reading, Rows rows);
bool table_test(const Reading *reading, Rows rows);
bool table_read(Reading *reading, Rows rows);
bool walls_test(const Reading *reading, Rows rows);
bool walls_read(Reading *reading, Rows rows);
bool text_read(Reading *reading, Rows rows);

// Fails if an entry such as "+-| = wall" runs together characters that these rows have.
bool text_refuse_joined_symbols(Reading *reading, Rows rows);

// Reads a thin-wall maze that was redrawn with a line of cells between each two original lines.
bool walls_read_redrawn(Reading *reading, Rows original, const Buffer *redrawn);

typedef struct {
    size_t width;         // in characters
    size_t indent;        // characters already dropped from each row
    size_t pitch;         // characters a tile: 1, or 2 where blanks separate them
    bool pads_with_space; // the tiles that a short row lacks are `space`; else they are walls
} RowLayout;

// Makes the map from rows of one character a tile.
bool text_paint_rows(Reading *reading, Rows rows, RowLayout layout);
