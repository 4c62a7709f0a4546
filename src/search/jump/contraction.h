// Ranks the corners of a sparse graph by removing them, fewest neighbours first, and adds the
// shortcuts that keep distances the same. hierarchy.h makes the result ready for queries.
#pragma once

#include "search/jump/corner_graph.h"

#define NO_ARC UINT32_MAX

// A jump, or a shortcut made of two arcs. It can be walked either way.
typedef struct {
    uint32_t ends[2];   // corners
    uint32_t halves[2]; // at each end; for a jump, its number in the graph and NO_ARC
    uint32_t length;    // in steps
    uint32_t steps_at;  // where they are kept, from ends[0] on; 0 if they are not
    bool is_corridor;
} HierarchyArc;
typedef ARRAY(HierarchyArc) HierarchyArcs;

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
    HierarchyArcs *arcs;     // the caller's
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
