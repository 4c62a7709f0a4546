// A lower bound on the rest of a task that looks at no wall or door: straight lines through the
// vias to the nearest goal, or the same from the far end of some link.
#pragma once

#include "search/state/state_search.h"

typedef struct {
    const RouteTask *task;
    GoalSet goals;
    double *after_via; // by via: from there on
    double by_link;    // what is left after any USE, at the least
} OpenBound;

// `links` are the tiles from which USE leads somewhere. Free the bound even after a failure.
bool open_bound_init(OpenBound *bound, const RouteTask *task, const Tiles *links);
void open_bound_free(OpenBound *bound);

// From a tile, with `stage` vias passed.
double open_bound_from(const OpenBound *bound, Tile tile, uint32_t stage);

// Between two tiles, with no USE on the way.
double open_bound_between(const OpenBound *bound, Tile from, Tile to);
