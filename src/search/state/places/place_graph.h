// The places that matter on a map, and the cheapest walks between neighbouring ones.
//
// The places are the spots where something can happen to a walker: locks, gates, switches, the keys
// that something wants, and both ends of each direct step. A walk passes no place, so only its last
// step can change an inventory or be barred, and one graph serves every walker. A node is a pose of
// a place.
//
// Each place floods the ground round it. So where many would flood the same wide ground, the plain
// doors and the links that divide it are places too.
#pragma once

#include "map/mechanics.h"
#include "search/state/places/pose_search.h"

typedef struct {
    double weight;
    uint32_t to;
    uint8_t first; // step
    uint8_t last;
    bool is_direct; // see step_is_direct()
} Arc;
typedef ARRAY(Arc) Arcs;

// Zeroed before the first place_graph_build().
typedef struct {
    PoseGrid grid;
    Tiles places; // a set of spots
    Word *is_place;
    uint32_t *first; // node n has the arcs from first[n] up to first[n + 1]
    Arcs arcs;
    size_t built;     // nodes so far
    uint64_t settled; // poses, for them
    uint64_t work;    // that, or a low forecast for the whole graph if that is more
} PlaceGraph;

// Builds on, until the graph is whole or its work is past `most_work`.
bool place_graph_build(PlaceGraph *graph, const SearchGrid *tiles, const Mechanics *mechanics,
                       PoseSearch *search, double most_work);
void place_graph_free(PlaceGraph *graph);

static inline size_t place_graph_node_count(const PlaceGraph *graph)
{
    return graph->places.count * graph->grid.headings;
}

static inline bool place_graph_is_whole(const PlaceGraph *graph)
{
    return graph->first && graph->built == place_graph_node_count(graph);
}

// Appends the arcs from a pose on any spot.
bool place_graph_arcs_from(const PlaceGraph *graph, PoseSearch *search, Pose source, Arcs *arcs);
