// Remembers where spreads over a query graph lead. A spread depends only on the locks that it
// meets, so one serves every set of keys that agrees about those.
#pragma once

#include "search/state/query_graph.h"

// The cheapest walk to a key or to the goal.
typedef struct {
    double weight;
    KeySet passes; // the keys that lie on the way
    uint32_t node;
} Stop;

typedef struct {
    bool filled;
    KeySet met;
    KeySet opened; // of those
    ARRAY(Stop) stops;
} Spread;

typedef struct {
    Spread *spreads; // a few for each row, the newest replacing the oldest
    size_t *next;    // by row: the one to replace
    size_t rows;
    size_t per_row;
} StopCache;

// A row for each node that spreads will start from. Free it even after a failure.
bool stop_cache_init(StopCache *cache, size_t rows);
void stop_cache_free(StopCache *cache);

// Good until the next call; NULL when memory is out.
const Spread *stop_cache_spread(StopCache *cache, QueryGraph *joined, size_t row, uint32_t node,
                                KeySet keys);
