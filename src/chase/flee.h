// A target's choice of step: towards the nearby tile that is farthest from its pursuers, by a way
// on which it gets everywhere first. Looking ahead keeps it out of shallow dead ends.
#pragma once

#include "search/tile/tile_search.h"

// Scratch, zeroed at first.
typedef struct {
    TileSearch threat;
    TileSearch escape;
    double drift; // how far the pursuers may have come since `threat` began
    Path path;    // the answer: empty to wait
} FleeSearch;

// Call it for each of the target's steps in turn, on a map that stays the same. The pursuers are
// feared as if every door were open to them.
bool flee_choose(FleeSearch *search, SearchGrid grid, const Walker *target, const Tiles *pursuers);
void flee_free(FleeSearch *search);
