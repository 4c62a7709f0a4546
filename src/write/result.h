// What the writers are given: one answer of `doorpath solve`, and the choices they all share.
//
// A writer appends to a Buffer. If memory runs out, the buffer's `failed` says so.
#pragma once

#include "base/bits.h"
#include "map/route.h"
#include "map/source.h"
#include "plan/field.h"

typedef struct {
    const char *name;   // of the map
    const Map *map;     // may be NULL in an error
    const Route *route; // replayed, unless its status is NO_ROUTE; NULL in an error
    const char *error;
    const MapSource *source; // for ascii
    const double *expected;  // a scenario's published length, or NULL
    bool listed;         // from a query list, where even a failure takes its place in the output
    bool follows;        // another result comes before this one in the same output
    bool done;           // it answers a change or a range, and has neither route nor error
    const char *id;      // the query's own label, or NULL
    const Word *changed; // a bit for each Tile that differs from the source; may be NULL
    const FieldTiles *range; // with `done`, if it answers a question about that
    Span notes;              // on reading the map; each ends in a NUL
} Result;

static inline const char *result_status_name(const Result *result)
{
    return result->done ? "done" : status_name(result->route ? result->route->status : FAILED);
}

static inline bool result_has_path(const Result *result)
{
    return result->route && result->route->status != NO_ROUTE;
}

typedef struct {
    Notation notation; // as it stands before a route's first step
    bool name_maps;    // there are several maps, so say which one each result is of
    bool colour;       // ascii may use terminal escapes
    bool with_name;    // every line of steps, words and coords starts with the map's name
    bool no_header;
} WriteOptions;

// What the github format holds back until every map is checked. GitHub shows only a step's first
// few annotations, so errors go first, and the whole list goes to the job's summary.
enum { HELD_ANNOTATIONS, ERROR_ROWS, OTHER_ROWS, BACKLOG_PARTS };
typedef struct {
    Buffer parts[BACKLOG_PARTS];
} Backlog;

static inline void backlog_free(Backlog *backlog)
{
    for (int part = 0; part < BACKLOG_PARTS; part++)
        buffer_free(&backlog->parts[part]);
}
