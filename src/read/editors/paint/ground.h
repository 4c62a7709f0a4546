// The first half of painting one map of a project: its floor and its walls.
//
// Layers are painted from the bottom up, and then objects. A wall covers whatever is below it, and
// only floor and doors uncover one. Every other thing is only listed, as a piece that
// read/editors/paint/pieces puts on the finished ground. What lies between levels is wall.
#pragma once

#include "read/editors/paint/painter.h"

// Free the painter even after a failure.
bool ground_paint(Painter *painter);

// Ground that is painted only to learn from, and leaves the legend's reading as it was.
typedef struct {
    Painter painter; // set as for ground_paint(), but for its reading
    Reading reading;
    Map map;
    MapSource source;
} Sketch;

bool sketch_paint(Sketch *sketch);
void sketch_free(Sketch *sketch);
