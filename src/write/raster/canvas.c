#include "write/raster/canvas.h"

#include "base/compiler.h"

enum { BLOCK_SIDE = 32, SMOOTH_SHADES = 16 };

typedef struct {
    double low;
    double high;
} Range;

static size_t blocks_for(int pixels)
{
    return ((size_t)pixels + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

void canvas_init(Canvas *canvas, int width, int height)
{
    *canvas = (Canvas){width, .edge_shades = SMOOTH_SHADES};
    canvas_extend(canvas, height);
}

void canvas_free(Canvas *canvas)
{
    EACH(Colour *, block, &canvas->blocks)
        free(*block);
    array_free(&canvas->blocks);
}

void canvas_extend(Canvas *canvas, int height)
{
    size_t count = blocks_for(canvas->width) * blocks_for(height);
    while (canvas->blocks.count < count && !canvas->failed)
        canvas->failed = !array_push(&canvas->blocks, NULL);
    if (!canvas->failed)
        canvas->height = MAX(canvas->height, height);
}

// The pixel, and those after it in its block's row. NULL when memory is out.
static inline Colour *pixel_at(Canvas *canvas, unsigned x, unsigned y)
{
    Colour **block =
        &canvas->blocks.items[y / BLOCK_SIDE * blocks_for(canvas->width) + x / BLOCK_SIDE];
    if (!*block && !canvas->failed) {
        *block = memory_zeroed((size_t)BLOCK_SIDE * BLOCK_SIDE, sizeof **block);
        canvas->failed = !*block;
    }
    return *block ? *block + (size_t)(y % BLOCK_SIDE) * BLOCK_SIDE + x % BLOCK_SIDE : NULL;
}

// `colour` with `weight` from 0 to 256, seen through `pixel`.
static inline Colour pixel_backed(Colour pixel, Colour colour, uint32_t weight)
{
    uint32_t clear = 255 - (pixel >> 24);
    return pixel + colour_scaled(colour | OPAQUE, (clear + (clear >> 7)) * weight >> 8);
}

CPU_DISPATCHED static void cover_pixels(Colour *restrict row, const Colour *restrict pixels,
                                        int count)
{
    for (int x = 0; x < count; x++)
        row[x] = pixel_backed(pixels[x], row[x], 256);
}

void canvas_cover_row(const Canvas *canvas, int y, Colour *row)
{
    if (y >= canvas->height)
        return;
    Colour *const *block =
        canvas->blocks.items + (size_t)(y / BLOCK_SIDE) * blocks_for(canvas->width);
    for (int x = 0; x < canvas->width; x += BLOCK_SIDE, block++)
        if (*block)
            cover_pixels(row + x, *block + (size_t)(y % BLOCK_SIDE) * BLOCK_SIDE,
                         MIN(BLOCK_SIDE, canvas->width - x));
}

void canvas_fill(Canvas *canvas, Box pixels, Pen pen)
{
    int end = MIN(pixels.high.x + 1, canvas->width);
    Colour colour = pen.colour | OPAQUE;
    for (int y = MAX(pixels.low.y, 0); y <= MIN(pixels.high.y, canvas->height - 1); y++) {
        for (int x = MAX(pixels.low.x, 0), count = 0; x < end; x += count) {
            count = MIN(end - x, BLOCK_SIDE - x % BLOCK_SIDE);
            Colour *run = pixel_at(canvas, (unsigned)x, (unsigned)y);
            if (!run)
                return;
            for (int i = 0; i < count; i++)
                run[i] = pen.behind && run[i] ? run[i] : colour;
        }
    }
}

// Negative inside a polygon.
static double distance_to(const Vector *corners, size_t count, Vector point)
{
    double least = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < (count == 2 ? 1 : count); i++) {
        Vector next = corners[i + 1 < count ? i + 1 : 0];
        Vector side = vector_minus(next, corners[i]);
        Vector offset = vector_minus(point, corners[i]);
        double along = vector_dot(offset, side) / MAX(vector_dot(side, side), 1e-12);
        Vector gap = vector_plus(offset, side, -CLAMP(along, 0, 1));
        least = MIN(least, vector_dot(gap, gap));
        if (count > 2 && (corners[i].y > point.y) != (next.y > point.y))
            inside ^= offset.x < side.x * offset.y / side.y;
    }
    return inside ? -sqrt(least) : sqrt(least);
}

static void paint_pixel(Canvas *canvas, int x, int y, double distance, const Pen *pen)
{
    distance -= pen->radius;
    if (pen->hollow > 0)
        distance = fabs(distance) - pen->hollow / 2;
    Colour *pixel = distance < 0.5 ? pixel_at(canvas, (unsigned)x, (unsigned)y) : NULL;
    if (!pixel)
        return;
    double cover =
        (int)(MIN(0.5 - distance, 1) * canvas->edge_shades + 0.5) / (double)canvas->edge_shades;
    *pixel = pen->behind ? pixel_backed(*pixel, pen->colour, (uint32_t)(cover * 256))
                         : colour_mix(*pixel, pen->colour | OPAQUE, cover);
}

// The part of a line within `reach` of a row, so that a long diagonal costs its length, not its
// box.
static Range columns_of_line(const Vector *ends, double y, double reach)
{
    Vector side = vector_minus(ends[1], ends[0]);
    double first = ends[0].x + side.x * CLAMP((y - reach - ends[0].y) / side.y, 0, 1);
    double last = ends[0].x + side.x * CLAMP((y + reach - ends[0].y) / side.y, 0, 1);
    return (Range){MIN(first, last), MAX(first, last)};
}

void canvas_shape(Canvas *canvas, const Vector *corners, size_t count, Pen pen)
{
    Range columns = {INFINITY, -INFINITY};
    Range rows = columns;
    for (size_t i = 0; i < count; i++) {
        columns = (Range){MIN(columns.low, corners[i].x), MAX(columns.high, corners[i].x)};
        rows = (Range){MIN(rows.low, corners[i].y), MAX(rows.high, corners[i].y)};
    }
    double reach = pen.radius + pen.hollow / 2 + 0.5;
    for (int y = (int)MAX(rows.low - reach, 0); y < MIN(rows.high + reach, canvas->height); y++) {
        if (count == 2 && rows.high > rows.low)
            columns = columns_of_line(corners, y + 0.5, reach);
        double end = MIN(columns.high + reach, canvas->width);
        for (int x = (int)MAX(columns.low - reach, 0); x < end; x++)
            paint_pixel(canvas, x, y, distance_to(corners, count, (Vector){x + 0.5, y + 0.5}),
                        &pen);
    }
}

void canvas_disc(Canvas *canvas, Vector centre, Pen pen)
{
    canvas_shape(canvas, &centre, 1, pen);
}

void canvas_line(Canvas *canvas, Vector from, Vector to, Pen pen)
{
    canvas_shape(canvas, (Vector[]){from, to}, 2, pen);
}

void canvas_box(Canvas *canvas, Vector centre, Vector half_size, Pen pen)
{
    Vector low = vector_minus(centre, half_size);
    Vector high = vector_plus(centre, half_size, 1);
    canvas_shape(canvas, (Vector[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, pen);
}
