#include "audit/level.h"

#include <stdio.h>

static int door_order(const void *a, const void *b)
{
    const Door *p = a;
    const Door *q = b;
    int by_tile = tile_order(&p->tile, &q->tile);
    return by_tile ? by_tile : (int)p->side - (int)q->side;
}

static bool list_doors(Level *level)
{
    const Map *map = level->map;
    for (size_t cluster = 0; cluster < level->fixtures.count; cluster++) {
        Tile tile = level->fixtures.tiles.items[level->fixtures.first[cluster]];
        if (is_door(map_kind(map, tile)) &&
            !array_push(&level->doors, (Door){map_kind(map, tile), tile, false, NORTH}))
            return false;
    }
    for (Tile tile = 0; map->east_edges && tile < map->size; tile++)
        for (Direction side = EAST; side <= SOUTH; side += 2)
            if (is_door(map_edge(map, tile, side)) &&
                !array_push(&level->doors, (Door){map_edge(map, tile, side), tile, true, side}))
                return false;
    array_sort(&level->doors, door_order);
    return true;
}

static bool cut_regions(Level *level)
{
    const Map *map = level->map;
    const Points *goals = level->options->goals;
    Tiles apart = {0};
    bool ok = tiles_from_points(&level->goals, map, goals->items, goals->count) &&
              tiles_from_points(&apart, map, goals->items, goals->count);
    EACH(const Tile, tile, &level->table.fixtures)
        if (ok && (key_given(map_kind(map, *tile)) & level->useful))
            ok = array_push(&apart, *tile);
    tiles_make_set(&apart);
    ok = ok && regions_init(&level->regions, &level->table, &apart);
    free(apart.items);
    return ok;
}

bool level_init(Level *level, const Map *map, const AuditOptions *options, Error *error)
{
    *level = (Level){.map = map, .options = options, .error = error};
    level->useful = map_keys_of(map, KEY) & map_keys_of(map, LOCK);
    if (!move_table_init(&level->table, map, options->rules, ALL_KEYS))
        return false;
    if (!clusters_init(&level->fixtures, map, &level->table.fixtures, TOUCH_BY_KIND))
        return false;
    return list_doors(level) && cut_regions(level);
}

void level_free(Level *level)
{
    move_table_free(&level->table);
    free(level->goals.items);
    regions_free(&level->regions);
    clusters_free(&level->fixtures);
    free(level->doors.items);
    reach_free(&level->reach);
}

Point level_door_point(const Level *level, const Door *door)
{
    Point point = map_point(level->map, door->tile);
    return (Point){MAX(point.x, 0), MAX(point.y, 0)};
}

uint32_t level_cluster_at(const Level *level, Tile tile)
{
    return level->fixtures.of[tiles_find(&level->table.fixtures, tile)];
}

static uint32_t find_door(const Level *level, Door wanted)
{
    const Door *door =
        bsearch(&wanted, level->doors.items, level->doors.count, sizeof wanted, door_order);
    return (uint32_t)(door - level->doors.items);
}

StepDoors level_doors_of(const Level *level, Step step)
{
    StepDoors doors = {{NO_DOOR, NO_DOOR}};
    Tile tile = map_step(level->map, step.from, step.direction);
    if (is_door(step_edge(level->map, step.from, step.direction))) {
        Tile owner = map_edge_owner(level->map, step.from, step.direction);
        Direction side = owner == step.from ? step.direction : opposite(step.direction);
        doors.doors[0] = find_door(level, (Door){.tile = owner, .side = side});
    }
    if (is_door(map_kind(level->map, tile))) {
        uint32_t first = level->fixtures.first[level_cluster_at(level, tile)];
        doors.doors[1] = find_door(level, (Door){.tile = level->fixtures.tiles.items[first]});
    }
    return doors;
}

bool level_can_win(Level *level, uint32_t region, KeySet held, const KeySet *needs, bool *wins)
{
    ReachQuery query = {region, held, level->useful, needs};
    if (!reach_explore(&level->reach, &level->regions, query, level->error))
        return false;
    *wins = reach_has_any(&level->reach, &level->goals);
    return true;
}

Finding *audit_add(Audit *audit, FindingKind kind, Point at, const char *format, ...)
{
    if (!array_push(&audit->findings, (Finding){.kind = kind, .at = at}))
        return NULL;
    Finding *finding = &array_last(&audit->findings);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    return finding;
}
