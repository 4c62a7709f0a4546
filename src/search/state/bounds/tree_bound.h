// Held and Karp's lower bound on a tour. No walk past some stops weighs less than a tree that spans
// them, plus the ways onto it and off it. Penalties on the stops bend that tree towards a path,
// which on open ground brings the bound within a few percent of the best tour.
#pragma once

#include "search/state/bounds/tour_order.h"

#include <stdbool.h>

typedef struct {
    TourDistances distances;
    double *penalties; // by stop
    double at_start;   // the bound, with every stop still to make

    uint32_t *left; // the caller lists here the stops still to make, at least one
    size_t left_count;
    double *to_tree; // scratch
    uint32_t *nearest;
    int *degrees;
} TreeBound;

// Free the bound even after a failure.
bool tree_bound_init(TreeBound *bound, TourDistances distances);
void tree_bound_free(TreeBound *bound);

// The bound is the sum of these two. The first depends only on the stops left, and reorders them.
double tree_bound_span(TreeBound *bound);
double tree_bound_enter(const TreeBound *bound, const double *to_stops);
