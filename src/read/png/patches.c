#include "read/png/patches.h"

enum { MOST_SMALL_TILES = 64 };

typedef struct {
    Points points;
    Point least; // the corners of the box around them
    Point greatest;
    size_t searched_to; // the set is empty before this bit
} Patch;

bool point_set_add(PointSet *set, size_t x, size_t y)
{
    if (!set->bits)
        set->bits = bits_new(set->width * set->height);
    if (set->bits)
        bits_set(set->bits, y * set->width + x);
    return set->bits != NULL;
}

static bool take_point(PointSet *set, Patch *patch, Point point)
{
    if ((size_t)point.x >= set->width || (size_t)point.y >= set->height)
        return true;
    size_t index = (size_t)point.y * set->width + (size_t)point.x;
    if (!bits_test(set->bits, index))
        return true;
    bits_clear(set->bits, index);
    patch->least = (Point){MIN(patch->least.x, point.x), MIN(patch->least.y, point.y)};
    patch->greatest = (Point){MAX(patch->greatest.x, point.x), MAX(patch->greatest.y, point.y)};
    return array_push(&patch->points, point);
}

// Moves the next patch out of the set, stopping early once it has over `enough` points. It has
// none when the set is empty.
static bool take_patch(PointSet *set, Patch *patch, size_t enough)
{
    size_t size = set->width * set->height;
    size_t index = set->bits ? bits_next(set->bits, patch->searched_to, size - 1) : SIZE_MAX;
    patch->points.count = 0;
    if (index == SIZE_MAX)
        return true;
    patch->searched_to = index;
    patch->least = patch->greatest = (Point){(int)(index % set->width), (int)(index / set->width)};
    if (!take_point(set, patch, patch->least))
        return false;
    for (size_t i = 0; i < patch->points.count && patch->points.count <= enough; i++)
        for (Direction direction = NORTH; direction <= NORTHWEST; direction++)
            if (!take_point(set, patch, point_step(patch->points.items[i], direction)))
                return false;
    return true;
}

// Searches square rings outwards, until no further one can hold a nearer tile.
static bool nearest_free_tile(const Map *map, Point from, Point *nearest)
{
    int64_t least = INT64_MAX;
    for (int ring = 1; ring < MAX(map->width, map->height) && (int64_t)ring * ring <= least;
         ring++) {
        for (int y = MAX(from.y - ring, 0); y <= MIN(from.y + ring, map->height - 1); y++) {
            int step = abs(y - from.y) == ring ? 1 : 2 * ring;
            for (Point point = {from.x - ring, y}; point.x <= from.x + ring; point.x += step) {
                if (!map_contains(map, point) || map_is_wall(map, map_tile(map, point)))
                    continue;
                int64_t distance = squared_distance(from, point);
                if (distance < least ||
                    (distance == least && point_reading_order(&point, nearest) < 0)) {
                    least = distance;
                    *nearest = point;
                }
            }
        }
    }
    return least < INT64_MAX;
}

static bool place_marker(Reading *reading, Point pixel, Marker marker)
{
    const Map *map = reading->map;
    const char *name = marker == START_MARKER ? "start" : "goal";
    int cell = MAX(reading->options->cell, 1);
    Point tile = {pixel.x / cell, pixel.y / cell};
    Point moved = tile;
    if (map_is_wall(map, map_tile(map, tile))) {
        if (!nearest_free_tile(map, tile, &moved))
            return fail(reading->error, ERROR_INPUT,
                        "every segment overlaps a wall, which leaves no room for the %s; use a "
                        "smaller " SETTING_CELL_SIZE,
                        name);
        note_at(reading->notes, place_in(reading, 0, 0),
                "the %s is in the blocked segment %d,%d, so it moves to %d,%d; a "
                "smaller " SETTING_CELL_SIZE " "
                "may free it",
                name, tile.x, tile.y, moved.x, moved.y);
    }
    return reading_mark(reading, marker, moved);
}

bool patches_place_markers(Reading *reading, PointSet *pixels, Marker marker)
{
    Patch patch = {0};
    bool done = true;
    while (done && (done = take_patch(pixels, &patch, SIZE_MAX)) && patch.points.count > 0)
        done = place_marker(reading, points_middle(patch.points.items, patch.points.count), marker);
    array_free(&patch.points);
    return done;
}

bool patches_find_large(PointSet *tiles, PatchSize *size)
{
    size_t most = MAX(tiles->width * tiles->height / 20, MOST_SMALL_TILES);
    Patch patch = {0};
    bool done = true;
    *size = PATCH_SMALL;
    while (*size == PATCH_SMALL && (done = take_patch(tiles, &patch, MAX(8 * most, 4096))) &&
           patch.points.count > 0) {
        size_t width = (size_t)(patch.greatest.x - patch.least.x) + 1;
        size_t height = (size_t)(patch.greatest.y - patch.least.y) + 1;
        size_t count = patch.points.count;
        bool spans = 2 * width > tiles->width || 2 * height > tiles->height;
        bool compact =
            MAX(width, height) <= 2 * MIN(width, height) && 3 * count > 2 * width * height;
        if (count > (spans ? MOST_SMALL_TILES : most))
            *size = compact && 5 * count <= 2 * tiles->width * tiles->height &&
                            count <= MAX(8 * most, 4096)
                        ? PATCH_LARGE
                        : PATCH_SPRAWLING;
    }
    array_free(&patch.points);
    return done;
}
