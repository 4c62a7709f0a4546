// A directed graph that grows an edge at a time, for asking what leads to what.
#pragma once

#include "search/reach/closure.h"

typedef struct {
    uint32_t from;
    uint32_t next; // the next edge into the same node, plus one
} DigraphEdge;

// Nodes are numbers from 0. A zeroed Digraph has no edges.
typedef struct {
    Numbers first_in; // by node: an edge, plus one
    ARRAY(DigraphEdge) edges;
    Numbers pending;
} Digraph;

bool digraph_add(Digraph *graph, uint32_t from, uint32_t to);

// An edge into a node, plus one; or 0.
static inline uint32_t digraph_first_in(const Digraph *graph, uint32_t node)
{
    return node < graph->first_in.count ? graph->first_in.items[node] : 0;
}

// Sets the bits of a node and of all that lead to it. It goes no further than a bit that is set.
bool digraph_mark_sources(Digraph *graph, uint32_t node, Word *marks);

// Gives two nodes the same label if each leads to the other.
bool digraph_label_components(Digraph *graph, uint32_t count, uint32_t *labels);
void digraph_free(Digraph *graph);
