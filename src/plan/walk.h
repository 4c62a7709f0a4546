// Replays steps by the rules, as far as they are legal.
#pragma once

#include "map/route.h"
#include "plan/options.h"

typedef enum { WALK_REACHED, WALK_LOCKED, WALK_BLOCKED, WALK_SHORT } WalkStatus;
const char *walk_status_name(WalkStatus status);

typedef struct Walk {
    WalkStatus status;
    Route route;      // the steps that were taken, so `stop` is its end; `to` is the nearest goal
    char reason[512]; // what stopped the walker; empty for WALK_REACHED
} Walk;

// Heeds the options' rules, keys, `within` and `collect`; with the last there need be no goal.
// `walk` starts zeroed; free its route afterwards.
bool walk_steps(Walk *walk, const Map *map, const PlanOptions *options, Point from,
                const Points *goals, const Path *steps);
