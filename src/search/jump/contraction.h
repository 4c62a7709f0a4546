// Ranks the corners by removing them one at a time, and adds the shortcuts that keep routes as
// short as they were. hierarchy.h makes the result ready for queries.
//
// A shortest route is taut at every corner, so only the pairs of arcs that make a taut turn need a
// shortcut, and only if no way of one or two other arcs is as short. That is what keeps the long
// rows of corners on slanting walls cheap.
#pragma once

#include "search/jump/corner_graph.h"

// Twice the number of a jump of the graph or, after those, of a shortcut. One more takes it
// backward.
typedef uint32_t ArcNumber;

// It leads back along its first half to the middle, and on along the second.
typedef struct {
    ArcNumber halves[2]; // both lead away from the middle
    uint32_t middle;
    float weight;
} Shortcut;
typedef ARRAY(Shortcut) ShortcutList;

typedef struct {
    double weight;
    uint32_t corner : 28;
    uint32_t leaves : 4; // a Heading
    uint32_t arc : 28;
    uint32_t arrives : 4;
} Neighbour;

// A corner's part of `neighbours`. Once the corner is removed, these are the ones above it.
typedef struct {
    uint32_t first;
    uint32_t count;
    uint32_t room;
    uint32_t level; // the longest chain of removed corners below it
} NeighbourList;

// Zeroed at first.
typedef struct {
    ShortcutList shortcuts;
    ARRAY(Neighbour) neighbours;
    NeighbourList *lists;
    uint32_t *order;  // the corners by rank
    uint32_t removed; // fewer than all if the budget ran out
} Contraction;

// The budget is in arcs looked at. False when memory is out. Free the contraction in any case.
bool contraction_run(Contraction *contraction, const CornerGraph *graph, const JumpGrid *grid,
                     double budget);
void contraction_free(Contraction *contraction);

static inline Neighbour *contraction_neighbours(const Contraction *contraction, uint32_t corner)
{
    return contraction->neighbours.items + contraction->lists[corner].first;
}
