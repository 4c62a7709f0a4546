// One search back from the goals that many queries share, which each of them then only reads.
#pragma once

#include "search/jump/jump_search.h"
#include "search/method.h"
#include "search/tile/tile_search.h"

typedef struct {
    bool is_started;
    bool is_finished; // and then threads may read it
    TileSearch tiles;
    JumpSearch jumps;
} GoalTree;

// Zeroed, it has no goals and serves no query.
typedef struct {
    Tiles goals;
    const Tile *given; // the caller's own copy of them, while it is known not to change
    Walker walker;
    bool has_walker;
    GoalTree open;   // with every door open
    GoalTree closed; // with the doors as `walker` finds them
} GoalTrees;

// Copies the goals, less any walls, and the walker, which may be NULL. The trees are kept if both
// are as before.
bool goal_trees_set(GoalTrees *trees, const Map *map, const Tiles *goals, const Walker *walker);
void goal_trees_clear(GoalTrees *trees);
void goal_trees_free(GoalTrees *trees);

// The nodes expanded in growing them, since the last call.
uint64_t goal_trees_take_work(GoalTrees *trees);

// The tree for a query, or NULL.
GoalTree *goal_trees_find(GoalTrees *trees, const Tiles *goals, const Walker *walker);
