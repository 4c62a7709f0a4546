// Cuts from a task's graph what no cheapest route can use: closets with nothing wanted in them, and
// then the keys that open only those. Each key left out halves the search over states.
#pragma once

#include "search/state/places/task_graph.h"

bool dead_ends_cut(TaskGraph *graph);
