#include "write/png/canvas.h"

#include "base/compiler.h"

typedef struct {
    double low;
    double high;
} Range;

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

// A big picture is seen shrunk, and with few shades it may fit a palette, which encodes faster.
static double edge_shades(const Canvas *canvas)
{
    return (int64_t)canvas->width * canvas->height > 1 << 22 ? 2 : 16;
}

static void paint_pixel(Colour *pixel, double distance, const Pen *pen, double shades)
{
    distance -= pen->radius;
    if (pen->hollow > 0)
        distance = fabs(distance) - pen->hollow / 2;
    if (distance >= 0.5)
        return;
    double cover = round(MIN(0.5 - distance, 1) * shades) / shades;
    *pixel = pen->behind ? pixel_backed(*pixel, pen->colour, (uint32_t)(cover * 256))
                         : colour_mix(*pixel, pen->colour | 0xff000000, cover);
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
        Colour *row = canvas->pixels + (size_t)y * (size_t)canvas->width;
        double end = MIN(columns.high + reach, canvas->width);
        for (int x = (int)MAX(columns.low - reach, 0); x < end; x++)
            if (!pen.behind || row[x] < 0xff000000)
                paint_pixel(&row[x], distance_to(corners, count, (Vector){x + 0.5, y + 0.5}), &pen,
                            edge_shades(canvas));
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
