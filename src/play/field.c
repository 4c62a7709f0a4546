#include "play/field.h"

#include "search/flood.h"

// The flood's weights only steer. Each tile's cost is that of its arrow's step, plus the next's.
static bool fill(Field *field, Flood *flood)
{
    const Board *board = flood->terrain.board;
    for (Tile tile = 0; tile < board->map->size; tile++)
        field->costs[tile] = INFINITY;
    for (Tile tile = 0; flood_next(flood, &tile);) {
        field->costs[tile] = 0;
        field->arrows[tile] = FIELD_AT_GOAL;
        if (flood->weights[tile] > 0) {
            Direction way = flood_way_back(flood, tile);
            field->arrows[tile] = (uint8_t)way;
            field->costs[tile] = field->costs[map_step(board->map, tile, way)] +
                                 step_cost(board->map, board->rules, tile, way);
        }
        field->greatest = MAX(field->greatest, field->costs[tile]);
        flood_expand(flood, tile, ALL_MOVES);
    }
    return !flood->queue.failed;
}

bool field_init(Field *field, const Map *map, Rules rules, KeySet held, const Points *goals)
{
    *field = (Field){.costs = memory_alloc(map->size, sizeof(double)),
                     .arrows = memory_zeroed(map->size, 1)};
    Board board = {0};
    Weights weights;
    weights_init(&weights, map, rules);
    Tiles sources = {0};
    bool ok = field->costs && field->arrows && board_init(&board, map, rules, held);
    EACH(const Point, goal, goals)
        if (!map_is_wall(map, map_tile(map, *goal)))
            ok = ok && array_push(&sources, map_tile(map, *goal));

    uint8_t *even = ok ? flood_find_even_ground(&board) : NULL;
    Flood flood = {0};
    ok = even &&
         flood_start(&flood, (Terrain){&board, &weights, even}, FLOW_TO_SOURCES, sources.items,
                     sources.count) &&
         fill(field, &flood);
    flood_free(&flood);
    free(even);
    free(sources.items);
    board_free(&board);
    if (!ok)
        field_free(field);
    return ok;
}

void field_free(Field *field)
{
    free(field->costs);
    free(field->arrows);
    *field = (Field){0};
}
