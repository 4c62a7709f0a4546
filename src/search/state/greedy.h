// The last resort for an approximate route, on a map too large for a graph of its places: always
// go to the nearest key that is wanted, then past the vias, then to a goal.
#pragma once

#include "search/state/spaces.h"

// Appends the steps and sets the outcome's `end`, unless this way of choosing runs into a dead end.
bool greedy_solve(const TaskRun *run);
