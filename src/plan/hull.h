// The convex hull of a map's walls, as the tiles that it holds in each row.
#pragma once

#include "map/map.h"

// Empty when `west` is past `east`.
typedef struct {
    int west;
    int east;
} HullRow;

// A row for each of the map's, or NULL when memory is out.
HullRow *hull_of_walls(const Map *map);
bool hull_holds(const HullRow *hull, const Map *map, Point point);

// Whether it holds all four of the point's neighbours.
bool hull_surrounds(const HullRow *hull, const Map *map, Point point);

// Whether the hull holds the point, but not all four of its neighbours.
bool hull_borders(const HullRow *hull, const Map *map, Point point);
