// How far a walker has got with a task, wherever it stands: its inventory, and how many vias it has
// passed. Many states of a search share one progress, so each is stored once and has a number.
#pragma once

#include "search/state/task.h"
#include "search/weights.h"

typedef struct {
    uint32_t stage;   // vias passed
    bool is_done;     // only the way to a goal is left
    double bounds[2]; // for a search to keep parts of its estimate in; NAN at first
} Progress;

// Scratch, zeroed at first.
typedef struct {
    const RouteTask *task;
    ARRAY(Progress) all; // by number
    uint32_t loaded;
    Walker walker; // with the inventory of `loaded`; where it stands means nothing

    Interner keys;
    Walker next;
    ARRAY(Word) key;
    ARRAY(Word) collected; // the inventory bits of the keys to collect
} ProgressSet;

// Leaves just the progress of the task's walker, as number 0, and loads that.
bool progress_begin(ProgressSet *set, const RouteTask *task);
void progress_free(ProgressSet *set);
void progress_load(ProgressSet *set, uint32_t number);

// The set's own walker, as the loaded progress leaves it after a step. NULL when memory is out.
Walker *progress_try_step(ProgressSet *set, Tile from, Direction step);

// What the loaded progress becomes with that walker, or on coming to a tile past no door and no
// switch. NOT_INTERNED when memory is out, as it is if the walker is NULL.
uint32_t progress_of(ProgressSet *set, const Walker *walker);
uint32_t progress_on_tile(ProgressSet *set, Tile tile);

// The cost that a lower bound on a weight proves. Weights are within a few parts in 10^8 of costs.
static inline double weights_proven_cost(const Weights *weights, double bound)
{
    return bound / STRAIGHT * weights->cheapest * (1 - 1e-7);
}

// Fails with ERROR_BUDGET, and names what most sets the progresses apart.
bool progress_fail_over_budget(const ProgressSet *set, size_t most_states, Error *error);

static inline const Word *progress_inventory(const ProgressSet *set, uint32_t number)
{
    return interner_key(&set->keys, number);
}

static inline const Progress *progress_loaded(const ProgressSet *set)
{
    return &set->all.items[set->loaded];
}

// The via that the loaded progress has to pass next, or 0.
static inline Tile progress_next_via(const ProgressSet *set)
{
    uint32_t stage = progress_loaded(set)->stage;
    return stage < set->task->vias->count ? set->task->vias->items[stage] : 0;
}
