// The cheapest route that may fetch keys: A* over "just picked up this key, holding those".
//
// Its estimate is a spanning tree over the keys that no route can do without, with all locks open.
#pragma once

#include "search/reach/reach.h"
#include "search/state/key_graph.h"

typedef struct {
    const KeyGraph *graph;
    const Regions *regions;
    TileSearch *flood; // scratch
    Reach *reach;      // scratch
    Tile start;
    const Tiles *goals; // of which one can be reached
    KeySet held;
} KeyQuery;

// Appends the route's steps.
bool key_search(const KeyQuery *query, Path *path, Error *error);
