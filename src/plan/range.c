#include "plan/range.h"

#include "search/index.h"

bool range_holds(Point goal, double radius, Point point)
{
    return (double)squared_distance(goal, point) <= radius * radius * (1 + 1e-12);
}

// Of the disc's row that is `dy` from its middle; -1 if it has no such row.
static int half_width(double radius, int dy)
{
    double squared = radius * radius * (1 + 1e-12) - (double)dy * dy;
    return squared < 0 ? -1 : (int)sqrt(squared);
}

static bool add_span(const Map *map, int y, int west, int east, Tiles *ends)
{
    for (int x = MAX(west, 0); x <= MIN(east, map->width - 1); x++) {
        Tile tile = map_tile(map, (Point){x, y});
        if (!map_is_wall(map, tile) && !array_push(ends, tile))
            return false;
    }
    return true;
}

static bool add_rim(const Map *map, Point goal, double radius, Tiles *ends)
{
    int rows = half_width(radius, 0);
    for (int y = MAX(goal.y - rows, 0); y <= MIN(goal.y + rows, map->height - 1); y++) {
        int outer = half_width(radius, y - goal.y);
        int inner = MAX(half_width(radius, abs(y - goal.y) + 1), 0);
        if (!add_span(map, y, goal.x - outer, goal.x - inner, ends) ||
            !add_span(map, y, goal.x + inner, goal.x + outer, ends))
            return false;
    }
    return true;
}

static bool add_those_in_range(const Map *map, const Tiles *goals, double radius,
                               const Tiles *tiles, Tiles *ends)
{
    EACH(const Tile, tile, tiles) {
        Point nearest = map_point(map, tiles_nearest(goals, map, *tile));
        if (range_holds(nearest, radius, map_point(map, *tile)) && !map_is_wall(map, *tile) &&
            !array_push(ends, *tile))
            return false;
    }
    return true;
}

bool range_list_ends(SearchIndex *index, const RouteTask *task, double radius, Tiles *ends)
{
    const Map *map = index->map;
    const MoveTable *table = search_index_table(index);
    if (!table)
        return false;
    radius = MIN(radius, 2.0 * MAX_SIDE);
    ends->count = 0;
    EACH(const Tile, goal, task->goals)
        if (!add_rim(map, map_point(map, *goal), radius, ends))
            return false;
    Tile start = task->walker->at;
    bool ends_inside = task->collects || map_has(map, LINK) || map_has(map, WARP);
    const Tiles *inside[] = {&(Tiles){&start, 1, 1}, task->vias,
                             ends_inside ? &table->fixtures : &(Tiles){0}};
    for (size_t i = 0; i < LENGTH(inside) && radius >= 1 && task->goals->count > 0; i++)
        if (!add_those_in_range(map, task->goals, radius, inside[i], ends))
            return false;
    tiles_make_set(ends);
    return true;
}
