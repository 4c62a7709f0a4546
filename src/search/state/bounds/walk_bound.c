#include "search/state/bounds/walk_bound.h"

double walk_bound_line(const WalkBound *bound, Tile from, Tile to)
{
    const MoveTable *table = bound->table;
    Point a = map_point(table->map, from);
    Point b = map_point(table->map, to);
    return traits_have(table->traits, TRAIT_HAS_LINKS)
               ? 0
               : weights_open_distance(table->rules, abs(a.x - b.x), abs(a.y - b.y));
}

double walk_bound_line_to_end(const WalkBound *bound, Tile from, uint32_t stage)
{
    const RouteTask *task = bound->task;
    if (stage < task->vias->count)
        return walk_bound_line(bound, from, task->vias->items[stage]);
    return task->goals->count == 0 || traits_have(bound->table->traits, TRAIT_HAS_LINKS)
               ? 0
               : goal_set_estimate(&bound->goals, map_point(bound->table->map, from));
}

// It stops at where the stage begins, so a short query takes a small flood.
static bool flood_stage(WalkBound *bound, SearchGrid grid, TileSearch *flood, size_t stage)
{
    const RouteTask *task = bound->task;
    Tiles ends = stage < task->vias->count ? (Tiles){&task->vias->items[stage], 1} : *task->goals;
    Spot start = stage ? task->vias->items[stage - 1] : spot_of_walker(grid.table, task->walker);
    if (!tile_search_start(flood, grid, FLOW_TO_SOURCES, ends.items, ends.count) ||
        !tile_search_until(flood, start))
        return false;
    // Tiles are settled in order only to within a step.
    bound->radii[stage] =
        tile_search_is_settled(flood, start) ? MAX(flood->weights[start] - STRAIGHT, 0) : INFINITY;
    return true;
}

bool walk_bound_init(WalkBound *bound, const RouteTask *task, SearchGrid grid, TileSearch *floods)
{
    const MoveTable *table = grid.table;
    size_t vias = task->vias->count;
    size_t stages = vias + (task->goals->count > 0);
    *bound = (WalkBound){task, table, .after = memory_zeroed(vias + 1, sizeof(double)), floods,
                         floods ? MIN(stages, MOST_FLOODED_STAGES) : 0};
    if (!bound->after)
        return false;
    goal_set_init(&bound->goals, table->map, table->rules, task->goals);
    grid.follows_links = traits_have(table->traits, TRAIT_HAS_LINKS);
    grid.walker = !task->ignores_doors && task_has_fixed_doors(task) ? task->walker : NULL;
    for (size_t stage = 0; floods && stage < bound->flood_count; stage++)
        if (!flood_stage(bound, grid, &floods[stage], stage))
            return false;
    for (uint32_t stage = (uint32_t)vias; stage > 0; stage--) {
        Tile via = task->vias->items[stage - 1];
        bound->after[stage - 1] = MIN(walk_bound_from(bound, via, stage),
                                      walk_bound_from(bound, spot_in_portal(table, via), stage));
    }
    return true;
}

void walk_bound_free(WalkBound *bound)
{
    free(bound->after);
}
