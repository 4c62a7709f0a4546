// searcher_find() for a walker that may also USE links, warps and portals. It picks nothing up.
//
// This is A* over the link graph, in which a leg stands at its lower bound until it is the most
// promising way on; only then does the map's fastest engine find it. So a route across a game of
// many maps searches few of them. The engines take warps and portals for floor, and the rare leg
// that runs over one is found again, tile by tile.
#pragma once

#include "search/links/link_graph.h"
#include "search/searcher.h"
#include "search/terrain/block_search.h"
#include "search/tile/tile_search.h"

typedef struct {
    double estimate; // of the leg and all after it
    uint32_t to;
} LegChoice;

// What a search knows of the arrival of one hop, or of the start.
typedef struct {
    double weight;
    double on_foot; // a lower bound on walking to a goal
    LegChoice next; // its legs are tried in order
    uint32_t parent;
    bool is_settled;
} HopVisit;

// Scratch, zeroed at first but for the searcher.
typedef struct {
    Searcher *searcher;
    TileSearch tiles;
    BlockSearch blocks;
    ARRAY(HopVisit) visits;
    ARRAY(double) to_goal; // by hop: a lower bound from its arrival on
    ARRAY(Word) has_goal;  // by area
    Queue queue;
    Path steps;
    uint64_t work; // nodes expanded, those of the engines too
} LinkSearch;

void link_search_free(LinkSearch *search);

// The query's start is a Spot. A map with no links needs no graph. It floods the map where the
// policy says that that is quicker.
bool link_search_find(LinkSearch *search, SearchIndex *index, const LinkGraph *graph,
                      const PathQuery *query, Path *path, Tile *end);

// link_graph_measure(), by the engines.
bool link_search_measure(SearchIndex *index, LinkGraph *graph);
