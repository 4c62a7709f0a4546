// One query laid over the key graph: its start and goal joined in, its dead ends cut away.
#pragma once

#include "search/state/key_graph.h"

typedef struct {
    double weight;
    uint32_t from;
    const Arc *arc;
    KeySet passes; // the keys on the way here
} NodeVisit;

// The key graph's nodes keep their numbers; the start and the goal come after them.
typedef struct {
    const KeyGraph *graph;
    Tile start_tile;
    uint32_t start;
    uint32_t goal;
    uint32_t *first; // as in the key graph
    Arcs arcs;
    KeySet *gives; // by node, within `wanted`
    KeySet wanted; // the names, not held, of the locks that a route might pass

    NodeVisit *visits;     // of the last query_graph_spread()
    ARRAY(uint32_t) stops; // the goal and the keys that it came to
    KeySet locks_met;      // open or not
    Queue queue;
    uint64_t work;
} QueryGraph;

// `joined` starts zeroed, and is to be freed even after a failure.
bool query_graph_init(QueryGraph *joined, const KeyGraph *graph, TileSearch *flood, Tile start,
                      const Tiles *goals, KeySet held);
void query_graph_free(QueryGraph *joined);

// Dijkstra from a node through the locks that `keys` opens.
bool query_graph_spread(QueryGraph *joined, uint32_t from, KeySet keys);

// Appends the steps to a node that the last spread came to.
bool query_graph_walk(QueryGraph *joined, TileSearch *flood, uint32_t to, const Tiles *goals,
                      Path *path);
