// Replays steps by the rules, as far as they are legal.
#pragma once

#include "map/route.h"

typedef enum { WALK_REACHED, WALK_LOCKED, WALK_BLOCKED, WALK_SHORT } WalkStatus;
const char *walk_status_name(WalkStatus status);

typedef struct {
    WalkStatus status;
    Route route;      // the steps that were taken, so `stop` is its end; `to` is the nearest goal
    char reason[256]; // what stopped the walker; empty for WALK_REACHED
} Walk;

// `walk` starts zeroed; free its route afterwards.
bool walk_steps(Walk *walk, const Map *map, Rules rules, const Names *held, Point from,
                const Points *goals, const Path *steps);
