// Any-angle waypoints for a route, by pulling it taut.
#pragma once

#include "map/route.h"

// The route has been replayed. Its steps and cost stay as they are.
bool smooth_route(Route *route, const Map *map);
