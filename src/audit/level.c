#include "audit/level.h"

#include "plan/range.h"

// Whether a tile has a key that must be cut off from its region. One that opens nothing matters
// only to the checks that ask what is picked up.
static bool has_key_that_matters(const Level *level, Tile tile)
{
    const AuditOptions *options = level->options;
    bool all_keys = options->wants_summary || options->required.count || options->order.count;
    EACH_KIND(kind, level->map, map_kind(level->map, tile)) {
        const NameUse *use = &level->mechanics.names[kind->name];
        if (kind->feature == KEY && (all_keys || use->has_lock || use->is_collected))
            return true;
    }
    return false;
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
    if (!walker_init(&level->walker, &level->mechanics, NULL))
        return false;
    EACH(const Tile, key, &level->mechanics.tracked_keys)
        if (walker_has_yet_to_collect(&level->walker, *key) && !array_push(&level->goals, *key))
            return false;
    // With nothing to collect, the level is won at the start.
    return level->goals.count > 0 ||
           tiles_from_points(&level->goals, map, starts->items, starts->count);
}

static bool cut_regions(Level *level)
{
    Tiles apart = {0};
    bool ok = true;
    EACH(const Tile, goal, &level->goals)
        ok = ok && array_push(&apart, *goal);
    EACH(const Tile, tile, &level->table.fixtures)
        ok = ok && (!has_key_that_matters(level, *tile) || array_push(&apart, *tile));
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
    if (!things_init(&level->things, map, &level->table.fixtures, level->options->drawn) ||
        !list_goals(level) || !cut_regions(level))
        return false;
    level->trail =
        (Trail){.table = &level->table, .regions = &level->regions, .error = level->error};
    level->access = memory_zeroed(level->regions.count, 1);
    level->closed = bits_new(level->regions.crossings.count);
    level->at_goal = bits_new(level->regions.count);
    EACH(const Tile, goal, &level->goals) {
        if (!level->at_goal || map_is_wall(map, *goal))
            continue;
        bits_set(level->at_goal, regions_at(&level->regions, *goal));
        bits_set(level->at_goal, regions_in_portal(&level->regions, *goal));
    }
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
    things_free(&level->things);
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
                  "%s: not checked, because %s; skip it with " SETTING_IGNORED_FINDINGS " %s", name,
                  level->error->text, name);
    level->error->code = ERROR_NONE;
    return true;
}

bool level_attempt_summary(Level *level, bool made, const char *part)
{
    if (made || level->error->code != ERROR_BUDGET)
        return made;
    note_at(&level->audit->notes, (Place){0}, "could not find %s: %s", part, level->error->text);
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

// One that lands in a door, or flips a switch in it, may not get into it again.
bool level_can_go_back(const Level *level, const Crossing *crossing)
{
    const Map *map = level->map;
    Tile tile = step_target(map, crossing->step.from, crossing->step.direction);
    return crossing->two_way && !(can_bar(map_kind(map, tile)) &&
                                  (crossing->step.direction == USE || map_find(map, tile, SWITCH)));
}

bool level_can_win(Level *level, const Walker *walker, const Word *closed, bool *wins)
{
    ReachRequest request = {walker, .until = &level->goals, .closed = closed,
                            .collects = level->collects};
    bool ok = reach_search(&level->reach, &level->regions, request, level->error);
    *wins = ok && level->reach.found;
    return ok;
}

void level_close_none(Level *level)
{
    memset(level->closed, 0,
           bits_round_up(level->regions.crossings.count) / WORD_BITS * sizeof(Word));
}

void level_close_locks(Level *level)
{
    level_close_none(level);
    for (size_t i = 0; i < level->regions.crossings.count; i++)
        EACH_BARRIER(door, level->map, level->regions.crossings.items[i].step)
            if (door.kind->feature == LOCK)
                bits_set(level->closed, i);
}

void level_close_goals(Level *level)
{
    for (size_t i = 0; i < level->regions.crossings.count; i++)
        if (bits_test(level->at_goal, level->regions.crossings.items[i].from))
            bits_set(level->closed, i);
}

void level_avoid_goals(Level *level, const Tiles *but_for)
{
    level_close_goals(level);
    for (size_t i = 0; i < level->regions.crossings.count; i++) {
        const Crossing *way = &level->regions.crossings.items[i];
        if (bits_test(level->at_goal, way->to) &&
            !tiles_contain(but_for, step_target(level->map, way->step.from, way->step.direction)))
            bits_set(level->closed, i);
    }
}

bool level_has_access(const Level *level, Tile tile, unsigned how)
{
    return !map_is_wall(level->map, tile) &&
           (level->access[regions_at(&level->regions, tile)] |
            level->access[regions_in_portal(&level->regions, tile)]) &
               how;
}

bool level_ignores(const Level *level, FindingKind kind, Point at)
{
    if (level->options->ignored_at)
        EACH(const Point, ignored, &level->options->ignored_at[kind])
            if (point_equals(*ignored, at))
                return true;
    return false;
}
