#include "plan/clearance.h"

#include <math.h>

typedef struct {
    const Map *map;
    const Word *sources;
    int radius;
    int *half_widths; // of the disc, by the distance from its middle row
    int *gaps;        // by column: the rows since the last source
    Word *near;
} Dilation;

// A source some rows back covers a stretch of this row. One pass each way unites the stretches.
static void cover_row(Dilation *dilation, int y)
{
    int width = dilation->map->width;
    Tile row = map_tile(dilation->map, (Point){0, y});
    for (int x = 0; x < width; x++)
        dilation->gaps[x] = bits_test(dilation->sources, row + (Tile)x) ? 0 : dilation->gaps[x] + 1;
    for (int pass = 0; pass < 2; pass++) {
        int left = -1;
        for (int i = 0; i < width; i++, left--) {
            int x = pass ? width - 1 - i : i;
            if (dilation->gaps[x] <= dilation->radius)
                left = MAX(left, dilation->half_widths[dilation->gaps[x]]);
            if (left >= 0)
                bits_set(dilation->near, row + (Tile)x);
        }
    }
}

static Word *tiles_near(const Map *map, const Word *sources, double radius)
{
    radius = MIN(radius, 2.0 * MAX_SIDE);
    Dilation dilation = {map, sources, MIN((int)radius, map->height)};
    dilation.half_widths = memory_alloc((size_t)dilation.radius + 1, sizeof(int));
    dilation.gaps = memory_alloc((size_t)map->width, sizeof(int));
    if (sources && dilation.half_widths && dilation.gaps)
        dilation.near = bits_new(map->size);
    for (int gap = 0; dilation.near && gap <= dilation.radius; gap++)
        dilation.half_widths[gap] = (int)sqrt(radius * radius - (double)gap * gap);
    for (int pass = 0; dilation.near && pass < 2; pass++) {
        for (int x = 0; x < map->width; x++)
            dilation.gaps[x] = dilation.radius;
        for (int i = 0; i < map->height; i++)
            cover_row(&dilation, pass ? map->height - 1 - i : i);
    }
    free(dilation.half_widths);
    free(dilation.gaps);
    return dilation.near;
}

Word *clearance_find_cramped(const Map *map, double radius)
{
    Word *walls = bits_from_bytes(map->tiles, map->size, UINT8_MAX);
    for (size_t w = 0; walls && w < map->size / WORD_BITS; w++)
        walls[w] = ~walls[w];
    Word *cramped = tiles_near(map, walls, radius);
    free(walls);
    return cramped;
}

bool clearance_narrow(Map *narrowed, const Map *map, const Word *cramped, double radius,
                      const Points *spared)
{
    Word *ends = bits_new(map->size);
    for (size_t i = 0; ends && i < spared->count; i++)
        bits_set(ends, map_tile(map, spared->items[i]));
    Word *near_ends = tiles_near(map, ends, radius);
    bool ok = map_copy_grid(narrowed, map) && near_ends;
    for (size_t w = 0; ok && w < map->size / WORD_BITS; w++) {
        for (Word closing = cramped[w] & ~near_ends[w]; closing;) {
            Tile tile = (Tile)(w * WORD_BITS + word_take_lowest(&closing));
            if (!is_door(map_kind(map, tile)))
                narrowed->tiles[tile] = KIND_WALL;
        }
    }
    free(ends);
    free(near_ends);
    return ok;
}
