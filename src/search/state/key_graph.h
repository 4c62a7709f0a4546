// The points of interest to a walker who fetches keys, and the walks between them.
//
// Nodes are the keys that open something, the door tiles, and the tiles on both sides of a door on
// an edge. Walks stop at keys and doors, so each flood stays in one room.
#pragma once

#include "search/tile/tile_search.h"

#define NO_NODE UINT32_MAX

typedef struct {
    double weight;
    KeySet needs;
    uint32_t to;
    Moves leaves_by;   // the side of its first tile; all sides for an arc of no steps
    Moves arrives_by;  // likewise, of its last
    bool through_edge; // a single step, through a door on an edge
} Arc;
typedef ARRAY(Arc) Arcs;

typedef struct {
    SearchGrid grid; // with every lock open
    Tiles nodes;
    Word *is_node;
    uint32_t *first; // node n has the arcs from first[n] up to first[n + 1]; NULL until built
    Arcs arcs;
} KeyGraph;

// Gives up, and leaves the graph unbuilt, once its floods have settled `most_work` tiles.
bool key_graph_init(KeyGraph *graph, SearchGrid grid, double most_work);
void key_graph_free(KeyGraph *graph);

// Appends the arcs from any tile.
bool key_graph_arcs_from(const KeyGraph *graph, TileSearch *flood, Tile tile, Arcs *arcs);

// Floods back from the goals as far as the nearest keys and doors.
bool key_graph_flood_goals(const KeyGraph *graph, TileSearch *flood, const Tiles *goals);

// Appends the steps of an arc from `from`.
bool key_graph_walk(const KeyGraph *graph, TileSearch *flood, Tile from, const Arc *arc,
                    Path *path);
