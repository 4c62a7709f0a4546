// A map made ready for the queries of `solve`: loaded, with its vias and its planner, which is kept
// up to date as a query list changes the map.
#pragma once

#include "cli/commands/loaded_map.h"
#include "map/change.h"
#include "plan/planner.h"

// The caller loads the map and zeroes the rest. It must not move.
typedef struct {
    LoadedMap loaded;
    bool serves_list; // else it is asked about its own ends
    Points vias;
    Tiles goals; // the map's own, as a set
    Planner planner;
    MapEditor editor;
    bool needs_new_planner;   // a change went beyond what a planner can follow
    uint64_t compaction_work; // the work done when unused kinds are next looked for
} PlannedMap;

// What the options of a map ask of a planner. The lists are the map's own.
PlanOptions planned_map_options(const LoadedMap *loaded);

// Free the map even after a failure.
bool planned_map_start(PlannedMap *planned, bool serves_list, Report *report, Error *error);
void planned_map_free(PlannedMap *planned);

// No route may be under way during these two, and a change needs the second before the next route.
// A bad change is refused with an Error, and changes nothing.
bool planned_map_change(PlannedMap *planned, const MapChange *change, Error *error);
bool planned_map_prepare(PlannedMap *planned, Workload workload);

// For a query of a list.
bool planned_map_check_ends(const PlannedMap *planned, Point from, Point to, Error *error);
