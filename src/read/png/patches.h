// Patches of touching pixels: each is one marker, or too large to be what its hue says.
//
// A patch of terrain can have millions of pixels, so they are kept a bit each and flooded with an
// early stop, where map/clusters would list and search them all.
#pragma once

#include "base/bits.h"
#include "read/png/colours.h"

// A set of points, which takes no memory while it is empty.
typedef struct {
    size_t width;
    size_t height;
    Word *bits;
} PointSet;

bool point_set_add(PointSet *set, size_t x, size_t y);

// Both empty the set.

// Adds a marker for each patch of a set of pixels, on a tile that is not a wall.
bool patches_place_markers(Reading *reading, PointSet *pixels, Marker marker);

typedef enum {
    PATCH_SMALL,
    PATCH_LARGE,     // too large to take for a marker, a door or a key without being told
    PATCH_SPRAWLING, // surely terrain or a wall
} PatchSize;

// The size of the first patch in a set of tiles that is not small, if there is one.
bool patches_find_large(PointSet *tiles, PatchSize *size);
