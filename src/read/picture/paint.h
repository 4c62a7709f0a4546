// One pass over a picture's pixels, which paints the map and keeps what a review needs.
#pragma once

#include "read/picture/advice.h"

typedef struct {
    Reading *reading;
    Span bytes;
    Decoder decoder;
    Colours colours;
    size_t cell;
    TileSpec **segments; // the winner so far in each; NULL when a segment is one pixel
    PointSet walls;      // of pixels, if there are segments
    PointSet starts;     // of pixels
    PointSet goals;
    PointSet hued[NO_HUE]; // of tiles
    size_t unknown_pixels;
    Sample sample;
} Painting;

// Forgets any earlier pass. With `advice`, the colours are counted as well. No markers are placed.
bool painting_run(Painting *painting, Scheme scheme, Advice *advice);

// Leaves it ready for another pass.
void painting_clear(Painting *painting);
