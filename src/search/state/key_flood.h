// The cheapest route that may fetch keys, by A* over a copy of the map for each set of keys.
//
// It is for few names with many keys or doors in one room, such as the painted patches of a
// picture, where a key graph would need an arc for each pair of them.
#pragma once

#include "search/tile/tile_search.h"

// How many tiles the copies have in all, for these names.
static inline double key_flood_size(const Map *map, KeySet names)
{
    return ldexp((double)map->size, __builtin_popcountll(names));
}

// Appends the steps to one of the goals, which must be within reach. `terrain` has every lock open,
// and key_flood_size() is at most MAX_TILES.
bool key_flood(SearchGrid grid, Tile start, const Tiles *goals, KeySet held, KeySet names,
               Path *path, uint64_t *work);
