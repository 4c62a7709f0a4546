// The shortest route by a contraction hierarchy: up from both ends, to where they meet or to the
// table. Edges only lead up, so each side takes its corners in order of rank, and needs no queue.
#pragma once

#include "search/goal_set.h"
#include "search/jump/hierarchy.h"

typedef struct {
    double weight;   // INFINITY until it is reached
    uint32_t by;     // an edge, or with BY_JUMP one of the side's jumps
    Headings onward; // those on which a taut route goes on
} Label;

// Where a search comes into the table.
typedef struct {
    double weight;
    double estimate; // of a whole route that way
    size_t column;
} TableEntry;

// The search from one end.
typedef struct {
    Label *labels;           // by rank
    ARRAY(uint32_t) reached; // their ranks
    ARRAY(TableEntry) entries;
    Jumps jumps; // from the start, or from each goal in turn
} UpSearch;

// An arc of the route, and the rank that it leads to.
typedef struct {
    ArcNumber arc;
    uint32_t rank;
} RouteArc;

// Scratch, zeroed at first.
typedef struct {
    size_t room;
    Word *waiting; // by rank; clear between searches
    Label discarded;
    UpSearch sides[2];
    ARRAY(size_t) goal_ends; // where each goal's jumps end
    ARRAY(RouteArc) arcs;    // still to be walked, the next one last
} HierarchySearch;

// Leaves the result in `goal_set` and, if a goal was reached, traces the route from where `trace`
// stands. False when memory is out.
bool hierarchy_search_to_goals(HierarchySearch *scratch, const Hierarchy *hierarchy,
                               const Tiles *goals, GoalSet *goal_set, Trace *trace);
void hierarchy_search_free(HierarchySearch *scratch);
