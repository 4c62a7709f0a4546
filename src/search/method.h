// What a caller can tell the searches: which it allows, and what work to expect.
#pragma once

#include "map/walker.h"

typedef struct SearchIndex SearchIndex; // see search/index.h

// Every method finds the same costs.
typedef enum {
    METHOD_AUTO,
    METHOD_ASTAR, // plain A* with a binary heap
    METHOD_TILES, // the tuned A*, but never jumping, so that its search can be shown
} Method;

// Counts only, never times, so that output is repeatable.
typedef struct {
    uint64_t work_done;   // nodes expanded on this map so far
    double squared_spans; // the squared start-to-goal distances of the queries known to be coming
    const Tiles *goals;   // a sorted set that `goal_queries` of them share; constant till the next
    size_t goal_queries;
    const Walker *walker; // as most queries start, or NULL
} Workload;
