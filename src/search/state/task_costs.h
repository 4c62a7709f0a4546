// Picks the space for a search over states, from rough counts of the work that each would take.
#pragma once

#include "search/state/spaces.h"

typedef struct {
    double most_graph_work; // use the place graph if it takes no more than this to build
    bool legs;              // else go by legs, or failing that by steps
} SpaceChoice;

// Whether an engine, which judges doors by one fixed inventory, can find the task's legs.
bool task_costs_allow_legs(const RouteTask *task);

// If `reach` is not NULL, only the keys and doors that it has are counted.
bool task_costs_choose(const TaskRun *run, const Reach *reach, SpaceChoice *choice);
