// All that the engines work out about a map ahead of its queries, and the one policy on what is
// worth building. Parts are built when first asked for, so a single query pays only for its own.
#pragma once

#include "search/jump/jump_search.h"
#include "search/method.h"
#include "search/searcher.h"
#include "search/tile/tile_search.h"

typedef enum { INDEX_NONE, INDEX_GRAPH, INDEX_LANDMARKS } IndexLevel;

// The map as one stage of the chain sees it.
typedef struct {
    bool ready;
    MoveTable table;
    SearchGrid grid;
    JumpGrid jump_grid;
    CornerGraph graph;
    Landmarks corner_landmarks;
} LockView;

// One search back from a goal that many queries share.
typedef struct {
    bool started;
    TileSearch tiles;
    JumpSearch jumps;
} GoalTree;

struct SearchIndex {
    const Map *map;
    Rules rules;
    Method method;
    Traits traits; // the map's, less any that the method may not use
    KeySet held;
    KeySet closed; // the names of the locks that `held` does not open
    KeySet useful; // those of them whose keys lie on the map
    IndexLevel level;
    Weights weights;
    uint8_t *even_ground;
    LockView views[2];
    Landmarks tile_landmarks; // those with locks open hold for both views
    Tile shared_goal;
    GoalTree trees[2]; // by Locks
};

SearchIndex *search_index_new(const Map *map, Rules rules, KeySet held, Method method);
void search_index_free(SearchIndex *index);

// NULL when memory is out.
LockView *search_index_view(SearchIndex *index, Locks locks);

// Builds what the workload makes worthwhile, which may change the choice among equally cheap
// routes.
bool search_index_prepare(SearchIndex *index, Workload workload);
bool search_index_build(SearchIndex *index, IndexLevel level);
