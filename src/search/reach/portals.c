#include "search/reach/portals.h"

static bool is_legal(const MoveTable *table, Tile from, Direction direction)
{
    return !map_is_wall(table->map, from) &&
           rules_judge(table->map, table->rules, from, direction) == STEP_LEGAL;
}

static bool can_step_back(const MoveTable *table, Step step)
{
    const Map *map = table->map;
    Tile to = step_target(map, step.from, step.direction);
    if (step.direction == USE)
        return map_kind(map, to)->feature == LINK;
    return map_kind(map, to)->feature != WARP &&
           move_table_allows(table, to, opposite(step.direction));
}

static Direction find_way_off(const MoveTable *table, const Tiles *apart, Tile tile)
{
    for (Moves moves = table->moves[tile]; moves;) {
        Step step = {tile, moves_take(&moves)};
        if (!step_can_be_barred(table->map, step) && can_step_back(table, step) &&
            !tiles_contain(apart, map_step(table->map, tile, step.direction)))
            return step.direction;
    }
    return USE;
}

Direction regions_way_off_switch(const Regions *regions, Tile tile)
{
    const Steps *switches = &regions->switches;
    const Step *step = bsearch(&tile, switches->items, switches->count, sizeof *step, tile_order);
    return step->direction;
}

static bool is_stuck_switch(const Regions *regions, Tile tile)
{
    return map_kind(regions->map, tile)->feature == SWITCH &&
           regions_way_off_switch(regions, tile) == USE;
}

static bool add_portal(Regions *regions, const MoveTable *table, Step step)
{
    const Map *map = regions->map;
    Tile to = step_target(map, step.from, step.direction);
    const Kind *entered = map_kind(map, to);
    Portal portal = {regions_at(regions, step.from), regions_at(regions, to), step};
    if (portal.from == portal.to && !step_can_be_barred(map, step))
        return true;
    portal.flips = entered->feature == SWITCH ? entered->name : NO_NAME;
    portal.has_door = is_door(entered) || is_door(step_edge(map, step.from, step.direction));
    portal.two_way = can_step_back(table, step) && !is_stuck_switch(regions, step.from) &&
                     !is_stuck_switch(regions, to);
    return array_push(&regions->portals, portal);
}

// The plain steps off a tile that is a region, and onto it from tiles that are not.
static bool add_portals_around(Regions *regions, const MoveTable *table, const Tiles *apart,
                               Tile tile)
{
    const Map *map = table->map;
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Tile next = map_step(map, tile, way);
        if (!step_is_plain(map, tile, way))
            continue;
        if (is_legal(table, tile, way) && !add_portal(regions, table, (Step){tile, way}))
            return false;
        if (!tiles_contain(apart, next) && is_legal(table, next, opposite(way)) &&
            !add_portal(regions, table, (Step){next, opposite(way)}))
            return false;
    }
    return true;
}

static bool list_portals(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    EACH(const Step, step, &table->passages)
        if (step->direction != USE && !add_portal(regions, table, *step))
            return false;
    EACH(const Tile, tile, apart)
        if (!add_portals_around(regions, table, apart, *tile))
            return false;
    EACH(const Tile, tile, &table->fixtures)
        if (is_legal(table, *tile, USE) && !add_portal(regions, table, (Step){*tile, USE}))
            return false;
    return true;
}

// Turns a count for each region into where its entries end. Filling backwards from there leaves
// where they begin.
static void accumulate(uint32_t *counts, uint32_t regions)
{
    for (uint32_t region = 1; region <= regions; region++)
        counts[region] += counts[region - 1];
}

static bool sort_portals(Regions *regions)
{
    size_t count = regions->portals.count;
    regions->first_out = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    Portal *sorted = regions->first_out ? memory_alloc(count, sizeof *sorted) : NULL;
    if (!sorted)
        return false;
    Portal *portals = regions->portals.items;
    for (size_t i = 0; i < count; i++)
        regions->first_out[portals[i].from]++;
    accumulate(regions->first_out, regions->count);
    for (size_t i = count; i-- > 0;)
        sorted[--regions->first_out[portals[i].from]] = portals[i];
    free(portals);
    regions->portals.items = sorted;
    regions->portals.room = count;
    return true;
}

static bool is_item(const Map *map, Tile tile)
{
    return map_kind(map, tile)->feature == KEY || map_kind(map, tile)->feature == SWITCH;
}

static bool list_items(Regions *regions, const Tiles *fixtures)
{
    regions->first_item = memory_zeroed(regions->count + 1, sizeof(uint32_t));
    if (!regions->first_item)
        return false;
    EACH(const Tile, tile, fixtures)
        if (is_item(regions->map, *tile))
            regions->first_item[regions_at(regions, *tile)]++;
    accumulate(regions->first_item, regions->count);
    regions->items = memory_alloc(regions->first_item[regions->count], sizeof(Tile));
    for (size_t i = fixtures->count; regions->items && i-- > 0;) {
        Tile tile = fixtures->items[i];
        if (is_item(regions->map, tile))
            regions->items[--regions->first_item[regions_at(regions, tile)]] = tile;
    }
    return regions->items != NULL;
}

bool portals_find(Regions *regions, const MoveTable *table, const Tiles *apart)
{
    EACH(const Tile, tile, &table->fixtures)
        if (map_kind(table->map, *tile)->feature == SWITCH &&
            !array_push(&regions->switches, (Step){*tile, find_way_off(table, apart, *tile)}))
            return false;
    if (!list_portals(regions, table, apart))
        return false;
    if (regions->portals.count == 0)
        return true;
    return sort_portals(regions) && list_items(regions, &table->fixtures);
}
