// The fallback chain: respect the doors; else ignore them; else go to the closest tile in reach.
// Each stage plans the whole route, with all its vias.
#pragma once

#include "map/route.h"
#include "plan/options.h"
#include "search/state/task_solver.h"

// One thread's.
typedef struct {
    TaskScratch *tasks;
    Tiles targets;
} ChainScratch;

typedef struct {
    RouteTask task; // its goals may be walls
    double within;
    Fallback fallback;
    bool goals_are_open; // none is a wall; that need not be said, but spares looking
} ChainQuery;

// Gives an empty route its steps, `via_steps`, `status` and `to`. An unreachable goal is an answer;
// false means no memory, or a search past its budget.
bool chain_run(TaskSolver *solver, ChainScratch *scratch, const ChainQuery *query, Route *route,
               Error *error);

// For a LOCKED route that has been replayed: finds its `impassable_step`. `walker` is on its start.
bool chain_find_impassable(TaskSolver *solver, ChainScratch *scratch, const Walker *walker,
                           Route *route);
