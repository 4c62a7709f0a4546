#include "plan/field.h"

#include "plan/range.h"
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
            field->costs[tile] = field->costs[step_target(table->map, tile, way)] +
                                 step_cost(table->map, table->rules, tile, way);
        }
        field->greatest = MAX(field->greatest, field->costs[tile]);
        tile_search_expand(search, tile, ALL_MOVES);
    }
    return !search->queue.failed;
}

static bool search_from_goals(Field *field, const MoveTable *table, const Walker *walker,
                              const Points *goals, double within)
{
    const Map *map = table->map;
    Weights weights;
    weights_init(&weights, map, table->rules);
    Tiles sources = {0};
    uint8_t *even = even_ground_find(table);
    bool ok = even && array_reserve(&sources, goals->count);
    if (ok && within >= 1)
        ok = range_list_all(map, goals, within, &sources);
    for (size_t i = 0; ok && within < 1 && i < goals->count; i++)
        if (!map_is_wall(map, map_tile(map, goals->items[i])))
            sources.items[sources.count++] = map_tile(map, goals->items[i]);

    SearchGrid grid = {table, &weights, even,
                       traits_have(table->traits, TRAIT_HAS_LOCKS) ? walker : NULL,
                       .follows_links = traits_have(table->traits, TRAIT_HAS_LINKS)};
    TileSearch search = {0};
    ok = ok && tile_search_start(&search, grid, FLOW_TO_SOURCES, sources.items, sources.count);
    ok = ok && fill(field, &search);
    tile_search_free(&search);
    free(even);
    free(sources.items);
    return ok;
}

bool field_compute(Field *field, const Map *map, Rules rules, const Names *held,
                   const Points *goals, double within)
{
    *field = (Field){.costs = memory_alloc(map->size, sizeof(double)),
                     .arrows = memory_zeroed(map->size, 1)};
    MoveTable table = {0};
    Mechanics mechanics = {0};
    Walker walker = {0};
    bool ok = field->costs && field->arrows && move_table_build(&table, map, rules);
    ok = ok && mechanics_init(&mechanics, map, rules, NULL);
    ok = ok && walker_init(&walker, &mechanics, held);
    ok = ok && search_from_goals(field, &table, &walker, goals, within);
    walker_free(&walker);
    mechanics_free(&mechanics);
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
