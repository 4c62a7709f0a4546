// What every route of a task has to do: the keys to collect, and each milestone that the task
// cannot do without even if no key is ever spent and no gate shuts again. Planning calls these
// landmarks. What is said here is never wrong, but on a very large graph it may be incomplete.
#pragma once

#include "search/state/bounds/stops.h"

// A milestone that a walker may come to, and that the task's has not dealt with.
typedef struct {
    uint32_t bit;
    const Kind *kind;
    bool is_essential;
    Tile tile; // the first of its own that was come to
} Candidate;
typedef ARRAY(Candidate) Candidates;

bool essentials_find(const TaskGraph *graph, Candidates *candidates);

// For each of at most 64 milestones, a bit for each of the others that must come before it.
bool essentials_order(const TaskGraph *graph, const InventoryBits *milestones, Word *needs);

// Sets `is_behind`, by candidate, for the keys that cannot be had without one of this name.
bool essentials_behind(const TaskGraph *graph, const Candidates *candidates, Name name,
                       bool *is_behind);

// How many keys of a name the walker must hold at once, at some door.
bool essentials_most_held(const TaskGraph *graph, Name name, uint32_t *count);
