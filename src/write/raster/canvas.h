// A layer of pixels that start clear, and the one anti-aliased shape from which everything is
// drawn.
//
// Only the blocks of pixels that are drawn on take memory, so a route over a huge map costs little.
// Drawing is clipped to the canvas. Running out of memory is remembered in `failed`.
#pragma once

#include "map/direction.h"
#include "write/raster/colour.h"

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

static inline double vector_distance(Vector a, Vector b)
{
    Vector gap = vector_minus(a, b);
    return sqrt(vector_dot(gap, gap));
}

// One pixel long. The two places must differ.
static inline Vector vector_towards(Vector from, Vector to)
{
    return vector_plus((Vector){0}, vector_minus(to, from), 1 / vector_distance(from, to));
}

// A point of the curve that leaves `from` towards `control` and comes from there to `to`.
static inline Vector vector_on_curve(Vector from, Vector control, Vector to, double share)
{
    Vector point = vector_plus(control, vector_minus(from, control), (1 - share) * (1 - share));
    return vector_plus(point, vector_minus(to, control), share * share);
}

// A quarter turn clockwise, as seen in the picture.
static inline Vector vector_right(Vector way)
{
    return (Vector){-way.y, way.x};
}

typedef struct {
    int width;
    int height;
    ARRAY(Colour *) blocks; // row by row, NULL while clear; premultiplied by their opacity
    int edge_shades;        // may be lowered; with 1, edges are not smoothed
    bool failed;
} Canvas;

// Free it even if it has failed.
void canvas_init(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

// Adds clear rows at the bottom, if it has fewer than `height`.
void canvas_extend(Canvas *canvas, int height);

// Lays row `y` over a row of opaque colours.
void canvas_cover_row(const Canvas *canvas, int y, Colour *row);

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

// Whole pixels with no smoothing, which is much faster. Only the pen's colour and `behind` count.
void canvas_fill(Canvas *canvas, Box pixels, Pen pen);
