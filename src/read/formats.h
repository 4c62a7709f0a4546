// The input formats. To add one, write its test and its reader in a file of their own, declare them
// here, and add a row to the table in formats.c.
//
// A reader fills `reading->map` with the functions of reading.h, and fails only with an error that
// gives the place and the remedy.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

// How much of the work is done before a format gets its turn.
typedef enum {
    STAGE_BYTES, // nothing: it reads `reading->file`, and gets no rows
    STAGE_LINES, // the text is decoded and split, and a legend in its header is taken off
    STAGE_ROWS,  // that, and the titles and size lines around the map are dropped
} FormatStage;

typedef struct {
    const char *name;                                // rows may share one
    bool (*test)(const Reading *reading, Rows rows); // NULL accepts anything
    bool (*read)(Reading *reading, Rows rows);       // may change the rows
    const char *built_ins; // a legend, or NULL for no symbol table; STAGE_ROWS share TEXT_BUILT_INS
    FormatStage stage;
    bool has_levels;
} InputFormat;

extern const char TEXT_BUILT_INS[];
extern const char MOVINGAI_BUILT_INS[];

// The first format of this stage whose test passes, or NULL. If the options name a format, only
// rows of that name count, and the last of them needs no test.
const InputFormat *formats_choose(const Reading *reading, FormatStage stage, Rows rows);

bool tiled_test(const Reading *reading, Rows rows);
bool ldtk_test(const Reading *reading, Rows rows);
bool editors_read(Reading *reading, Rows rows);
bool png_map_test(const Reading *reading, Rows rows);
bool png_map_read(Reading *reading, Rows rows);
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

// Reads a thin-wall maze that was redrawn with a line of cells between each two original lines.
bool walls_read_redrawn(Reading *reading, Rows original, const Buffer *redrawn);

typedef struct {
    size_t width;  // in characters
    size_t indent; // characters already dropped from each row
    size_t pitch;  // characters a tile: 1, or 2 where blanks separate them
} RowLayout;

// Makes the map from rows of one character a tile, padding short ones with `space`.
bool text_paint_rows(Reading *reading, Rows rows, RowLayout layout);
