#include "audit/level.h"

#include "plan/range.h"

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

static bool list_goals(Level *level)
{
    const Map *map = level->map;
    const Points *starts = level->options->starts;
    const Points *goals = level->options->goals;
    if (!tiles_from_points(&level->starts, map, starts->items, starts->count) ||
        !tiles_from_points(&level->marked_goals, map, goals->items, goals->count))
        return false;
    if (goals->count > 0 || !level->collects)
        return range_list_entries(&level->table, &level->marked_goals, level->options->within,
                                  &level->starts, &level->goals);
    EACH(const Tile, key, &level->mechanics.tracked_keys)
        if (level->mechanics.names[map_kind(map, *key)->name].is_collected &&
            !array_push(&level->goals, *key))
            return false;
    // With nothing to collect, the level is won at the start.
    return level->goals.count > 0 ||
           tiles_from_points(&level->goals, map, starts->items, starts->count);
}

// A key that opens nothing matters only to the checks that ask what is picked up.
static bool cut_regions(Level *level)
{
    const Map *map = level->map;
    const AuditOptions *options = level->options;
    bool all_keys = options->wants_summary || options->required.count || options->order.count;
    Tiles apart = {0};
    bool ok = true;
    EACH(const Tile, goal, &level->goals)
        ok = ok && array_push(&apart, *goal);
    EACH(const Tile, tile, &level->table.fixtures) {
        const Kind *kind = map_kind(map, *tile);
        const NameUse *use = &level->mechanics.names[kind->name];
        if (ok && kind->feature == KEY && (all_keys || use->has_lock || use->is_collected))
            ok = array_push(&apart, *tile);
    }
    ok = ok && regions_build(&level->regions, &level->table, (RegionCuts){&apart});
    free(apart.items);
    return ok;
}

bool level_init(Level *level)
{
    const Map *map = level->map;
    if (!move_table_build(&level->table, map, level->options->rules))
        return false;
    level->collects = level->options->collect.count > 0;
    if (!mechanics_init(&level->mechanics, map, level->options->rules, &level->options->collect))
        return false;
    if (!clusters_init(&level->fixtures, map, &level->table.fixtures, TOUCH_BY_KIND))
        return false;
    if (!list_doors(level) || !list_goals(level) || !cut_regions(level))
        return false;
    level->trail =
        (Trail){.table = &level->table, .regions = &level->regions, .error = level->error};
    level->access = memory_zeroed(level->regions.count, 1);
    level->closed = bits_new(level->regions.portals.count);
    level->at_goal = bits_new(level->regions.count);
    EACH(const Tile, goal, &level->goals)
        if (level->at_goal && !map_is_wall(map, *goal))
            bits_set(level->at_goal, regions_at(&level->regions, *goal));
    return level->access && level->closed && level->at_goal;
}

void level_free(Level *level)
{
    move_table_free(&level->table);
    mechanics_free(&level->mechanics);
    free(level->marked_goals.items);
    free(level->starts.items);
    free(level->goals.items);
    regions_free(&level->regions);
    clusters_free(&level->fixtures);
    free(level->doors.items);
    free(level->access);
    free(level->at_goal);
    walker_free(&level->walker);
    reach_free(&level->reach);
    trail_free(&level->trail);
    free(level->closed);
}

bool level_wants(const Level *level, FindingKind kind)
{
    return !(level->options->ignored >> kind & 1);
}

bool level_attempt(Level *level, bool made, FindingKind kind)
{
    if (made || level->error->code != ERROR_BUDGET)
        return made;
    const char *name = finding_kind_name(kind);
    if (level->audit->unfinished.code == ERROR_NONE)
        error_set(&level->audit->unfinished, ERROR_BUDGET, (Place){0},
                  "%s: not checked, because the search over sets of keys is past its limit of %d "
                  "states; hold some keys with " SETTING_HELD_KEYS
                  ", or skip it with " SETTING_IGNORED_FINDINGS " %s",
                  name, KEY_STATE_BUDGET, name);
    level->error->code = ERROR_NONE;
    return true;
}

bool level_attempt_summary(Level *level, bool made, const char *part)
{
    if (made || level->error->code != ERROR_BUDGET)
        return made;
    note_at(&level->audit->notes, (Place){0},
            "could not find %s: the search over sets of keys is past its limit of %d states", part,
            KEY_STATE_BUDGET);
    level->error->code = ERROR_NONE;
    return true;
}

bool level_start(Level *level, Point start)
{
    if (!walker_init(&level->walker, &level->mechanics, &level->options->held))
        return false;
    walker_start(&level->walker, map_tile(level->map, start));
    return true;
}

bool level_has_won(const Level *level, const Walker *walker)
{
    return bits_test(level->at_goal, regions_at(&level->regions, walker->at)) &&
           !closure_missing_key(walker, &(size_t){0});
}

bool level_can_win(Level *level, const Walker *walker, const Word *closed, bool *wins)
{
    ReachRequest request = {walker, .until = &level->goals, .closed = closed,
                            .collects = level->collects};
    bool ok = reach_search(&level->reach, &level->regions, request, level->error);
    *wins = ok && level->reach.found;
    return ok;
}

Tile level_key_out_of_reach(const Level *level, const Walker *walker)
{
    for (size_t next = 0;; next++) {
        Tile key = closure_missing_key(walker, &next);
        if (!key || !reach_has(&level->reach, key))
            return key;
    }
}

static bool matches(const Kind *kind, Feature feature, Name name)
{
    return kind->feature == feature && (name == NO_NAME || kind->name == name);
}

void level_close(Level *level, Feature feature, Name name)
{
    const Map *map = level->map;
    for (size_t i = 0; i < level->regions.portals.count; i++) {
        Step step = level->regions.portals.items[i].step;
        if (matches(step_edge(map, step.from, step.direction), feature, name) ||
            matches(map_kind(map, step_target(map, step.from, step.direction)), feature, name))
            bits_set(level->closed, i);
        else
            bits_clear(level->closed, i);
    }
}

bool level_has_access(const Level *level, Tile tile, unsigned how)
{
    return !map_is_wall(level->map, tile) && level->access[regions_at(&level->regions, tile)] & how;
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
    Tile tile = step_target(level->map, step.from, step.direction);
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
