// Query lists, a line at a time: `SX SY GX GY`, or a Moving AI scenario. Nothing is allocated.
#pragma once

#include "base/error.h"
#include "map/direction.h"

typedef struct {
    Point from; // as written: they may be negative or off the map
    Point to;
    double expected; // a scenario's published length, or 0
    Span map_name;   // part of the line; empty in a plain list
    Point map_size;  // 0,0 in a plain list
} ListedQuery;

typedef enum { QUERY_READ, QUERY_SKIPPED, QUERY_BAD } QueryStatus;

// Zeroed before the first line.
typedef struct {
    bool past_first_line;
    bool scenario;
} QueryParser;

// Skips blank lines, comments, a header and a scenario's version. `place` names the line; the
// Error of a bad one adds the column.
QueryStatus query_parse(QueryParser *parser, Span line, Place place, ListedQuery *query,
                        Error *error);

// Whether a file that starts with these bytes is a Moving AI scenario.
bool query_is_scenario(Span bytes);
