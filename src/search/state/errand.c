#include "search/state/errand.h"

static bool add_exit(Errand *errand, const TileSearch *to_goals, Tile tile)
{
    if (!tile_search_is_settled(to_goals, tile))
        return true;
    double weight = to_goals->weights[tile];
    Moves side = weight > 0 ? move_of(tile_search_way_back(to_goals, tile)) : ALL_MOVES;
    return array_push(&errand->arcs, (Arc){weight, 0, errand->goal, side, ALL_MOVES, false});
}

static bool join_ends(Errand *errand, TileSearch *flood, const Tiles *goals)
{
    const KeyGraph *graph = errand->graph;
    if (!key_graph_flood_goals(graph, flood, goals))
        return false;
    for (uint32_t node = 0; node < errand->start; node++) {
        Tile tile = graph->nodes.items[node];
        errand->gives[node] = key_given(map_kind(graph->grid.table->map, tile));
        for (uint32_t arc = graph->first[node]; arc < graph->first[node + 1]; arc++)
            if (!array_push(&errand->arcs, graph->arcs.items[arc]))
                return false;
        if (!add_exit(errand, flood, tile))
            return false;
        errand->first[node + 1] = (uint32_t)errand->arcs.count;
    }
    uint32_t under_start = (uint32_t)tiles_find(&graph->nodes, errand->start_tile);
    bool ok = under_start < errand->start
                  ? array_push(&errand->arcs, (Arc){0, 0, under_start, ALL_MOVES, ALL_MOVES, false})
                  : add_exit(errand, flood, errand->start_tile) &&
                        key_graph_arcs_from(graph, flood, errand->start_tile, &errand->arcs);
    errand->first[errand->goal] = errand->first[errand->goal + 1] = (uint32_t)errand->arcs.count;
    return ok;
}

typedef struct {
    Moves in;
    Moves out;
} Sides;

// A node that can be left only by the side that it is entered by is worth a visit only for a key.
static bool is_dead_end(const Errand *errand, uint32_t node, Sides sides)
{
    if (node >= errand->start)
        return false;
    bool one_side = __builtin_popcount(sides.in | sides.out) == 1;
    return !sides.in || !sides.out || (one_side && !(errand->gives[node] & errand->wanted));
}

// Returns whether it cut anything.
static bool cut_dead_ends(Errand *errand, KeySet held, Sides *sides)
{
    memset(sides, 0, (errand->goal + 1) * sizeof *sides);
    errand->wanted = 0;
    for (uint32_t node = 0; node <= errand->goal; node++) {
        for (uint32_t i = errand->first[node]; i < errand->first[node + 1]; i++) {
            const Arc *arc = &errand->arcs.items[i];
            sides[node].out |= arc->leaves_by;
            sides[arc->to].in |= arc->arrives_by;
            errand->wanted |= arc->needs & ~held;
        }
    }
    uint32_t kept = 0;
    uint32_t next = 0;
    for (uint32_t node = 0; node <= errand->goal; node++) {
        for (; next < errand->first[node + 1]; next++) {
            Arc arc = errand->arcs.items[next];
            if (!is_dead_end(errand, node, sides[node]) &&
                !is_dead_end(errand, arc.to, sides[arc.to]))
                errand->arcs.items[kept++] = arc;
        }
        errand->first[node + 1] = kept;
    }
    return kept < next;
}

bool errand_init(Errand *errand, const KeyGraph *graph, TileSearch *flood, Tile start,
                 const Tiles *goals, KeySet held)
{
    size_t count = graph->nodes.count + 2;
    errand->graph = graph;
    errand->start_tile = start;
    errand->start = (uint32_t)graph->nodes.count;
    errand->goal = errand->start + 1;
    errand->first = memory_zeroed(count + 1, sizeof *errand->first);
    errand->gives = memory_zeroed(count, sizeof *errand->gives);
    errand->visits = memory_alloc(count, sizeof *errand->visits);
    Sides *sides = memory_alloc(count, sizeof *sides);
    bool ok = errand->first && errand->gives && errand->visits && sides &&
              join_ends(errand, flood, goals);
    while (ok && cut_dead_ends(errand, held, sides))
        continue;
    for (size_t node = 0; ok && node < count; node++)
        errand->gives[node] &= errand->wanted;
    free(sides);
    return ok;
}

void errand_free(Errand *errand)
{
    free(errand->first);
    free(errand->arcs.items);
    free(errand->gives);
    free(errand->visits);
    free(errand->stops.items);
    queue_free(&errand->queue);
}

bool errand_spread(Errand *errand, uint32_t from, KeySet keys)
{
    NodeVisit *visits = errand->visits;
    for (uint32_t node = 0; node <= errand->goal; node++)
        visits[node].weight = INFINITY;
    visits[from] = (NodeVisit){0, NO_NODE, NULL};
    errand->stops.count = 0;
    errand->locks_met = 0;
    queue_restart(&errand->queue, STRAIGHT);
    queue_push(&errand->queue, 0, from);

    for (uint32_t node = 0; queue_pop(&errand->queue, &node);) {
        double so_far = visits[node].weight;
        if (so_far < errand->queue.least)
            continue;
        errand->work++;
        if ((node == errand->goal || errand->gives[node]) && !array_push(&errand->stops, node))
            return false;
        KeySet passes = visits[node].passes | errand->gives[node];
        for (uint32_t i = errand->first[node]; i < errand->first[node + 1]; i++) {
            const Arc *arc = &errand->arcs.items[i];
            errand->locks_met |= arc->needs;
            if (!(arc->needs & ~keys) && so_far + arc->weight < visits[arc->to].weight) {
                visits[arc->to] = (NodeVisit){so_far + arc->weight, node, arc, passes};
                queue_push(&errand->queue, so_far + arc->weight, arc->to);
            }
        }
    }
    return !errand->queue.failed;
}

bool errand_walk(Errand *errand, TileSearch *flood, uint32_t to, const Tiles *goals, Path *path)
{
    const KeyGraph *graph = errand->graph;
    errand->stops.count = 0;
    for (; errand->visits[to].arc; to = errand->visits[to].from)
        if (!array_push(&errand->stops, to))
            return false;
    while (errand->stops.count > 0) {
        const NodeVisit *visit = &errand->visits[errand->stops.items[--errand->stops.count]];
        Tile from =
            visit->from == errand->start ? errand->start_tile : graph->nodes.items[visit->from];
        bool ok =
            visit->arc->to == errand->goal
                ? key_graph_flood_goals(graph, flood, goals) && tile_search_trace(flood, from, path)
                : key_graph_walk(graph, flood, from, visit->arc, path);
        if (!ok)
            return false;
    }
    return true;
}
