// The ways into a maze.
#pragma once

#include "plan/hull.h"

// A copy of the map with all outside the hull walled off, or NULL if that would change nothing.
bool openings_confine(const Map *map, const HullRow *hull, Map **confined);

// The middle tile of each opening, in reading order. `hull` is NULL for a thin-wall maze; otherwise
// the map is confined to it.
bool openings_find(const Map *map, const HullRow *hull, Points *openings);
