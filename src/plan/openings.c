#include "plan/openings.h"

#include "map/clusters.h"
#include "search/reach/regions.h"

// Returns whether there was anything to wall off, and does it if `tiles` is given.
static bool wall_outside(const Map *map, const HullRow *hull, uint8_t *tiles)
{
    bool any = false;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (x == hull[y].west && x <= hull[y].east) {
                x = hull[y].east;
                continue;
            }
            Tile tile = map_tile(map, (Point){x, y});
            any |= !map_is_wall(map, tile);
            if (tiles)
                tiles[tile] = KIND_WALL;
        }
    }
    return any;
}

bool openings_confine(const Map *map, const HullRow *hull, Map **confined)
{
    *confined = NULL;
    if (!wall_outside(map, hull, NULL))
        return true;
    *confined = memory_alloc(1, sizeof **confined);
    if (!*confined || !map_copy_grid(*confined, map))
        return false;
    (void)wall_outside(map, hull, (*confined)->tiles);
    return true;
}

static bool list_gaps(const Map *map, Tiles *gaps)
{
    for (int y = 0; y < map->height; y++) {
        int stride = y == 0 || y == map->height - 1 ? 1 : MAX(map->width - 1, 1);
        for (int x = 0; x < map->width; x += stride) {
            Tile tile = map_tile(map, (Point){x, y});
            bool open = false;
            for (Direction side = NORTH; side <= NORTHWEST; side += 2)
                open |= !map_contains(map, point_step((Point){x, y}, side)) &&
                        map_edge(map, tile, side)->feature == FLOOR;
            if (open && !map_is_wall(map, tile) && !array_push(gaps, tile))
                return false;
        }
    }
    return true;
}

// The tiles around the edge of the hull that are not walls. Counts those that are.
static bool list_border(const Map *map, const HullRow *hull, Tiles *border, size_t *walls)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = hull[y].west; x <= hull[y].east; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            if (!hull_borders(hull, map, (Point){x, y}))
                x = MIN(hull[y].east - 1, MIN(hull[y - 1].east, hull[y + 1].east));
            else if (map_is_wall(map, tile))
                ++*walls;
            else if (!array_push(border, tile))
                return false;
        }
    }
    return true;
}

static bool keep_largest_area(const Map *map, Tiles *tiles)
{
    Regions areas = {0};
    uint32_t largest = 0;
    bool ok = regions_init_areas(&areas, map) && regions_find_largest(&areas, &largest);
    size_t kept = 0;
    for (size_t i = 0; ok && i < tiles->count; i++)
        if (regions_at(&areas, tiles->items[i]) == largest)
            tiles->items[kept++] = tiles->items[i];
    tiles->count = kept;
    regions_free(&areas);
    return ok;
}

static bool list_middles(const Map *map, const Tiles *tiles, Touch touch, Points *openings)
{
    Clusters stretches = {0};
    Points points = {0};
    bool ok = clusters_init(&stretches, map, tiles, touch);
    for (size_t stretch = 0; ok && stretch < stretches.count; stretch++) {
        points.count = 0;
        for (size_t i = stretches.first[stretch]; ok && i < stretches.first[stretch + 1]; i++)
            ok = array_push(&points, map_point(map, stretches.tiles.items[i]));
        ok = ok && array_push(openings, points_middle(points.items, points.count));
    }
    array_sort(openings, point_reading_order);
    free(points.items);
    clusters_free(&stretches);
    return ok;
}

static bool find(const Map *map, const HullRow *hull, bool of_largest_area, Points *openings)
{
    Tiles tiles = {0};
    size_t walls = 0;
    bool ok = hull ? list_border(map, hull, &tiles, &walls) : list_gaps(map, &tiles);
    if (ok && hull && of_largest_area && tiles.count > 0)
        ok = keep_largest_area(map, &tiles);
    if (hull && !of_largest_area && walls < 3 * tiles.count)
        tiles.count = 0;
    if (ok && tiles.count > 0)
        ok = list_middles(map, &tiles, hull ? TOUCH_BY_CORNER : TOUCH_BY_SIDE, openings);
    free(tiles.items);
    return ok;
}

bool openings_find(const Map *map, const HullRow *hull, Points *openings)
{
    return find(map, hull, true, openings);
}

bool openings_find_gaps(const Map *map, const HullRow *hull, Points *gaps)
{
    return find(map, hull, false, gaps);
}
