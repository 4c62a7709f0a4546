// All that is worked out about a map ahead of its queries. Parts are built when first asked for,
// so a single query pays for no more than it uses.
#pragma once

#include "search/jump.h"
#include "search/key_graph.h"
#include "search/method.h"
#include "search/regions.h"

typedef enum { INDEX_NONE, INDEX_GRAPH, INDEX_LANDMARKS } Index;

// The map as one stage of the chain sees it.
typedef struct {
    bool ready;
    Board board;
    Terrain terrain;
    Sight sight;
    CornerGraph graph;
    Landmarks corner_landmarks;
} Layer;

typedef enum { LOCKS_HOLD, LOCKS_OPEN } Locks;

typedef struct Atlas {
    const Map *map;
    Rules rules;
    Method method;
    KeySet held;
    KeySet closed; // the names of the locks that `held` does not open
    KeySet useful; // those of them whose keys lie on the map
    bool jumps;
    Index index;
    Weights weights;
    uint8_t *even_ground;
    Layer layers[2];
    Landmarks tile_landmarks; // too dear to have twice: those with locks open hold for both layers
    Regions regions;
    double most_key_work; // past which the key graph is left unbuilt
    bool tried_key_graph;
    KeyGraph key_graph;
} Atlas;

Atlas *atlas_new(const Map *map, Rules rules, KeySet held, Method method);
void atlas_free(Atlas *atlas);

// These return NULL when memory is out.
Layer *atlas_layer(Atlas *atlas, Locks locks);
const Regions *atlas_regions(Atlas *atlas);
const KeyGraph *atlas_key_graph(Atlas *atlas);

// Builds every part that a query could ask for, after which threads may share the atlas.
bool atlas_complete(Atlas *atlas);

bool atlas_build_index(Atlas *atlas, Index index);

// The index that has become worth building. It goes by counts and never by the clock, so that
// output is repeatable. See planner_adapt() for the arguments.
bool atlas_adapt(Atlas *atlas, uint64_t work_done, double squared_spans);
