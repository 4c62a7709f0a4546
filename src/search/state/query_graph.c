#include "search/state/query_graph.h"

static bool add_exit(QueryGraph *joined, const TileSearch *to_goals, Tile tile)
{
    if (!tile_search_is_settled(to_goals, tile))
        return true;
    double weight = to_goals->weights[tile];
    Moves side = weight > 0 ? move_of(tile_search_way_back(to_goals, tile)) : ALL_MOVES;
    return array_push(&joined->arcs, (Arc){weight, 0, joined->goal, side, ALL_MOVES, false});
}

static bool join_ends(QueryGraph *joined, TileSearch *flood, const Tiles *goals)
{
    const KeyGraph *graph = joined->graph;
    if (!key_graph_flood_goals(graph, flood, goals))
        return false;
    for (uint32_t node = 0; node < joined->start; node++) {
        Tile tile = graph->nodes.items[node];
        joined->gives[node] = key_given(map_kind(graph->grid.table->map, tile));
        for (uint32_t arc = graph->first[node]; arc < graph->first[node + 1]; arc++)
            if (!array_push(&joined->arcs, graph->arcs.items[arc]))
                return false;
        if (!add_exit(joined, flood, tile))
            return false;
        joined->first[node + 1] = (uint32_t)joined->arcs.count;
    }
    uint32_t under_start = (uint32_t)tiles_find(&graph->nodes, joined->start_tile);
    bool ok = under_start < joined->start
                  ? array_push(&joined->arcs, (Arc){0, 0, under_start, ALL_MOVES, ALL_MOVES, false})
                  : add_exit(joined, flood, joined->start_tile) &&
                        key_graph_arcs_from(graph, flood, joined->start_tile, &joined->arcs);
    joined->first[joined->goal] = joined->first[joined->goal + 1] = (uint32_t)joined->arcs.count;
    return ok;
}

typedef struct {
    Moves in;
    Moves out;
} Sides;

// A node that can be left only by the side that it is entered by is worth a visit only for a key.
static bool is_dead_end(const QueryGraph *joined, uint32_t node, Sides sides)
{
    if (node >= joined->start)
        return false;
    bool one_side = __builtin_popcount(sides.in | sides.out) == 1;
    return !sides.in || !sides.out || (one_side && !(joined->gives[node] & joined->wanted));
}

// Returns whether it cut anything.
static bool cut_dead_ends(QueryGraph *joined, KeySet held, Sides *sides)
{
    memset(sides, 0, (joined->goal + 1) * sizeof *sides);
    joined->wanted = 0;
    for (uint32_t node = 0; node <= joined->goal; node++) {
        for (uint32_t i = joined->first[node]; i < joined->first[node + 1]; i++) {
            const Arc *arc = &joined->arcs.items[i];
            sides[node].out |= arc->leaves_by;
            sides[arc->to].in |= arc->arrives_by;
            joined->wanted |= arc->needs & ~held;
        }
    }
    uint32_t kept = 0;
    uint32_t next = 0;
    for (uint32_t node = 0; node <= joined->goal; node++) {
        for (; next < joined->first[node + 1]; next++) {
            Arc arc = joined->arcs.items[next];
            if (!is_dead_end(joined, node, sides[node]) &&
                !is_dead_end(joined, arc.to, sides[arc.to]))
                joined->arcs.items[kept++] = arc;
        }
        joined->first[node + 1] = kept;
    }
    return kept < next;
}

bool query_graph_init(QueryGraph *joined, const KeyGraph *graph, TileSearch *flood, Tile start,
                      const Tiles *goals, KeySet held)
{
    size_t count = graph->nodes.count + 2;
    joined->graph = graph;
    joined->start_tile = start;
    joined->start = (uint32_t)graph->nodes.count;
    joined->goal = joined->start + 1;
    joined->first = memory_zeroed(count + 1, sizeof *joined->first);
    joined->gives = memory_zeroed(count, sizeof *joined->gives);
    joined->visits = memory_alloc(count, sizeof *joined->visits);
    Sides *sides = memory_alloc(count, sizeof *sides);
    bool ok = joined->first && joined->gives && joined->visits && sides &&
              join_ends(joined, flood, goals);
    while (ok && cut_dead_ends(joined, held, sides))
        continue;
    for (size_t node = 0; ok && node < count; node++)
        joined->gives[node] &= joined->wanted;
    free(sides);
    return ok;
}

void query_graph_free(QueryGraph *joined)
{
    free(joined->first);
    free(joined->arcs.items);
    free(joined->gives);
    free(joined->visits);
    free(joined->stops.items);
    queue_free(&joined->queue);
}

bool query_graph_spread(QueryGraph *joined, uint32_t from, KeySet keys)
{
    NodeVisit *visits = joined->visits;
    for (uint32_t node = 0; node <= joined->goal; node++)
        visits[node].weight = INFINITY;
    visits[from] = (NodeVisit){0, NO_NODE, NULL};
    joined->stops.count = 0;
    joined->locks_met = 0;
    queue_restart(&joined->queue, STRAIGHT);
    queue_push(&joined->queue, 0, from);

    for (uint32_t node = 0; queue_pop(&joined->queue, &node);) {
        double so_far = visits[node].weight;
        if (so_far < joined->queue.least)
            continue;
        joined->work++;
        if ((node == joined->goal || joined->gives[node]) && !array_push(&joined->stops, node))
            return false;
        KeySet passes = visits[node].passes | joined->gives[node];
        for (uint32_t i = joined->first[node]; i < joined->first[node + 1]; i++) {
            const Arc *arc = &joined->arcs.items[i];
            joined->locks_met |= arc->needs;
            if (!(arc->needs & ~keys) && so_far + arc->weight < visits[arc->to].weight) {
                visits[arc->to] = (NodeVisit){so_far + arc->weight, node, arc, passes};
                queue_push(&joined->queue, so_far + arc->weight, arc->to);
            }
        }
    }
    return !joined->queue.failed;
}

bool query_graph_walk(QueryGraph *joined, TileSearch *flood, uint32_t to, const Tiles *goals,
                      Path *path)
{
    const KeyGraph *graph = joined->graph;
    joined->stops.count = 0;
    for (; joined->visits[to].arc; to = joined->visits[to].from)
        if (!array_push(&joined->stops, to))
            return false;
    while (joined->stops.count > 0) {
        const NodeVisit *visit = &joined->visits[joined->stops.items[--joined->stops.count]];
        Tile from =
            visit->from == joined->start ? joined->start_tile : graph->nodes.items[visit->from];
        bool ok =
            visit->arc->to == joined->goal
                ? key_graph_flood_goals(graph, flood, goals) && tile_search_trace(flood, from, path)
                : key_graph_walk(graph, flood, from, visit->arc, path);
        if (!ok)
            return false;
    }
    return true;
}
