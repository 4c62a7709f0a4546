// Arriving near a goal: within some straight-line distance of it, whatever lies between.
#pragma once

#include "map/move_table.h"
#include "search/searcher.h"
#include "search/state/task.h"

bool range_holds(const Map *map, Point goal, double radius, Point point);

// The set of tiles in range of the task's goals on which its cheapest route could end. That is the
// rim of each disc, and inside it only the start, the vias, and what is not floor.
bool range_list_ends(SearchIndex *index, const RouteTask *task, double radius, Tiles *ends);

// Likewise for any walk from one of `starts`, whatever it collects.
bool range_list_entries(const MoveTable *table, const Tiles *goals, double radius,
                        const Tiles *starts, Tiles *ends);

// Adds every tile in range of these goals that is not a wall, each once.
bool range_list_all(const Map *map, const Points *goals, double radius, Tiles *tiles);
