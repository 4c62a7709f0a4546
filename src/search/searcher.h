// One search from a start to the cheapest of some goals, by the engine that policy.h chooses.
// It picks up no keys. A Searcher is one thread's scratch, and serves any number of maps.
#pragma once

#include "search/method.h"

typedef struct Searcher Searcher;

typedef struct {
    Tile start;
    const Tiles *goals;   // a sorted set, not empty, with no wall in it
    Word *searched;       // if not NULL, a search over tiles sets the bit of each that it sees
    const Walker *walker; // says which doors are closed; NULL if none is
    bool few_turns;       // straighten the route
} PathQuery;

Searcher *searcher_new(void);
void searcher_free(Searcher *searcher);

// Appends the steps to `path`. `end` becomes the goal reached, or 0.
bool searcher_find(Searcher *searcher, SearchIndex *index, const PathQuery *query, Path *path,
                   Tile *end);

// How many nodes have been expanded since this was last called.
uint64_t searcher_take_work(Searcher *searcher);
