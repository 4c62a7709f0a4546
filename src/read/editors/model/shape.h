// Shapes, and the tiles that they cover.
//
// The walker is a square a quarter of a tile wide, on a tile's centre. A shape covers a tile if
// that square overlaps it. A part of a shape that lies between two centres, where the square would
// sweep over it on a step, covers a side. A shape that only a diagonal step would sweep over is a
// post. Shapes that merely touch do not overlap.
#pragma once

#include "base/error.h"
#include "map/direction.h"

// How far the walker reaches from a tile's centre, and how far the tile does.
#define WALKER_REACH 0.125
#define TILE_REACH 0.5

typedef struct {
    double x;
    double y;
} Spot;

typedef struct {
    Spot low;
    Spot high;
} Bounds;

// Takes x,y to origin + x * across + y * down.
typedef struct {
    Spot across;
    Spot down;
    Spot origin;
} Transform;

// Takes the unit square to the rectangle of this size at `origin`.
static inline Transform transform_to_box(Spot origin, Spot size)
{
    return (Transform){{size.x, 0}, {0, size.y}, origin};
}

static inline Transform transform_shift(Spot by)
{
    return transform_to_box(by, (Spot){1, 1});
}

Spot transform_apply(Transform transform, Spot spot);
Transform transform_then(Transform first, Transform second);

// A polygon, a polyline or, with one corner, a point. Curves are polygons of many corners.
typedef struct {
    const Spot *corners;
    uint32_t count;
    bool is_closed;
} Outline;

typedef struct {
    const Outline *items;
    size_t count;
} Outlines;

extern const Outline UNIT_SQUARE;

Bounds outline_bounds(Outline outline, Transform transform);

// The tile that holds a spot. What is further than any map reaches is brought nearer.
Point spot_tile(Spot spot);

typedef struct {
    Point first;
    int count; // eastwards
} TileRun;

typedef struct {
    Point tile; // the one in which the shape lies; a shape on a border lies in both
    Direction side;
} TileSide;

typedef struct EdgeStretch EdgeStretch;

// What one shape covers. Zero it, set `error`, and use it again and again.
typedef struct {
    ARRAY(TileRun) runs; // a tile may come twice
    ARRAY(TileSide) sides;
    bool is_post;
    TileSide post;                // its side is a corner
    ARRAY(EdgeStretch) stretches; // scratch
    uint64_t work;                // of all uses; it is limited, as shapes may overlap without end
    Error *error;
} Cover;

// The transform takes the outline to tiles, where tile x,y has its centre at x + 0.5, y + 0.5. Only
// what is inside `clip` is listed. A point covers nothing.
bool cover_find(Cover *cover, Outline outline, Transform transform, double reach, Box clip);
void cover_free(Cover *cover);
