// Where the step USE leads: from a link to its other end, and from a warp to its landing.
#pragma once

#include "map/map.h"

// Whether this tile stands for a link, a warp or a landing in the map's `partners`.
static inline bool is_link_end(const Kind *kind, Tile tile)
{
    return kind->feature >= LINK && kind->feature <= WARP &&
           (!kind->arrival || kind->arrival == tile);
}

// Call it once the tiles are painted, and again after one of those three features has changed.
// Where one has no partner, or too many, it fails and sets `fault` to its place.
bool map_pair_links(Map *map, Point *fault, Error *error);
