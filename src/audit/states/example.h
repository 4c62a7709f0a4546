// One walker out of a set of states, and the steps by which it gets there: a finding's proof.
//
// Both functions may fail with ERROR_BUDGET.
#pragma once

#include "audit/states/state_space.h"

// Makes the example that member of a set which is nearest to the start.
bool example_pick(StateSpace *space, Bdd set);

// Walks the level's trail from the start to a region, to have the example's inventory there. It may
// find no way only if the space has been widened.
bool example_walk(StateSpace *space, uint32_t region, Path *path, bool *has_way);
