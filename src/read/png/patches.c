#include "read/png/patches.h"

enum { MOST_SMALL_TILES = 64, MOST_SUGGESTED_COLOURS = 12 };

typedef struct {
    Points points;
    Point least; // the corners of the box round them
    Point greatest;
    size_t searched_to; // the layer is empty before this word
} Patch;

bool layer_add(PointSet *layer, size_t x, size_t y)
{
    if (!layer->bits)
        layer->bits = bits_new(layer->width * layer->height);
    if (layer->bits)
        bits_set(layer->bits, y * layer->width + x);
    return layer->bits != NULL;
}

static bool take_point(PointSet *layer, Patch *patch, Point point)
{
    if ((size_t)point.x >= layer->width || (size_t)point.y >= layer->height)
        return true;
    size_t index = (size_t)point.y * layer->width + (size_t)point.x;
    if (!bits_test(layer->bits, index))
        return true;
    bits_clear(layer->bits, index);
    patch->least = (Point){MIN(patch->least.x, point.x), MIN(patch->least.y, point.y)};
    patch->greatest = (Point){MAX(patch->greatest.x, point.x), MAX(patch->greatest.y, point.y)};
    return array_push(&patch->points, point);
}

// Moves the next patch out of the layer, stopping early once it has over `enough` points. It has
// none when the layer is empty.
static bool take_patch(PointSet *layer, Patch *patch, size_t enough)
{
    size_t words = layer->bits ? (layer->width * layer->height + WORD_BITS - 1) / WORD_BITS : 0;
    patch->points.count = 0;
    while (patch->searched_to < words && !layer->bits[patch->searched_to])
        patch->searched_to++;
    if (patch->searched_to >= words)
        return true;

    Word word = layer->bits[patch->searched_to];
    size_t index = patch->searched_to * WORD_BITS + word_take_lowest(&word);
    patch->least = patch->greatest =
        (Point){(int)(index % layer->width), (int)(index / layer->width)};
    if (!take_point(layer, patch, patch->least))
        return false;
    for (size_t i = 0; i < patch->points.count && patch->points.count <= enough; i++)
        for (Direction direction = NORTH; direction <= NORTHWEST; direction++)
            if (!take_point(layer, patch, point_step(patch->points.items[i], direction)))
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
    return add_marker(reading, marker, moved);
}

bool place_markers(Reading *reading, PointSet *pixels, Marker marker)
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
    tally_sort(colours);
    const SymbolCount *seen = colours->seen.items;
    size_t count = 0;
    size_t left = colours->total;
    int tolerance = reading->options->tolerance;
    for (; count < colours->seen.count && left > MOST_SMALL_TILES; count++) {
        left -= seen[count].count;
        tolerance = MAX(tolerance, colour_distance(seen[0].colour, seen[count].colour));
    }
    tally_suggest(colours, count > MOST_SUGGESTED_COLOURS ? 1 : count, NULL, "wall", out);
    if (count > MOST_SUGGESTED_COLOURS)
        buffer_printf(out, " " SETTING_COLOUR_TOLERANCE " %d", tolerance);
}

static bool fail_patch(Reading *reading, Point first, Hue hue, SymbolCounts *colours)
{
    Buffer option = {0};
    suggest_colours(reading, colours, &option);
    const char *text = buffer_string(&option);
    if (!option.failed)
        error_set(reading->error, ERROR_INPUT, place_in(reading, 0, 0),
                  "the patch at %d,%d is %s, but it is so large that it must be terrain or a wall; "
                  "say which, as with %s (or floor, a cost, start, goal, door); if a tile is "
                  "N pixels wide, use " SETTING_CELL_SIZE " N",
                  first.x, first.y, hue_description(hue), text);
    buffer_free(&option);
    return false;
}

bool refuse_large_patches(Reading *reading, PointSet *tiles, Hue hue, SymbolCounts *colours)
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
