// The ways into a maze.
#pragma once

#include "plan/hull.h"

// A copy of the map with all outside the hull walled off, or NULL if that would change nothing.
bool openings_confine(const Map *map, const HullRow *hull, Map **confined);

// The middle tile of each opening, in reading order. `hull` is NULL for a thin-wall maze; otherwise
// the map is confined to it.
bool openings_find(const Map *map, const HullRow *hull, Points *openings);

// The same for every gap in the outer wall, wherever it leads. This is quick, and the map need not
// be confined. There are none unless wall is three quarters of the hull's edge, as in a maze.
bool openings_find_gaps(const Map *map, const HullRow *hull, Points *gaps);
