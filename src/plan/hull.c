#include "plan/hull.h"

// One side of the hull, from each row's outermost wall, by Andrew's monotone chain. Both are
// measured inward from that side of the map.
static void fill_side(Points *walls, HullRow *hull, bool east)
{
    Point *chain = walls->items;
    size_t length = 0;
    for (size_t i = 0; i < walls->count; i++) {
        Point next = walls->items[i];
        for (; length >= 2; length--) {
            Point a = chain[length - 2];
            Point b = chain[length - 1];
            if ((int64_t)(b.x - a.x) * (next.y - a.y) < (int64_t)(next.x - a.x) * (b.y - a.y))
                break;
        }
        chain[length++] = next;
    }
    for (size_t i = 0; i < length; i++) {
        Point a = chain[i];
        Point b = i + 1 < length ? chain[i + 1] : (Point){a.x, a.y + 1};
        for (int y = a.y; y < b.y; y++) {
            int64_t rise = b.y - a.y;
            int64_t scaled = a.x * rise + (int64_t)(b.x - a.x) * (y - a.y);
            *(east ? &hull[y].east : &hull[y].west) = (int)((scaled + rise - 1) / rise);
        }
    }
}

HullRow *hull_of_walls(const Map *map)
{
    HullRow *hull = memory_alloc((size_t)map->height, sizeof *hull);
    Points west = {0};
    Points mirrored_east = {0};
    bool ok = hull != NULL;
    for (int y = 0; ok && y < map->height; y++) {
        const uint8_t *row = map->tiles + map_tile(map, (Point){0, y});
        const uint8_t *first = memchr(row, KIND_WALL, (size_t)map->width);
        const uint8_t *last = first ? memrchr(row, KIND_WALL, (size_t)map->width) : row;
        int from_east = map->width - 1 - (int)(last - row);
        hull[y] = (HullRow){map->width, map->width};
        ok = !first || (array_push(&west, (Point){(int)(first - row), y}) &&
                        array_push(&mirrored_east, (Point){from_east, y}));
    }
    if (ok) {
        fill_side(&west, hull, false);
        fill_side(&mirrored_east, hull, true);
        for (int y = 0; y < map->height; y++)
            hull[y].east = map->width - 1 - hull[y].east;
    } else {
        free(hull);
        hull = NULL;
    }
    free(west.items);
    free(mirrored_east.items);
    return hull;
}

bool hull_holds(const HullRow *hull, const Map *map, Point point)
{
    return map_contains(map, point) && point.x >= hull[point.y].west &&
           point.x <= hull[point.y].east;
}

bool hull_surrounds(const HullRow *hull, const Map *map, Point point)
{
    for (Direction side = NORTH; side <= NORTHWEST; side += 2)
        if (!hull_holds(hull, map, point_step(point, side)))
            return false;
    return true;
}

bool hull_borders(const HullRow *hull, const Map *map, Point point)
{
    return hull_holds(hull, map, point) && !hull_surrounds(hull, map, point);
}
