// The fallback chain: respect the doors; else ignore them; else go to the closest tile in reach.
#pragma once

#include "plan/planner.h"
#include "search/state/task_solver.h"

struct Workspace {
    TaskScratch scratch;
    Walker walker;
    Tiles vias;
    Tiles goals;
    Tiles targets;
};

typedef struct {
    RouteTask task; // its goals may be walls
    double within;
    Fallback fallback;
} ChainQuery;

// Appends the steps to the route's path, and sets its `status` and `to`. An unreachable goal is an
// answer; false means no memory, or a search past its budget.
bool chain_run(TaskSolver *solver, Workspace *workspace, const ChainQuery *query, Route *route,
               Error *error);

// For a LOCKED route that has been replayed: finds its `impassable_step`. `walker` is on its start.
bool chain_find_impassable(TaskSolver *solver, Workspace *workspace, const Walker *walker,
                           Route *route);
