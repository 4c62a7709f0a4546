// The parts of a map that walls keep apart, whatever its doors and links do.
#pragma once

#include "map/map.h"

static inline bool is_open_side(const Map *map, Tile tile, Direction side)
{
    return !map_is_wall(map, map_step(map, tile, side)) &&
           map_edge(map, tile, side)->feature != WALL;
}

// For each Tile its region, from 1 to `*count`, or 0 for a wall. NULL when memory is out.
uint32_t *regions_find(const Map *map, uint32_t *count);
