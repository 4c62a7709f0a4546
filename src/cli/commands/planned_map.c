#include "cli/commands/planned_map.h"

PlanOptions planned_map_options(const LoadedMap *loaded)
{
    const Options *options = loaded->options;
    bool shows_turns = options->format == FORMAT_JSON || options->smooth;
    Method tuned = options->draws && options->show_search ? METHOD_TILES : METHOD_AUTO;
    return (PlanOptions){.rules = options->rules,
                         .held = loaded->keys,
                         .method = options->plain_astar ? METHOD_ASTAR : tuned,
                         .fallback = options_fallback(options),
                         .collect = loaded->collect,
                         .within = options->within,
                         .approximate = options->approximate,
                         .clearance = options->clearance,
                         .smooth = options->smooth,
                         .costs_only = options->format == FORMAT_TSV && !options->draws,
                         .no_waypoints = !shows_turns};
}

// A list gives its own ends, so the map's markers play no part.
static bool confine(LoadedMap *loaded)
{
    Ends *ends = &loaded->ends;
    ends_free(ends);
    return maze_find(&ends->maze, &loaded->map) && maze_confine(&ends->maze, &ends->confined);
}

static bool start_planner(PlannedMap *planned, Error *error)
{
    LoadedMap *loaded = &planned->loaded;
    if (planned->serves_list && !loaded_map_refresh_names(loaded, error))
        return false;
    if (planned->serves_list && loaded->options->margin == MARGIN_WALLED && !confine(loaded))
        return false;
    PlanOptions options = planned_map_options(loaded);
    return planner_init(&planned->planner, ends_map(&loaded->ends, &loaded->map), &options, error);
}

static bool update_planner(void *context, MapDelta delta)
{
    PlannedMap *planned = context;
    // The hull of the walls may have moved anywhere.
    planned->needs_new_planner |= planned->loaded.options->margin == MARGIN_WALLED;
    return planned->needs_new_planner || planner_update(&planned->planner, delta);
}

bool planned_map_start(PlannedMap *planned, bool serves_list, Report *report, Error *error)
{
    LoadedMap *loaded = &planned->loaded;
    if (!serves_list && !loaded_map_find_ends(loaded, ENDS_REQUIRED, report, error))
        return false;
    planned->serves_list = serves_list;
    planned->editor = (MapEditor){&loaded->map, update_planner, planned};
    planned->compaction_work = loaded->map.size;
    EACH(const Point, typed, &loaded->vias) {
        Point via;
        if (!ends_place(&loaded->map, *typed, "via", &via, error) ||
            !array_push(&planned->vias, via))
            return false;
    }
    const Points *goals = &loaded->ends.goals;
    return tiles_from_points(&planned->goals, &loaded->map, goals->items, goals->count) &&
           start_planner(planned, error);
}

void planned_map_free(PlannedMap *planned)
{
    map_editor_free(&planned->editor);
    planner_free(&planned->planner);
    free(planned->vias.items);
    free(planned->goals.items);
    loaded_map_free(&planned->loaded);
    *planned = (PlannedMap){0};
}

static bool compact(PlannedMap *planned)
{
    bool compacted;
    bool ok = map_editor_compact(&planned->editor, &compacted);
    planned->needs_new_planner |= compacted;
    return ok;
}

bool planned_map_change(PlannedMap *planned, const MapChange *change, Error *error)
{
    const Map *map = &planned->loaded.map;
    const Options *options = planned->loaded.options;
    if (change->type == CHANGE_EDGE && change->kind.feature != FLOOR && options->clearance > 0)
        return fail(error, ERROR_INPUT,
                    "--clearance measures from wall tiles, not edges; use set, or leave it out");
    if (map_editor_must_compact(&planned->editor) && !compact(planned))
        return false;
    int kind_count = map->kind_count;
    bool applied = map_editor_apply(&planned->editor, change, error);
    // A new kind of key may be one to collect.
    planned->needs_new_planner |=
        map->kind_count > kind_count && change->kind.feature == KEY && options->collect.count > 0;
    return applied;
}

bool planned_map_prepare(PlannedMap *planned, Workload workload)
{
    LoadedMap *loaded = &planned->loaded;
    // A new planner loses the indexes, so it is tried ever more rarely.
    if (planned->editor.changed && workload.work_done >= planned->compaction_work) {
        planned->compaction_work = 2 * workload.work_done + loaded->map.size;
        if (!compact(planned))
            return false;
    }
    if (planned->needs_new_planner) {
        Error error;
        planner_free(&planned->planner);
        if (!start_planner(planned, &error))
            return false;
        planned->needs_new_planner = false;
    }
    if (!planned->serves_list && planned->vias.count == 0) {
        // All the map's own starts go to the same goals.
        workload.goals = &planned->goals;
        workload.goal_queries = loaded->ends.starts.count;
    }
    Walker walker = {0};
    workload.walker = &walker;
    bool prepared = walker_init(&walker, &planned->planner.mechanics, &loaded->keys) &&
                    planner_prepare(&planned->planner, workload);
    walker_free(&walker);
    return prepared;
}

bool planned_map_check_ends(const PlannedMap *planned, Point from, Point to, Error *error)
{
    const Map *map = &planned->loaded.map;
    if (!ends_check(map, from, "start", error) || !ends_check(map, to, "goal", error))
        return false;
    return !map_is_wall(ends_map(&planned->loaded.ends, map), map_tile(map, from)) ||
           fail(error, ERROR_INPUT, "the start %d,%d is outside the walls; leave out --inside",
                from.x, from.y);
}
