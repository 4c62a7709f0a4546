// The links, warps and portals of a map as a small graph of their own.
//
// An area is a stretch of ground that walking may join. A hop is all the steps USE that lead from
// one area to one tile. A leg is the walk from where one hop arrives to another hop in that area,
// and the USE at its end. Legs are known only by lower bounds, with every door open: straight
// lines, until many queries make it worth measuring them.
#pragma once

#include "search/links/spot.h"
#include "search/reach/regions.h"
#include "search/weights.h"

typedef struct {
    Tiles tiles; // a set, which the graph owns
    Box box;     // round them
    Tile arrival;
    uint32_t area;
    uint32_t arrival_area;
    double weight;    // of the USE
    size_t first_leg; // its legs lead to the hops of the arrival's area, in their order
} Hop;

// A distance in the table that is this or more.
enum { HOPS_FAR_APART = (1 << 30) - 1 };

// Zeroed until it is built.
typedef struct {
    const MoveTable *table;
    Regions areas;
    Tile *tiles;
    ARRAY(Hop) hops;         // by area
    uint32_t *first_hop;     // area a has the hops from first_hop[a] up to first_hop[a + 1]
    uint32_t *arriving;      // the numbers of the hops, by the area of their arrival
    uint32_t *first_arrival; // likewise, in `arriving`
    size_t leg_count;
    bool insists; // on legs where a flood would be quicker, so that tests can compare them

    // NULL until they are measured.
    double *legs;
    Word *is_exact;     // by leg
    int32_t *distances; // a row for each hop: to its arrival from that of each. May stay NULL
} LinkGraph;

// Free the graph even after a failure.
bool link_graph_build(LinkGraph *graph, const MoveTable *table, const Weights *weights);
void link_graph_free(LinkGraph *graph);

// What finds the weight of a leg, or INFINITY.
typedef bool LegGauge(void *context, Tile from, const Hop *to, double *weight);

// Measures the shortest legs of each hop, and tabulates the distances if there are few hops.
bool link_graph_measure(LinkGraph *graph, LegGauge *gauge, void *context);

static inline double hop_straight_line(const LinkGraph *graph, Point from, const Hop *hop)
{
    int dx = MAX(0, MAX(hop->box.low.x - from.x, from.x - hop->box.high.x));
    int dy = MAX(0, MAX(hop->box.low.y - from.y, from.y - hop->box.high.y));
    return weights_open_distance(graph->table->rules, dx, dy) + hop->weight;
}

static inline size_t link_graph_leg(const LinkGraph *graph, const Hop *from, uint32_t to)
{
    return from->first_leg + to - graph->first_hop[from->arrival_area];
}

// A lower bound on a leg.
static inline double link_graph_bound(const LinkGraph *graph, const Hop *from, uint32_t to)
{
    return graph->legs ? graph->legs[link_graph_leg(graph, from, to)]
                       : hop_straight_line(graph, map_point(graph->table->map, from->arrival),
                                           &graph->hops.items[to]);
}
