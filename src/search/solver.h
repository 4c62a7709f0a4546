// The fallback chain, and the scratch that one thread needs to run it on any map.
#pragma once

#include "base/bits.h"
#include "map/route.h"

typedef struct Atlas Atlas;
typedef struct Solver Solver;

// The stages allowed after the first.
typedef struct {
    bool doors;
    bool closest;
} Fallback;

typedef struct {
    Tile start;
    const Tiles *goals; // a sorted set, not empty
    KeySet held;        // the keys of the atlas, and any picked up from the map
    Fallback fallback;
} Query;

Solver *solver_new(void);
void solver_free(Solver *solver);

// Appends the steps to the route's path, and sets its `status` and `to`. An unreachable goal is an
// answer; false means no memory, or a key search past its budget.
bool solver_run(Solver *solver, Atlas *atlas, const Query *query, Route *route, Error *error);

// How many tiles and corners the solver has expanded since this was last called.
uint64_t solver_take_work(Solver *solver);

// From now on, sets the bit of each tile that a METHOD_TILES or METHOD_ASTAR search expands.
// NULL stops that.
void solver_record_search(Solver *solver, Word *searched);

// Says that many queries will now go to `goal`, so that one search back from it can serve them
// all. It holds until the next call; 0 ends it.
void solver_share_goal(Solver *solver, Tile goal);
