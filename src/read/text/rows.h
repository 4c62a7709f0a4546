// The lines of a text file, which the readers narrow down to the rows of a map.
#pragma once

#include "base/utf8.h"
#include "map/source.h"
#include "read/legend/legend.h"
#include "read/stream/encoding.h"

typedef struct {
    Span text;
    size_t line;
    size_t indent; // characters of the line that come before the text
} Row;

// A view: dropping rows at either end only moves it.
typedef struct {
    Row *items;
    size_t count;
    bool ascii;
    char separator; // of the cells, once the rows have been found to be a table
} Rows;

typedef ARRAY(Row) RowArray;

// Leaves out the empty lines at both ends.
bool rows_split(RowArray *lines, Span text, const char *name, Error *error);

// Moves the map's own legend, if it has one, from `rows` to `header`.
bool rows_take_header(Rows *rows, Legend *header, const char *name, Error *error);

// Drops the rows at both ends that hold nothing but blanks.
Rows rows_trimmed(Rows rows);

// Where empty lines separate all the rows, drops those lines.
void rows_undouble(Rows *rows);

// Copies `width` characters of each row from column `left` on, padding short rows.
bool drawing_copy_rows(Drawing *drawing, Rows rows, size_t left, size_t width, Error *error);

// Takes the room for a Drawing's characters at once, so that too large a one fails at once.
bool drawing_reserve(Drawing *drawing, size_t width, size_t height, Error *error);

static inline Rows rows_from(Rows rows, size_t first)
{
    return first ? (Rows){rows.items + first, rows.count - first, rows.ascii} : rows;
}

static inline bool row_is_blank(const Row *row)
{
    return span_trim_end(row->text).size == 0;
}

// In characters.
static inline size_t rows_measure(const Rows *rows, Span text)
{
    return rows->ascii ? text.size : utf8_count(text);
}
