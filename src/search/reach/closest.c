// reach_closest(): looks outwards from each goal, row by row. Where the goals are so many that this
// costs more than a pass over the map, it makes that pass: a distance transform. In a game it looks
// only in each goal's own map.
#include "map/atlas.h"
#include "search/reach/reach.h"

typedef struct {
    const Reach *reach;
    Box goal; // one tile, or a full block of goals such as a large walker has
    Box area;
    int64_t least; // squared
    Tiles *tiles;
    size_t work; // rows and runs looked at
} NearestTiles;

static bool consider(NearestTiles *nearest, size_t tile)
{
    if (tile == SIZE_MAX)
        return true;
    Box goal = nearest->goal;
    Point point = map_point(nearest->reach->regions->map, (Tile)tile);
    int64_t distance = squared_distance(point, (Point){CLAMP(point.x, goal.low.x, goal.high.x),
                                                       CLAMP(point.y, goal.low.y, goal.high.y)});
    if (distance < nearest->least) {
        nearest->least = distance;
        nearest->tiles->count = 0;
    }
    return distance > nearest->least || array_push(nearest->tiles, (Tile)tile);
}

// Away from the goal's columns, only the near end of a run can be nearest.
static bool consider_row(NearestTiles *nearest, int y)
{
    const Reach *reach = nearest->reach;
    const Regions *regions = reach->regions;
    const Map *map = regions->map;
    nearest->work++;
    if (y < nearest->area.low.y || y > nearest->area.high.y)
        return true;
    size_t west = map_tile(map, (Point){nearest->goal.low.x, y});
    size_t east = map_tile(map, (Point){nearest->goal.high.x, y});
    bool is_reached = false;
    for (size_t tile = west; tile <= east; tile++) {
        if (!reach_has(reach, (Tile)tile))
            continue;
        is_reached = true;
        if (!consider(nearest, tile))
            return false;
    }
    if (is_reached)
        return true;

    const Word *starts = regions->west_ends ? regions->west_ends : regions->run_starts.bits;
    int spread = (int)MIN(sqrt((double)nearest->least) + 1, MAX_SIDE);
    size_t east_end = east + (size_t)MIN(spread, nearest->area.high.x - nearest->goal.high.x);
    size_t west_end = west - (size_t)MIN(spread, nearest->goal.low.x - nearest->area.low.x);
    do {
        east = bits_next(starts, east + 1, east_end);
        nearest->work++;
    } while (east != SIZE_MAX && !reach_has(reach, (Tile)east));
    do {
        west = bits_previous(regions->run_ends, west - 1, west_end);
        nearest->work++;
    } while (west != SIZE_MAX && !reach_has(reach, (Tile)west));
    return consider(nearest, east) && consider(nearest, west);
}

// The rows of the reached tiles of one column that are nearest above and below the current row.
typedef struct {
    int above;
    int below;
} ColumnGap;

enum { FAR_AWAY = 4 * MAX_SIDE };

static void advance_gaps(const Reach *reach, ColumnGap *gaps, int y)
{
    const Map *map = reach->regions->map;
    for (int x = 0; x < map->width; x++) {
        for (ColumnGap *gap = &gaps[x]; gap->below < y;) {
            gap->above = gap->below;
            int row = MAX(gap->below + 1, 0);
            while (row < map->height && !reach_has(reach, map_tile(map, (Point){x, row})))
                row++;
            gap->below = row < map->height ? row : FAR_AWAY;
        }
    }
}

// The goals are of one row. Their nearest columns are in the same order as they are, so the middle
// one splits the columns for the rest.
static int64_t least_in_row(const Map *map, const ColumnGap *gaps, const Tile *goals, size_t count,
                            int west, int east)
{
    if (count == 0)
        return INT64_MAX;
    size_t middle = count / 2;
    Point goal = map_point(map, goals[middle]);
    int64_t least = INT64_MAX;
    int best = west;
    for (int x = west; x <= east; x++) {
        int64_t rows = MIN(goal.y - gaps[x].above, gaps[x].below - goal.y);
        int64_t distance = rows * rows + (int64_t)(x - goal.x) * (x - goal.x);
        best = distance < least ? x : best;
        least = MIN(least, distance);
    }
    int64_t to_west = least_in_row(map, gaps, goals, middle, west, best);
    int64_t to_east = least_in_row(map, gaps, goals + middle + 1, count - middle - 1, best, east);
    return MIN(least, MIN(to_west, to_east));
}

