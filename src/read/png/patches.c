#include "read/png/patches.h"

enum { MOST_SMALL_TILES = 64, MOST_SUGGESTED_COLOURS = 12 };

typedef struct {
    Points points;
    Point least; // the corners of the box round them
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
    Point tile = {pixel.x / reading->options->cell, pixel.y / reading->options->cell};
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

// Names the commonest colours, so many that too few pixels are left to make a large patch.
static void suggest_colours(const Reading *reading, SymbolCounts *colours, Buffer *out)
{
    symbol_counts_sort(colours);
    const SymbolCount *seen = colours->seen.items;
    size_t count = 0;
    size_t left = colours->total;
    int tolerance = reading->options->tolerance;
    for (; count < colours->seen.count && left > MOST_SMALL_TILES; count++) {
        left -= seen[count].count;
        tolerance = MAX(tolerance, colour_distance(seen[0].colour, seen[count].colour));
    }
    symbol_counts_suggest(colours, count > MOST_SUGGESTED_COLOURS ? 1 : count, NULL, "wall", out);
    if (count > MOST_SUGGESTED_COLOURS)
        buffer_printf(out, " " SETTING_COLOUR_TOLERANCE " %d", tolerance);
}

static bool fail_patch(Reading *reading, Point first, Hue hue, SymbolCounts *colours)
{
    Buffer message = {0};
    buffer_printf(&message,
                  "the patch at %d,%d is %s, but it is so large that it must be terrain or a wall; "
                  "say which, as with ",
                  first.x, first.y, HUES[hue].description);
    suggest_colours(reading, colours, &message);
    buffer_text(
        &message,
        " (or floor, a cost, start, goal, door); if a tile is N pixels wide, use " SETTING_CELL_SIZE
        " N");
    return reading_fail(reading, place_in(reading, 0, 0), &message);
}

bool patches_refuse_large(Reading *reading, PointSet *tiles, Hue hue, SymbolCounts *colours)
{
    size_t most = MAX(tiles->width * tiles->height / 20, MOST_SMALL_TILES);
    Patch patch = {0};
    bool done = true;
    while (done && (done = take_patch(tiles, &patch, most)) && patch.points.count > 0) {
        bool sprawls = 2 * (size_t)(patch.greatest.x - patch.least.x + 1) > tiles->width ||
                       2 * (size_t)(patch.greatest.y - patch.least.y + 1) > tiles->height;
        if (patch.points.count > (sprawls ? MOST_SMALL_TILES : most))
            done = fail_patch(reading, patch.points.items[0], hue, colours);
    }
    array_free(&patch.points);
    return done;
}
