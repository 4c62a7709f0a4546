// How far each tile is from the nearest wall, in a straight line: a Euclidean distance transform.
//
// A tile beside a wall, thick or thin, is 1 from it. The border of a map is no wall.
#pragma once

#include "map/map.h"

#define FAR_FROM_WALLS UINT32_MAX

// Sets `squared`, which is indexed by Tile, for the tiles of a box. A distance of more than
// `radius` becomes FAR_FROM_WALLS, so the work follows the box and the radius, not the map.
bool wall_distances_measure(uint32_t *squared, const Map *map, Box box, double radius);
