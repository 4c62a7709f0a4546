#include "plan/field.h"

#include "search/tile/tile_search.h"

// The search's weights only steer. Each tile's cost is that of its arrow's step, plus the next's.
static bool fill(Field *field, TileSearch *search)
{
    const MoveTable *table = search->grid.table;
    for (Tile tile = 0; tile < table->map->size; tile++)
        field->costs[tile] = INFINITY;
    for (Tile tile = 0; tile_search_next(search, &tile);) {
        field->costs[tile] = 0;
        field->arrows[tile] = FIELD_AT_GOAL;
        if (search->weights[tile] > 0) {
            Direction way = tile_search_way_back(search, tile);
            field->arrows[tile] = (uint8_t)way;
            field->costs[tile] = field->costs[map_step(table->map, tile, way)] +
                                 step_cost(table->map, table->rules, tile, way);
        }
        field->greatest = MAX(field->greatest, field->costs[tile]);
        tile_search_expand(search, tile, ALL_MOVES);
    }
    return !search->queue.failed;
}

bool field_init(Field *field, const Map *map, Rules rules, KeySet held, const Points *goals)
{
    *field = (Field){.costs = memory_alloc(map->size, sizeof(double)),
                     .arrows = memory_zeroed(map->size, 1)};
    MoveTable table = {0};
    Weights weights;
    weights_init(&weights, map, rules);
    Tiles sources = {0};
    bool ok = field->costs && field->arrows && move_table_init(&table, map, rules, held);
    EACH(const Point, goal, goals)
        if (!map_is_wall(map, map_tile(map, *goal)))
            ok = ok && array_push(&sources, map_tile(map, *goal));

    uint8_t *even = ok ? tile_search_find_even_ground(&table) : NULL;
    TileSearch search = {0};
    ok = even &&
         tile_search_start(&search, (SearchGrid){&table, &weights, even}, FLOW_TO_SOURCES,
                           sources.items, sources.count) &&
         fill(field, &search);
    tile_search_free(&search);
    free(even);
    free(sources.items);
    move_table_free(&table);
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