static bool find_least(NearestTiles *nearest, const Tiles *goals)
{
    const Map *map = nearest->reach->regions->map;
    ColumnGap *gaps = memory_alloc((size_t)map->width, sizeof *gaps);
    if (!gaps)
        return false;
    for (int x = 0; x < map->width; x++)
        gaps[x] = (ColumnGap){-FAR_AWAY, -FAR_AWAY};
    for (size_t first = 0, end = 0; first < goals->count; first = end) {
        int y = map_point(map, goals->items[first]).y;
        while (end < goals->count && map_point(map, goals->items[end]).y == y)
            end++;
        advance_gaps(nearest->reach, gaps, y);
        int64_t least =
            least_in_row(map, gaps, goals->items + first, end - first, 0, map->width - 1);
        nearest->least = MIN(nearest->least, least);
    }
    free(gaps);
    return true;
}

// Lists the reached tiles at this offset, or its mirror images, from a goal.
static bool list_at_offset(NearestTiles *nearest, const Tiles *goals, Point offset)
{
    const Map *map = nearest->reach->regions->map;
    EACH(const Tile, goal, goals) {
        Point centre = map_point(map, *goal);
        for (int mirror = 0; mirror < 4; mirror++) {
            Point at = {centre.x + (mirror & 1 ? offset.x : -offset.x),
                        centre.y + (mirror & 2 ? offset.y : -offset.y)};
            if (map_contains(map, at) && reach_has(nearest->reach, map_tile(map, at)) &&
                !array_push(nearest->tiles, map_tile(map, at)))
                return false;
        }
    }
    return true;
}

static bool search_whole_map(NearestTiles *nearest, const Tiles *goals)
{
    if (!find_least(nearest, goals))
        return false;
    nearest->tiles->count = 0;
    for (int64_t dy = 0; dy * dy <= nearest->least; dy++) {
        int64_t dx = llround(sqrt((double)(nearest->least - dy * dy)));
        if (dx * dx + dy * dy == nearest->least &&
            !list_at_offset(nearest, goals, (Point){(int)dx, (int)dy}))
            return false;
    }
    return true;
}

static bool search_around(NearestTiles *nearest, Tile start, Box goal)
{
    const Map *map = nearest->reach->regions->map;
    nearest->goal = goal;
    nearest->area = map_area_at(map, goal.low);
    if (box_holds(nearest->area, map_point(map, start)) && !consider(nearest, start))
        return false;
    for (int y = goal.low.y + 1; y < goal.high.y; y++)
        if (!consider_row(nearest, y))
            return false;
    for (int dy = 0; (int64_t)dy * dy <= nearest->least && dy < box_height(nearest->area); dy++)
        if (!consider_row(nearest, goal.low.y - dy) || !consider_row(nearest, goal.high.y + dy))
            return false;
    return true;
}

// The full block of goals that they all are, or else goal number `i` alone.
static Box goal_block(const Map *map, const Tiles *goals, size_t i)
{
    Point first = map_point(map, goals->items[i]);
    Box box = {first, map_point(map, array_last(goals))};
    bool is_full = i == 0 && box.low.x <= box.high.x &&
                   (size_t)box_width(box) * (size_t)box_height(box) == goals->count;
    for (size_t j = 0; is_full && j < goals->count; j++)
        is_full = box_holds(box, map_point(map, goals->items[j]));
    return is_full && box_holds(map_area_at(map, first), box.high) ? box : (Box){first, first};
}

bool reach_closest(const Reach *reach, Tile start, const Tiles *goals, Tiles *closest)
{
    NearestTiles nearest = {.reach = reach, .least = INT64_MAX, .tiles = closest};
    size_t done = 0;
    const Map *map = reach->regions->map;
    size_t most_work = atlas_is_game(map->atlas) ? SIZE_MAX : map->size / 8;
    while (done < goals->count && nearest.work <= most_work) {
        Box block = goal_block(map, goals, done);
        if (!search_around(&nearest, start, block))
            return false;
        done += (size_t)box_width(block) * (size_t)box_height(block);
    }
    if (done < goals->count && !search_whole_map(&nearest, goals))
        return false;
    tiles_make_set(closest);
    return true;
}
