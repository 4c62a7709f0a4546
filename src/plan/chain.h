// The fallback chain: respect the locks; else ignore them; else go to the closest tile in reach.
#pragma once

#include "plan/planner.h"
#include "search/reach/regions.h"
#include "search/state/key_graph.h"

// What the chain keeps about a map, each part built on first use.
typedef struct Chain {
    SearchIndex *index;
    Regions regions;
    double most_key_work; // past which the key graph is left unbuilt
    bool tried_key_graph;
    KeyGraph key_graph;
} Chain;

typedef struct {
    Walker walker;
    const Tiles *goals; // a sorted set, not empty
    Fallback fallback;
    Word *searched;
} ChainQuery;

Walker *workspace_walker(Workspace *workspace);
Chain *chain_new(SearchIndex *index);
void chain_free(Chain *chain);

// These return NULL when memory is out.
const Regions *chain_regions(Chain *chain);
const KeyGraph *chain_key_graph(Chain *chain);

// Appends the steps to the route's path, and sets its `status` and `to`. An unreachable goal is an
// answer; false means no memory, or a key search past its budget.
bool chain_run(Chain *chain, Workspace *workspace, const ChainQuery *query, Route *route,
               Error *error);
