// Pixels that start clear, and the one anti-aliased shape from which everything is drawn.
#pragma once

#include "base/memory.h"
#include "write/png/colour.h"

#include <math.h>

// In pixels; the first pixel's centre is at 0.5, 0.5.
typedef struct {
    double x;
    double y;
} Vector;

static inline Vector vector_plus(Vector from, Vector way, double times)
{
    return (Vector){from.x + way.x * times, from.y + way.y * times};
}

static inline Vector vector_minus(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y};
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y;
}

// A quarter turn clockwise, as seen in the picture.
static inline Vector vector_right(Vector way)
{
    return (Vector){-way.y, way.x};
}

typedef struct {
    Colour *pixels; // premultiplied by their opacity
    int width;
    int height;
} Canvas;

typedef struct {
    Colour colour;
    double radius; // how far the shape reaches beyond its corners
    double hollow; // if not 0, only the outline is drawn, this wide
    bool behind;   // what is on the canvas already stays in front
} Pen;

// One corner makes a disc, two a line with round ends, and more a filled polygon.
void canvas_shape(Canvas *canvas, const Vector *corners, size_t count, Pen pen);
void canvas_disc(Canvas *canvas, Vector centre, Pen pen);
void canvas_line(Canvas *canvas, Vector from, Vector to, Pen pen);
void canvas_box(Canvas *canvas, Vector centre, Vector half_size, Pen pen);

// `colour` with `weight` from 0 to 256, seen through `pixel`.
static inline Colour pixel_backed(Colour pixel, Colour colour, uint32_t weight)
{
    uint32_t clear = 255 - (pixel >> 24);
    return pixel + colour_scaled(colour | 0xff000000, (clear + (clear >> 7)) * weight >> 8);
}
