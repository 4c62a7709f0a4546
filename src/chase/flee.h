// A target's choice of step: towards the nearby tile that is farthest from its pursuers, by a way
// on which it gets everywhere first. Looking ahead keeps it out of shallow dead ends.
#pragma once

#include "search/tile/tile_search.h"

// Scratch, zeroed at first.
typedef struct {
    TileSearch threat;
    TileSearch escape;
    Path path; // the answer: empty to wait
} FleeSearch;

// `grid` has every lock open; `keys` are the target's.
bool flee_plan(FleeSearch *search, SearchGrid grid, Tile target, KeySet keys,
               const Tiles *pursuers);
void flee_free(FleeSearch *search);
