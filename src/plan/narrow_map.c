#include "plan/narrow_map.h"

#include "base/compiler.h"

#include <math.h>
#include <stdatomic.h>

// Finds the tiles of a box that are within a radius of some source, in linear time.
typedef struct {
    const Map *map;
    const Word *sources; // NULL for the map's walls
    Box box;
    Box reach; // where the sources that matter lie
    int radius;
    int *half_widths; // of the disc, by the distance from its middle row
    int *gaps;        // by column of `reach`: the rows since the last source
    uint8_t *near;    // the answer, by tile of `box`
} Dilation;

static Box grow(const Map *map, Box box, double radius)
{
    int by = (int)radius;
    return (Box){{MAX(box.low.x - by, 0), MAX(box.low.y - by, 0)},
                 {MIN(box.high.x + by, map->width - 1), MIN(box.high.y + by, map->height - 1)}};
}

static size_t width_of(Box box)
{
    return (size_t)(box.high.x - box.low.x) + 1;
}

static size_t area_of(Box box)
{
    return width_of(box) * ((size_t)(box.high.y - box.low.y) + 1);
}

static uint8_t *near_row(const Dilation *dilation, int y)
{
    return dilation->near + (size_t)(y - dilation->box.low.y) * width_of(dilation->box);
}

// A source some rows back covers a stretch of this row. One pass each way unites the stretches.
static void cover_row(const Dilation *dilation, int y)
{
    int width = (int)width_of(dilation->reach);
    int *gaps = dilation->gaps;
    Tile row = map_tile(dilation->map, (Point){dilation->reach.low.x, y});
    for (Tile x = 0; x < (Tile)width; x++) {
        bool is_source = dilation->sources ? bits_test(dilation->sources, row + x)
                                           : map_is_wall(dilation->map, row + x);
        gaps[x] = is_source ? 0 : MIN(gaps[x], dilation->radius) + 1;
    }
    if (y < dilation->box.low.y || y > dilation->box.high.y)
        return;
    uint8_t *near = near_row(dilation, y);
    int margin = dilation->box.low.x - dilation->reach.low.x;
    size_t box_width = width_of(dilation->box);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0, left = -1; i < width; i++, left--) {
            int x = pass ? width - 1 - i : i;
            left = MAX(left, dilation->half_widths[gaps[x]]);
            if ((size_t)(x - margin) < box_width)
                near[x - margin] |= left >= 0;
        }
    }
}

// Only `box` and `near` are left. The caller frees that, which is NULL when memory is out.
static Dilation dilate(const NarrowMap *narrow, const Word *sources, Box box)
{
    double radius = narrow->radius;
    Box reach = grow(narrow->original, box, radius);
    Dilation dilation = {narrow->original, sources, box, reach,
                         MIN((int)radius, narrow->original->height)};
    dilation.half_widths = memory_alloc((size_t)dilation.radius + 2, sizeof(int));
    dilation.gaps = memory_alloc(width_of(reach), sizeof(int));
    if (dilation.half_widths && dilation.gaps)
        dilation.near = memory_zeroed(area_of(box), 1);
    for (int gap = 0; dilation.near && gap <= dilation.radius + 1; gap++)
        dilation.half_widths[gap] =
            gap > dilation.radius ? -1 : (int)sqrt(radius * radius - (double)gap * gap);
    for (int pass = 0; dilation.near && pass < 2; pass++) {
        for (size_t x = 0; x < width_of(reach); x++)
            dilation.gaps[x] = dilation.radius;
        for (int i = 0; i <= reach.high.y - reach.low.y; i++)
            cover_row(&dilation, pass ? reach.high.y - i : reach.low.y + i);
    }
    free(dilation.half_widths);
    free(dilation.gaps);
    return (Dilation){.box = box, .near = dilation.near};
}

// Sets one tile of a view, and notes in `delta` what that does.
static void paint(NarrowView *view, Tile tile, uint8_t byte, MapDelta *delta, bool *changed)
{
    Map *map = &view->map;
    if (map->tiles[tile] == byte)
        return;
    *changed = true;
    delta->opens |= map_is_wall(map, tile);
    delta->fixtures |= !map_is_wall(map, tile) && map_kind(map, tile)->feature != FLOOR;
    map->tiles[tile] = byte;
    delta->fixtures |= !map_is_wall(map, tile) && map_kind(map, tile)->feature != FLOOR;
}

static bool close_near_walls(NarrowMap *narrow, MapDelta *delta)
{
    const Map *map = narrow->original;
    Box box = delta->box;
    Dilation walls = dilate(narrow, NULL, box);
    for (int y = box.low.y; walls.near && y <= box.high.y; y++) {
        const uint8_t *near = near_row(&walls, y);
        for (Tile x = 0, tile = map_tile(map, (Point){box.low.x, y}); x < width_of(box);
             x++, tile++) {
            bool closes = near[x] && !is_door(map_kind(map, tile));
            paint(&narrow->shared, tile, closes ? KIND_WALL : map->tiles[tile], delta, &(bool){0});
        }
    }
    free(walls.near);
    return walls.near;
}

