#include "plan/range.h"

#include "search/index.h"

bool range_holds(const Map *map, Point goal, double radius, Point point)
{
    return (double)squared_distance(goal, point) <= radius * radius * (1 + 1e-12) &&
           box_holds(map_area_at(map, goal), point);
}

// Of the disc's row that is `dy` from its middle; -1 if it has no such row.
static int half_width(double radius, int dy)
{
    double squared = radius * radius * (1 + 1e-12) - (double)dy * dy;
    return squared < 0 ? -1 : (int)sqrt(squared);
}

static bool add_span(const Map *map, Box area, int y, int west, int east, Tiles *ends)
{
    for (int x = MAX(west, area.low.x); x <= MIN(east, area.high.x); x++) {
        Tile tile = map_tile(map, (Point){x, y});
        if (!map_is_wall(map, tile) && !array_push(ends, tile))
            return false;
    }
    return true;
}

static bool add_rim(const Map *map, Point goal, double radius, Tiles *ends)
{
    int rows = half_width(radius, 0);
    Box area = map_area_at(map, goal);
    for (int y = MAX(goal.y - rows, area.low.y); y <= MIN(goal.y + rows, area.high.y); y++) {
        int outer = half_width(radius, y - goal.y);
        int inner = MAX(half_width(radius, abs(y - goal.y) + 1), 0);
        if (!add_span(map, area, y, goal.x - outer, goal.x - inner, ends) ||
            !add_span(map, area, y, goal.x + inner, goal.x + outer, ends))
            return false;
    }
    return true;
}

static bool add_those_in_range(const Map *map, const Tiles *goals, double radius,
                               const Tiles *tiles, Tiles *ends)
{
    EACH(const Tile, tile, tiles) {
        Point nearest = map_point(map, tiles_nearest(goals, map, *tile));
        if (range_holds(map, nearest, radius, map_point(map, *tile)) && !map_is_wall(map, *tile) &&
            !array_push(ends, *tile))
            return false;
    }
    return true;
}

// A portal may land on plain floor.
static bool add_landings(const Map *map, const Tiles *goals, double radius, Tiles *ends)
{
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++) {
        Tile landing = map->kinds[number].arrival;
        if (landing && !add_those_in_range(map, goals, radius, &(Tiles){&landing, 1, 1}, ends))
            return false;
    }
    return true;
}

// The rims, and those of the landings and of three lists of tiles that are in range.
static bool list_ends(const Map *map, const Tiles *goals, double radius, const Tiles *inside[3],
                      Tiles *ends)
{
    radius = MIN(radius, 2.0 * MAX_SIDE);
    ends->count = 0;
    EACH(const Tile, goal, goals)
        if (!add_rim(map, map_point(map, *goal), radius, ends))
            return false;
    for (size_t i = 0; i < 3 && radius >= 1 && goals->count > 0; i++)
        if (inside[i] && !add_those_in_range(map, goals, radius, inside[i], ends))
            return false;
    if (radius >= 1 && goals->count > 0 && !add_landings(map, goals, radius, ends))
        return false;
    tiles_make_set(ends);
    return true;
}

bool range_list_ends(SearchIndex *index, const RouteTask *task, double radius, Tiles *ends)
{
    const Map *map = index->map;
    const MoveTable *table = search_index_table(index);
    if (!table)
        return false;
    Tile start = task->walker->at;
    bool ends_inside = task->collects || map_has(map, LINK) || map_has(map, WARP);
    const Tiles *inside[] = {&(Tiles){&start, 1, 1}, task->vias,
                             ends_inside ? &table->fixtures : NULL};
    return list_ends(map, task->goals, radius, inside, ends);
}

bool range_list_entries(const MoveTable *table, const Tiles *goals, double radius,
                        const Tiles *starts, Tiles *ends)
{
    const Tiles *inside[] = {starts, &table->fixtures, NULL};
    return list_ends(table->map, goals, radius, inside, ends);
}

bool range_list_all(const Map *map, const Points *goals, double radius, Tiles *tiles)
{
    uint8_t *in_range = memory_zeroed(map->size, 1);
    bool ok = in_range != NULL;
    int rows = half_width(radius, 0);
    EACH(const Point, goal, goals) {
        Box box = box_meet(box_grown((Box){*goal, *goal}, rows), map_area_at(map, *goal));
        for (int y = box.low.y; ok && y <= box.high.y; y++) {
            int half = half_width(radius, y - goal->y);
            Tile west = map_tile(map, (Point){MAX(goal->x - half, box.low.x), y});
            Tile east = map_tile(map, (Point){MIN(goal->x + half, box.high.x), y});
            memset(in_range + west, true, east - west + 1);
        }
    }
    for (Tile tile = 0; ok && tile < map->size; tile++)
        ok = !in_range[tile] || map_is_wall(map, tile) || array_push(tiles, tile);
    free(in_range);
    return ok;
}
