// One answer of `doorpath solve`, in each of the text formats.
#pragma once

#include "map/route.h"
#include "write/format.h"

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

// Any format before FORMAT_PNG. It includes the blank line that parts results in words, coords and
// ascii. Only tsv and steps work without the route's waypoints.
void write_result(Buffer *out, Format format, const Result *result, const WriteOptions *options);

// The line above the first tsv row.
void write_tsv_header(Buffer *out);

// Why a route is LOCKED, CLOSEST or NO_ROUTE, in one line with no newline and not yet escaped.
// Nothing for REACHED.
void write_fallback_note(Buffer *out, const Map *map, const Route *route);

// What write_result() chooses between. Words and ascii need a route, and coords one with a path.
void write_steps(Buffer *out, const Result *result, const WriteOptions *options);
void write_words(Buffer *out, const Result *result, const WriteOptions *options);
void write_coords(Buffer *out, const Route *route);
void write_ascii(Buffer *out, const Result *result, const WriteOptions *options);
void write_json(Buffer *out, const Result *result, const WriteOptions *options);
void write_tsv(Buffer *out, const Result *result);