// Makes a box of a view as the shared one is, but as the original is near the view's `ends`.
static bool repaint(const NarrowMap *narrow, NarrowView *view, MapDelta delta, bool changed)
{
    Box box = delta.box;
    Dilation ends = dilate(narrow, view->ends, box);
    if (!ends.near)
        return false;
    for (int y = box.low.y; y <= box.high.y; y++) {
        const uint8_t *near = near_row(&ends, y);
        for (Tile x = 0, tile = map_tile(&view->map, (Point){box.low.x, y}); x < width_of(box);
             x++, tile++) {
            const Map *source = near[x] ? narrow->original : &narrow->shared.map;
            paint(view, tile, source->tiles[tile], &delta, &changed);
        }
    }
    free(ends.near);
    return !changed || narrow->listener(view, delta);
}

static void borrow_all_but_tiles(NarrowView *view, const Map *map)
{
    uint8_t *tiles = view->map.tiles;
    view->map = *map;
    view->map.tiles = tiles;
}

NarrowMap *narrow_map_new(const Map *map, double radius, NarrowListener *listener)
{
    NarrowMap *narrow = memory_copy(
        &(NarrowMap){map, listener, MIN(radius, 2.0 * MAX_SIDE), {*map}}, 1, sizeof *narrow);
    if (!narrow)
        return NULL;
    narrow->views = &narrow->shared;
    narrow->shared.map.tiles = memory_copy(map->tiles, map->size, 1);
    MapDelta all = {{{0, 0}, {map->width - 1, map->height - 1}}};
    if (narrow->shared.map.tiles && close_near_walls(narrow, &all))
        return narrow;
    narrow_map_free(narrow);
    return NULL;
}

static void view_free(NarrowView *view)
{
    free(view->map.tiles);
    free(view->opened.items);
    free(view->ends);
    free(view);
}

void narrow_map_free(NarrowMap *narrow)
{
    if (!narrow)
        return;
    for (NarrowView *view = narrow->views, *next = NULL; view != &narrow->shared; view = next) {
        next = view->next;
        view_free(view);
    }
    free(narrow->shared.map.tiles);
    free(narrow);
}

bool narrow_map_update(NarrowMap *narrow, MapDelta delta)
{
    for (NarrowView *view = narrow->views; view; view = view->next)
        borrow_all_but_tiles(view, narrow->original);
    if (!delta.only_doors)
        delta.box = grow(narrow->original, delta.box, narrow->radius);
    MapDelta shared = delta;
    if (!close_near_walls(narrow, &shared) || !narrow->listener(&narrow->shared, shared))
        return false;
    // Repainting also closes what was opened for a route's ends.
    delta.only_doors = false;
    for (NarrowView *view = narrow->views; view != &narrow->shared; view = view->next)
        if (view->failed || !repaint(narrow, view, delta, true))
            return false;
    return true;
}

static NarrowView *own_view(NarrowMap *narrow, const void *owner)
{
    for (NarrowView *view = narrow->views; view; view = view->next)
        if (view->owner == owner)
            return view;
    const Map *shared = &narrow->shared.map;
    NarrowView *view = memory_copy(&(NarrowView){*shared, NULL, owner}, 1, sizeof *view);
    if (!view)
        return NULL;
    view->map.tiles = memory_copy(shared->tiles, shared->size, 1);
    view->ends = bits_new(shared->size);
    if (!view->map.tiles || !view->ends) {
        view_free(view);
        return NULL;
    }
    while (!atomic_compare_exchange_weak(&narrow->views, &view->next, view))
        continue;
    return view;
}

static bool closes_any(const NarrowMap *narrow, Box box)
{
    for (int y = box.low.y; y <= box.high.y; y++) {
        Tile first = map_tile(narrow->original, (Point){box.low.x, y});
        if (memcmp(narrow->original->tiles + first, narrow->shared.map.tiles + first,
                   width_of(box)) != 0)
            return true;
    }
    return false;
}

// Adds the boxes around the ends in which something is closed: the whole map, if that is less work.
static bool list_boxes(const NarrowMap *narrow, const Points *ends, Boxes *boxes)
{
    const Map *map = narrow->original;
    if ((double)ends->count * pow(4 * narrow->radius + 1, 2) > (double)map->size)
        return array_push(boxes, (Box){{0, 0}, {map->width - 1, map->height - 1}});
    EACH(const Point, end, ends) {
        Box box = grow(map, (Box){*end, *end}, narrow->radius);
        if (closes_any(narrow, box) && !array_push(boxes, box))
            return false;
    }
    return true;
}

// Closes what the last route had opened, and opens the tiles near these ends.
static bool move_ends(const NarrowMap *narrow, NarrowView *view, const Points *ends,
                      const Boxes *boxes)
{
    EACH(const Point, end, ends)
        bits_set(view->ends, map_tile(&view->map, *end));
    bool ok = true;
    EACH(const Box, box, &view->opened)
        ok = ok && repaint(narrow, view, (MapDelta){*box}, false);
    EACH(const Box, box, boxes)
        ok = ok && repaint(narrow, view, (MapDelta){*box}, false);
    EACH(const Point, end, ends)
        bits_clear(view->ends, map_tile(&view->map, *end));
    return ok;
}

NarrowView *narrow_map_view(NarrowMap *narrow, const void *owner, const Points *ends)
{
    Boxes boxes = {0};
    bool listed = list_boxes(narrow, ends, &boxes);
    if (listed && boxes.count == 0)
        return &narrow->shared;
    NarrowView *view = listed ? own_view(narrow, owner) : NULL;
    if (view && !view->failed)
        view->failed = !move_ends(narrow, view, ends, &boxes);
    if (!view || view->failed) {
        free(boxes.items);
        return NULL;
    }
    free(view->opened.items);
    view->opened = boxes;
    return view;
}
