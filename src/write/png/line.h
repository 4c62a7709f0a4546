// Lines over the map: routes, trails, and the way into a trap.
#pragma once

#include "write/png/scene.h"

typedef struct {
    Colour colour;
    bool dashed;
    bool thin;
    bool lanes;   // where it doubles back, the way back runs beside the way there
    double shift; // tiles to the right of the tiles' centres
} LineStyle;

// The steps of a path from `first`, which starts at `from`, up to `last`.
typedef struct {
    Point from;
    size_t first;
    size_t last;
} PathPart;

void line_draw_steps(Picture *picture, const Path *path, PathPart part, LineStyle style);

// Straight lines from each point to the next.
void line_draw_through(Picture *picture, const Points *points, LineStyle style);
