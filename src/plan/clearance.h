// Keeps routes a distance from walls, by closing the tiles near them.
// Both functions are linear in the map, whatever the radius.
#pragma once

#include "base/bits.h"
#include "map/map.h"

// The tiles within `radius` of a wall tile, or NULL when memory is out.
Word *clearance_find_cramped(const Map *map, double radius);

// A copy of the map in which cramped tiles are walls, but for doors and those within `radius` of
// one of `spared`. Free it even after a failure.
bool clearance_narrow(Map *narrowed, const Map *map, const Word *cramped, double radius,
                      const Points *spared);
