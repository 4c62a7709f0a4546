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

static inline const DigraphEdge *digraph_edge(const Digraph *graph, uint32_t link)
{
    return link ? &graph->edges.items[link - 1] : NULL;
}

static inline const DigraphEdge *digraph_first_in(const Digraph *graph, uint32_t node)
{
    return digraph_edge(graph, node < graph->first_in.count ? graph->first_in.items[node] : 0);
}

// for each edge into a node, the latest first: EACH_SOURCE(edge, &graph, node) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_SOURCE(edge, graph, node)                                  \
    for (const DigraphEdge *edge = digraph_first_in(graph, node); edge; \
         edge = digraph_edge(graph, edge->next))
// NOLINTEND(bugprone-macro-parentheses)

// Sets the bits of a node and of all that lead to it. It goes no further than a bit that is set.
bool digraph_mark_sources(Digraph *graph, uint32_t node, Word *marks);

// Gives the nodes that lead to each other one label, which is one of them.
bool digraph_label_components(Digraph *graph, uint32_t count, uint32_t *labels);
void digraph_free(Digraph *graph);
