// Query lists, a line at a time: `[MAP:]SX SY [MAP:]GX GY [keys=A,B] [id=TEXT]`, `range X Y N`,
// changes to the map, or a Moving AI scenario. Nothing is allocated: every Span is part of the
// line.
#pragma once

#include "base/error.h"
#include "map/atlas.h"
#include "read/query_header.h"

typedef struct {
    Point from; // as written: they may be negative or off the map
    Point to;
    Span from_map; // in a game, where a place is town:3,4; else empty
    Span to_map;
    bool is_range; // then `to` is `from`
    double range;
    double expected; // a scenario's published length, or 0
    Span map_name;   // empty in a plain list
    Point map_size;  // 0,0 in a plain list
    Span keys;       // the data is NULL if the line gives none
    Span id;         // likewise; a bad line may have one too
    Span change;     // for change_line_parse()
} ListedQuery;

typedef enum {
    QUERY_READ,
    QUERY_SKIPPED,
    QUERY_BAD,
    QUERY_CHANGE,
    QUERY_TITLE, // if a header follows; else it is bad, and the Error says why
} QueryStatus;

// Zeroed before the first line.
typedef struct {
    bool past_first_line;
    bool past_titles;
    bool has_header;
    bool scenario;
    QueryHeader header;
    const Frame *frame; // the caller sets it, for places in metres; may be NULL
} QueryParser;

// Skips blank lines, comments, a header and a scenario's version. `place` names the line; the
// Error of a bad one adds the column.
QueryStatus query_parse(QueryParser *parser, Span line, Place place, ListedQuery *query,
                        Error *error);

// Whether a file that starts with these bytes is a Moving AI scenario.
bool query_is_scenario(Span bytes);
