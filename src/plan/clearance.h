// Keeps routes a distance from walls, by planning them on a copy of the map in which the tiles
// within that radius of a wall are closed.
//
// Doors stay open, and so do the tiles within the radius of a route's ends. So does the way out
// from each of those that keeps furthest from the walls, or nobody could leave a corner.
#pragma once

#include "plan/planner.h"

typedef struct Clearance Clearance;

// The map and the options' lists must outlive it. NULL when memory is out.
Clearance *clearance_new(const Map *map, double radius, const PlanOptions *options);
void clearance_free(Clearance *clearance);

// Follows a change to the map.
bool clearance_update(Clearance *clearance, MapDelta delta);

// The planner for all routes whose ends are clear of walls. Its map stays the same, so an index
// pays there.
Planner *clearance_usual_planner(Clearance *clearance);

// The planner for a route with these ends, good until the next call. NULL when memory is out.
Planner *clearance_planner_for(Clearance *clearance, const Points *ends);
