// A* a step at a time, over the spot, the heading and the progress of a walker. It suits few
// inventories, however many places there are, and it is the search for a cost on turning.
//
// Most spots are met with each progress, so states are not hashed: they lie in dense pages that
// are made on first use. A flood back from the goal, in which turning is free, guides the search.
// A heading is dropped where another would be as cheap even after turning to it, which leaves two
// or three on most tiles.
#pragma once

#include "search/state/bounds/walk_bound.h"
#include "search/state/progress.h"

// The states of consecutive spots, for one progress.
typedef struct {
    uint32_t progress;
    Spot first;
} StatePage;

// Scratch, zeroed at first.
typedef struct {
    ARRAY(uint32_t) page_numbers; // by progress and then spot: a page's number plus one, or 0
    ARRAY(StatePage) pages;
    ARRAY(double) weights; // by state
    ARRAY(uint8_t) marks;
    Interner far_keys; // the states whose parent is not one step back with the same progress
    ARRAY(Pair) far_parents;
    Queue queue;
    TileSearch floods[MOST_FLOODED_STAGES];
    uint64_t work; // states expanded
} StepSearch;

void step_search_free(StepSearch *search);

// Appends the route's steps, if there is one. With one progress it is never past its budget.
bool step_search_run(StepSearch *search, ProgressSet *progress, const SearchGrid *grid,
                     const RouteTask *task, Path *path, TaskOutcome *outcome, Error *error);

// Tries every state, for the set of tiles that are nearest to the task's goals, which may be walls,
// among those where a walker can be with all else done. The set may be empty.
bool step_search_closest(StepSearch *search, ProgressSet *progress, const SearchGrid *grid,
                         const RouteTask *task, Tiles *closest, Error *error);
