// What the writers are given: one answer of `doorpath solve`, and the choices they all share.
//
// A writer appends to a Buffer. If memory runs out, the buffer's `failed` says so.
#pragma once

#include "map/route.h"
#include "map/source.h"

typedef struct {
    const char *name;   // of the map
    const Map *map;     // may be NULL in an error
    const Route *route; // replayed, unless its status is NO_ROUTE; NULL in an error
    const char *error;
    const MapSource *source; // for ascii
    const double *expected;  // a scenario's published length, or NULL
    bool listed;  // from a query list, where even a failure takes its place in the output
    bool follows; // another result comes before this one in the same output
} Result;

static inline bool result_has_path(const Result *result)
{
    return result->route && result->route->status != NO_ROUTE;
}

typedef struct {
    Notation notation; // as it stands before a route's first step
    bool name_maps;    // there are several maps, so say which one each result is of
    bool colour;       // ascii may use terminal escapes
} WriteOptions;
