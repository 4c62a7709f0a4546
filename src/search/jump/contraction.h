// Ranks the corners of a sparse graph by removing them, fewest neighbours first, and adds the
// shortcuts that keep distances the same. hierarchy.h makes the result ready for queries.
#pragma once

#include "search/jump/hierarchy.h"

typedef struct {
    uint32_t corner;
    uint32_t arc;
} Neighbour;

// A corner's part of `neighbours`. Once the corner is removed, these are the ones above it.
typedef struct {
    uint32_t first;
    uint32_t count;
    uint32_t room;
    uint32_t touched_in; // the last round that removed one of them
} NeighbourList;

typedef struct {
    Hierarchy *hierarchy;    // gets the arcs
    ARRAY(uint64_t) weights; // by arc
    ARRAY(Neighbour) neighbours;
    NeighbourList *lists;
    uint32_t *arc_to; // scratch, by corner; NO_ARC between uses
    uint32_t *order;  // the corners by rank
    uint32_t removed; // fewer than all if the budget ran out
    double work;
} Contraction;

// False when memory is out. Free the contraction in any case.
bool contraction_run(Contraction *contraction, const CornerGraph *graph, const JumpGrid *grid,
                     double budget);
void contraction_free(Contraction *contraction);

static inline Neighbour *contraction_neighbours(const Contraction *contraction, uint32_t corner)
{
    return contraction->neighbours.items + contraction->lists[corner].first;
}
