#include "audit/digraph.h"

bool digraph_add(Digraph *graph, uint32_t from, uint32_t to)
{
    while (graph->first_in.count <= to)
        if (!array_push(&graph->first_in, 0))
            return false;
    if (!array_push(&graph->edges, (DigraphEdge){from, graph->first_in.items[to]}))
        return false;
    graph->first_in.items[to] = (uint32_t)graph->edges.count;
    return true;
}

bool digraph_mark_sources(Digraph *graph, uint32_t node, Word *marks)
{
    Numbers *pending = &graph->pending;
    if (bits_test(marks, node))
        return true;
    bits_set(marks, node);
    for (pending->count = 0;; node = pending->items[--pending->count]) {
        EACH_SOURCE(edge, graph, node) {
            if (!bits_test(marks, edge->from) && !array_push(pending, edge->from))
                return false;
            bits_set(marks, edge->from);
        }
        if (pending->count == 0)
            return true;
    }
}

// A node on the path of the depth-first search.
typedef struct {
    uint32_t node;
    const DigraphEdge *edge; // the next to follow
    uint32_t place;          // on the stack of nodes that have no component yet
} Frame;

// Tarjan's algorithm. Until a node has its component, its label is the lowest place on the stack
// that it leads to, counting from 1. Components are labelled above all of those.
static bool label_from(Digraph *graph, uint32_t count, uint32_t *labels, Frame *path, uint32_t root)
{
    Numbers *stack = &graph->pending;
    size_t depth = 0;
    for (uint32_t node = root; node == root || depth > 0;) {
        if (node != NO_NODE) {
            if (!array_push(stack, node))
                return false;
            labels[node] = (uint32_t)stack->count;
            path[depth++] = (Frame){node, digraph_first_in(graph, node), labels[node]};
        }
        Frame *frame = &path[depth - 1];
        node = NO_NODE;
        if (frame->edge) {
            DigraphEdge edge = *frame->edge;
            if (labels[edge.from] == 0) {
                node = edge.from;
            } else {
                labels[frame->node] = MIN(labels[frame->node], labels[edge.from]);
                frame->edge = digraph_edge(graph, edge.next);
            }
            continue;
        }
        if (labels[frame->node] == frame->place)
            while (stack->count >= frame->place)
                labels[stack->items[--stack->count]] = count + 1 + frame->node;
        depth--;
    }
    return true;
}

bool digraph_label_components(Digraph *graph, uint32_t count, uint32_t *labels)
{
    Frame *path = memory_alloc(count, sizeof *path);
    bool ok = path != NULL;
    memset(labels, 0, count * sizeof *labels);
    graph->pending.count = 0;
    for (uint32_t node = 0; ok && node < count; node++)
        ok = labels[node] != 0 || label_from(graph, count, labels, path, node);
    for (uint32_t node = 0; ok && node < count; node++)
        labels[node] -= count + 1;
    free(path);
    return ok;
}

void digraph_free(Digraph *graph)
{
    free(graph->first_in.items);
    free(graph->edges.items);
    free(graph->pending.items);
    *graph = (Digraph){0};
}
