#include "read/picture/patches.h"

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

// Breadth first, with `walls` also marking the pixels seen. `*tile` stays if there is no way out.
static bool find_free_tile(const Map *map, int cell, PointSet *walls, Point from, Point *tile)
{
    Points seen = {0};
    bool ok = array_push(&seen, from) && point_set_add(walls, (size_t)from.x, (size_t)from.y);
    for (size_t i = 0; ok && i < seen.count; i++) {
        Point here = {seen.items[i].x / cell, seen.items[i].y / cell};
        if (!map_is_wall(map, map_tile(map, here))) {
            *tile = here;
            break;
        }
        for (Direction side = NORTH; ok && side <= NORTHWEST; side += 2) {
            Point next = point_step(seen.items[i], side);
            size_t x = (size_t)next.x;
            size_t y = (size_t)next.y;
            if (x < walls->width && y < walls->height &&
                !bits_test(walls->bits, y * walls->width + x))
                ok = array_push(&seen, next) && point_set_add(walls, x, y);
        }
    }
    for (size_t i = 0; ok && i < seen.count; i++)
        bits_clear(walls->bits, (size_t)seen.items[i].y * walls->width + (size_t)seen.items[i].x);
    array_free(&seen);
    return ok;
}

static bool place_marker(Reading *reading, Point pixel, PointSet *walls, Marker marker)
{
    const Map *map = reading->map;
    const char *name = marker == START_MARKER ? "start" : "goal";
    int cell = MAX(reading->options->cell, 1);
    Point tile = {pixel.x / cell, pixel.y / cell};
    Point moved = tile;
    if (!map_is_wall(map, map_tile(map, tile)))
        return reading_mark(reading, marker, tile);
    if (!find_free_tile(map, cell, walls, pixel, &moved))
        return false;
    if (point_equals(moved, tile))
        return fail(reading->error, ERROR_INPUT,
                    "every segment around the %s overlaps a wall, which leaves no room for it; use "
                    "a smaller " SETTING_CELL_SIZE,
                    name);
    note_at(reading->notes, place_in(reading, 0, 0),
            "the %s is in the blocked segment %d,%d, so it moves to %d,%d", name, tile.x, tile.y,
            moved.x, moved.y);
    return reading_mark(reading, marker, moved);
}

bool patches_place_markers(Reading *reading, PointSet *pixels, size_t least, PointSet *walls,
                           Marker marker)
{
    Patch patch = {0};
    bool done = true;
    while (done && (done = take_patch(pixels, &patch, SIZE_MAX)) && patch.points.count > 0)
        if (patch.points.count >= least)
            done = place_marker(reading, points_middle(patch.points.items, patch.points.count),
                                walls, marker);
    array_free(&patch.points);
    return done;
}

bool patches_measure(PointSet *tiles, Patches *patches)
{
    size_t area = tiles->width * tiles->height;
    size_t largest_dot = MAX(2 * area / 5, 1);
    size_t total = 0;
    Patch patch = {0};
    bool done = true;
    *patches = (Patches){0};
    while (!patches->has_large &&
           (done = take_patch(tiles, &patch, MAX(largest_dot, MOST_SMALL_TILES))) &&
           patch.points.count > 0) {
        size_t width = (size_t)(patch.greatest.x - patch.least.x) + 1;
        size_t height = (size_t)(patch.greatest.y - patch.least.y) + 1;
        size_t count = patch.points.count;
        bool spans = 2 * width > tiles->width || 2 * height > tiles->height;
        patches->has_large = count > MOST_SMALL_TILES && (spans || count > area / 20);
        patches->count++;
        total += count;
        if (count <= patches->largest)
            continue;
        patches->largest = count;
        patches->is_dot = count <= largest_dot && MAX(width, height) <= 2 * MIN(width, height) &&
                          3 * count > 2 * width * height;
    }
    patches->is_dot &= total - patches->largest <= patches->largest / SPECK_SHARE;
    array_free(&patch.points);
    return done;
}
