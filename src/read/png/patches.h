// Patches of touching pixels: each is one marker, or too large to be what its hue says.
#pragma once

#include "base/bits.h"
#include "read/png/colours.h"

// A set of points, which takes no memory while it is empty.
typedef struct {
    size_t width;
    size_t height;
    Word *bits;
} PointSet;

bool layer_add(PointSet *layer, size_t x, size_t y);

// Both empty the layer.

// Adds a marker for each patch of a layer of pixels, on a tile that is not a wall.
bool place_markers(Reading *reading, PointSet *pixels, Marker marker);

// Fails if a patch in a layer of tiles must be terrain. `colours` are those of its pixels.
bool refuse_large_patches(Reading *reading, PointSet *tiles, Hue hue, SymbolCounts *colours);
