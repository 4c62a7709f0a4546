// A lower bound on the rest of a task, from the stops that every route still has to make. It
// measures between them with all doors open, and takes the better of tree_bound.h and cut_bound.h.
#pragma once

#include "search/state/bounds/cut_bound.h"
#include "search/state/bounds/essentials.h"
#include "search/state/bounds/tree_bound.h"
#include "search/state/state_search.h"

typedef struct {
    Stops stops; // the essentials, and the vias

    bool uses_tree;
    TreeBound tree;

    bool uses_cuts;
    CutBound cuts;    // over the stops, and then the goal if there is one
    Word goal_stop;   // its bit, or 0
    uint8_t *stop_of; // by row: a stop that the node makes, plus one; or 0
    bool has_residue;
    double *residue; // `between`, less the cuts
    TreeBound residue_tree;

    bool has_order;
    uint32_t *order; // a good one, for a guided beam
} TourBound;

// `bound` starts zeroed, and is to be freed even after a failure.
bool tour_bound_init(TourBound *bound, const TaskGraph *graph, const Candidates *candidates);
void tour_bound_free(TourBound *bound);

// In a guided beam it is no bound, but the weight of making the stops that are left in a good
// order.
double tour_bound_from(TourBound *bound, StateSearch *search, uint32_t node, uint32_t progress);

// In a guided beam, the stop that the state in hand should make next; else `count`.
size_t tour_bound_next_stop(const TourBound *bound, const StateSearch *search);
bool tour_bound_is_next(const TourBound *bound, size_t next, uint32_t node);
