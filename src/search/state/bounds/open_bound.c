#include "search/state/bounds/open_bound.h"

double open_bound_between(const OpenBound *bound, Tile from, Tile to)
{
    const Mechanics *mechanics = bound->task->walker->mechanics;
    Point a = map_point(mechanics->map, from);
    Point b = map_point(mechanics->map, to);
    return weights_open_distance(mechanics->rules, abs(a.x - b.x), abs(a.y - b.y));
}

double open_bound_from(const OpenBound *bound, Tile tile, uint32_t stage)
{
    const RouteTask *task = bound->task;
    double walking = 0;
    if (stage < task->vias->count)
        walking =
            open_bound_between(bound, tile, task->vias->items[stage]) + bound->after_via[stage];
    else if (task->goals->count > 0)
        walking = goal_set_estimate(&bound->goals, map_point(task->walker->mechanics->map, tile));
    return MIN(walking, bound->by_link);
}

bool open_bound_init(OpenBound *bound, const RouteTask *task, const Tiles *links)
{
    const Mechanics *mechanics = task->walker->mechanics;
    uint32_t via_count = (uint32_t)task->vias->count;
    *bound = (OpenBound){task, .after_via = memory_alloc(via_count, sizeof(double)),
                         .by_link = INFINITY};
    if (!bound->after_via)
        return false;
    goal_set_init(&bound->goals, mechanics->map, mechanics->rules, task->goals);
    EACH(const Tile, link, links)
        bound->by_link = open_bound_from(bound, map_partner(mechanics->map, *link), via_count);
    for (uint32_t via = via_count; via-- > 0;)
        bound->after_via[via] = open_bound_from(bound, task->vias->items[via], via + 1);
    return true;
}

void open_bound_free(OpenBound *bound)
{
    free(bound->after_via);
}
