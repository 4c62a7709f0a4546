#include "search/state/key_graph.h"

static bool ends_walks(const KeyGraph *graph, Tile tile)
{
    const Kind *kind = map_kind(graph->grid.table->map, tile);
    return bits_test(graph->is_node, tile) && (is_door(kind) || kind->feature == KEY);
}

static Moves door_edges(const Map *map, Tile tile)
{
    Moves sides = 0;
    for (Direction side = NORTH; map->east_edges && side <= NORTHWEST; side += 2)
        if (is_door(map_edge(map, tile, side)))
            sides |= move_of(side);
    return sides;
}

// Settles the room's next tile. Nothing passes a key or a door, but for leaving `source`.
static bool next_in_room(const KeyGraph *graph, TileSearch *flood, Tile source, Tile *tile)
{
    if (!tile_search_next(flood, tile))
        return false;
    if (!bits_test(graph->is_node, *tile))
        tile_search_expand(flood, *tile, ALL_MOVES);
    else if (*tile == source || !ends_walks(graph, *tile))
        tile_search_expand(flood, *tile, (Moves)~door_edges(graph->grid.table->map, *tile));
    return true;
}

static Arc arc_to(const KeyGraph *graph, const TileSearch *flood, Tile end)
{
    const Map *map = graph->grid.table->map;
    Direction back = NORTH;
    for (Tile tile = end; flood->weights[tile] > 0; tile = map_step(map, tile, back))
        back = tile_search_way_back(flood, tile);
    return (Arc){
        .weight = flood->weights[end],
        .needs = key_needed(map_kind(map, end)),
        .to = (uint32_t)tiles_find(&graph->nodes, end),
        .leaves_by = move_of(opposite(back)),
        .arrives_by = move_of(tile_search_way_back(flood, end)),
    };
}

bool key_graph_arcs_from(const KeyGraph *graph, TileSearch *flood, Tile tile, Arcs *arcs)
{
    const MoveTable *table = graph->grid.table;
    for (Moves moves = table->moves[tile] & door_edges(table->map, tile); moves;) {
        Direction way = moves_take(&moves);
        Arc arc = {
            .weight = weights_step(graph->grid.weights, tile, way),
            .needs = step_needs(table->map, tile, way),
            .to = (uint32_t)tiles_find(&graph->nodes, map_step(table->map, tile, way)),
            .leaves_by = move_of(way),
            .arrives_by = move_of(opposite(way)),
            .through_edge = true,
        };
        if (!array_push(arcs, arc))
            return false;
    }
    if (!tile_search_start(flood, graph->grid, FLOW_FROM_SOURCES, &tile, 1))
        return false;
    for (Tile next = 0; next_in_room(graph, flood, tile, &next);)
        if (next != tile && bits_test(graph->is_node, next) &&
            !array_push(arcs, arc_to(graph, flood, next)))
            return false;
    return !flood->queue.failed;
}

bool key_graph_flood_goals(const KeyGraph *graph, TileSearch *flood, const Tiles *goals)
{
    if (!tile_search_start(flood, graph->grid, FLOW_TO_SOURCES, goals->items, goals->count))
        return false;
    for (Tile next = 0; next_in_room(graph, flood, 0, &next);)
        continue;
    return !flood->queue.failed;
}

bool key_graph_walk(const KeyGraph *graph, TileSearch *flood, Tile from, const Arc *arc, Path *path)
{
    if (arc->through_edge)
        return array_push(path, (uint8_t)__builtin_ctz(arc->leaves_by));
    if (!tile_search_start(flood, graph->grid, FLOW_FROM_SOURCES, &from, 1))
        return false;
    Tile end = graph->nodes.items[arc->to];
    for (Tile next = 0; next_in_room(graph, flood, from, &next);)
        if (next == end)
            return !flood->queue.failed && tile_search_trace(flood, end, path);
    return false;
}

static bool find_nodes(KeyGraph *graph)
{
    const MoveTable *table = graph->grid.table;
    const Map *map = table->map;
    KeySet locks = map_keys_of(map, LOCK);
    EACH(const Tile, tile, &table->fixtures) {
        const Kind *kind = map_kind(map, *tile);
        if ((is_door(kind) || key_given(kind) & locks) && !array_push(&graph->nodes, *tile))
            return false;
    }
    EACH(const Step, step, &table->passages) {
        if (is_door(map_edge(map, step->from, step->direction)) &&
            (!array_push(&graph->nodes, step->from) ||
             !array_push(&graph->nodes, map_step(map, step->from, step->direction))))
            return false;
    }
    tiles_make_set(&graph->nodes);
    graph->is_node = bits_new(map->size);
    for (size_t i = 0; graph->is_node && i < graph->nodes.count; i++)
        bits_set(graph->is_node, graph->nodes.items[i]);
    return graph->is_node != NULL;
}

bool key_graph_init(KeyGraph *graph, SearchGrid grid, double most_work)
{
    *graph = (KeyGraph){.grid = grid};
    TileSearch flood = {0};
    if (find_nodes(graph))
        graph->first = memory_zeroed(graph->nodes.count + 1, sizeof *graph->first);
    bool ok = graph->first != NULL;
    for (size_t node = 0; ok && node < graph->nodes.count && (double)flood.work < most_work;
         node++) {
        ok = key_graph_arcs_from(graph, &flood, graph->nodes.items[node], &graph->arcs) &&
             graph->arcs.count < UINT32_MAX;
        graph->first[node + 1] = (uint32_t)graph->arcs.count;
    }
    if (!ok || (double)flood.work >= most_work)
        key_graph_free(graph);
    tile_search_free(&flood);
    return ok;
}

void key_graph_free(KeyGraph *graph)
{
    free(graph->nodes.items);
    free(graph->is_node);
    free(graph->first);
    free(graph->arcs.items);
    *graph = (KeyGraph){0};
}
