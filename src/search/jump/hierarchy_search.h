// The shortest route by a contraction hierarchy: up its tree from both ends, to where they meet.
#pragma once

#include "search/goal_set.h"
#include "search/jump/hierarchy.h"

// From the start, and from the goal.
typedef Label LabelPair __attribute__((vector_size(2 * sizeof(Label))));

// Scratch, zeroed at first.
typedef struct {
    size_t room;
    LabelPair *labels; // by rank; all unreached, but for `ancestors`
    Word *listed;
    ARRAY(uint32_t) ancestors; // of both ends; each comes before those below it
    Jumps ends[2];
    ARRAY(uint32_t) arcs; // still to be walked, the next one last
} HierarchySearch;

// Leaves the result in `goal_set` and, if a goal was reached, traces the route from where `trace`
// stands. It searches once for each goal. False when memory is out.
bool hierarchy_search_to_goals(HierarchySearch *scratch, const Hierarchy *hierarchy,
                               const Tiles *goals, GoalSet *goal_set, Trace *trace);
void hierarchy_search_free(HierarchySearch *scratch);
