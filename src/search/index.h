// All that the engines work out about a map ahead of its queries; policy.h says what is worth it.
// Nearly all is made with every door open, so it serves any keys. Parts are built when first asked
// for, so a single query pays only for its own. False or NULL means no memory.
#pragma once

#include "search/goal_tree.h"
#include "search/jump/hierarchy.h"
#include "search/policy.h"
#include "search/terrain/block_search.h"
#include "search/tile/corridor_search.h"

// Blocks are weighed for routes on foot or by links, or in true costs for either way of a field.
typedef enum {
    BLOCKS_FOR_ROUTES,
    BLOCKS_BY_LINKS,
    BLOCKS_OUTWARD,
    BLOCKS_INWARD,
    BLOCK_USES
} BlockUse;

// Counts the work since a kind of change.
typedef struct {
    bool has_happened; // since the last search_index_prepare()
    uint64_t work_before;
} WorkSince;

struct SearchIndex {
    const Map *map;
    Rules rules;
    Method method;
    Traits traits; // the map's, less any that the method may not use
    Weights weights;
    MoveTable table;

    SearchGrid grid;
    uint8_t *even_ground;
    Landmarks tile_landmarks;

    bool has_equal_steps;
    bool steps_may_vanish;
    bool is_narrow;
    size_t changed_tiles; // since that was judged
    bool is_speckled;
    size_t judged_corners; // how many there were when that was
    BlockGrid blocks[BLOCK_USES];
    Landmarks block_landmarks;

    JumpGrid jump_grid;
    CornerGraph graph;
    Landmarks corner_landmarks;
    Landmarks locked_landmarks; // with the doors as `usual_walker` finds them
    Walker usual_walker;
    Hierarchy hierarchy;
    double failed_budget;

    GoalTrees trees;
    IndexLevel level;
    WorkSince any_change;
    WorkSince ground_change; // any but a door's
};

SearchIndex *search_index_make(const Map *map, Rules rules, Method method);
void search_index_free(SearchIndex *index);

const MoveTable *search_index_table(SearchIndex *index);
const SearchGrid *search_index_grid(SearchIndex *index);
const JumpGrid *search_index_jump_grid(SearchIndex *index);
const BlockGrid *search_index_blocks(SearchIndex *index, BlockUse use);

// For a search from `start`. Its `grid` is NULL if memory is out.
JumpMap search_index_jump_map(SearchIndex *index, const Walker *walker, Tile start);

// Whether the goal trees are made of corners, and not of tiles.
bool search_index_trees_jump(const SearchIndex *index);

// Grows one of them until it holds `start`, or with 0 as far as it goes.
bool search_index_grow_tree(SearchIndex *index, GoalTree *tree, Tile start);

// What the policy needs to know to choose an engine.
bool search_index_facts(SearchIndex *index, unsigned *facts);

// Builds what the workload makes worthwhile, which may change the choice among equally cheap
// routes. It takes constant time when nothing is due.
bool search_index_prepare(SearchIndex *index, Workload workload);
bool search_index_build(SearchIndex *index, IndexLevel level);

// Adds landmarks that know which doors bar this walker, to an index that has the usual ones.
bool search_index_learn_locks(SearchIndex *index, const Walker *walker);

// Builds all that a query would otherwise build, so that threads can share the index until it is
// next prepared or updated. That changes no route and no count of work.
bool search_index_share(SearchIndex *index);

// Drops what was built for one inventory, for when inventories get a new layout.
void search_index_forget_walkers(SearchIndex *index);

// Follows a change to the map. No query may be under way.
bool search_index_update(SearchIndex *index, MapDelta delta);
