// The header of a query list: which column holds which coordinate, and how rows split into cells.
#pragma once

#include "base/span.h"

// The coordinates come first, in the order of a list with no header.
typedef enum {
    COLUMN_START_X,
    COLUMN_START_Y,
    COLUMN_GOAL_X,
    COLUMN_GOAL_Y,
    COLUMN_KEYS,
    COLUMN_ID,
    COLUMN_OTHER
} QueryColumn;

enum { QUERY_COORDINATES = 4, MOST_QUERY_COLUMNS = 64 };

// A zeroed header stands for SX SY GX GY.
typedef struct {
    QueryColumn columns[MOST_QUERY_COLUMNS];
    size_t count;
    char delimiter; // of the cells, if there are more columns than coordinates; else 0
} QueryHeader;

// Whether the line names the coordinates, as "gx,gy,sx,sy" or "id;Start X;Start Y;..." does.
bool query_header_parse(QueryHeader *header, Span line);

// Takes the next cell off the front of `rest`, without its quotes. With no delimiter, cells are
// separated by any run of spaces, commas, semicolons, bars, quotes and brackets.
Span query_next_cell(Span *rest, char delimiter);
