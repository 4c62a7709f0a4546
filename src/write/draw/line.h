// Lines over the map: routes, trails, and the way into a trap.
#pragma once

#include "write/draw/scene.h"

typedef struct {
    Colour colour;
    bool dashed;
    bool thin;
    bool lanes;   // keep to the right, so that a way back runs beside the way there
    double shift; // or else keep this many tiles to the right
} LineStyle;

// Steps `first` up to `last` of a path; `from` is where step `first` starts.
void draw_steps(Picture *picture, Point from, const Path *path, size_t first, size_t last,
                LineStyle style);

// Straight lines from each point to the next.
void draw_through(Picture *picture, const Points *points, LineStyle style);

// Whether the path comes to a tile twice.
bool path_revisits(Picture *picture, Point from, const Path *path);
