// Patches of touching pixels: each is one marker, or too large to be what its hue says.
//
// A patch of terrain can have millions of pixels, so they are kept a bit each and flooded with an
// early stop, where map/clusters would list and search them all.
#pragma once

#include "base/bits.h"
#include "read/draft/reading.h"

// A set of points, which takes no memory while it is empty.
typedef struct {
    size_t width;
    size_t height;
    Word *bits;
} PointSet;

bool point_set_add(PointSet *set, size_t x, size_t y);

// Adds a marker for each patch of at least so many `pixels`, and empties that set. A marker whose
// tile is a wall moves to the first free tile that it can get to without crossing the pixels of
// `walls`.
bool patches_place_markers(Reading *reading, PointSet *pixels, size_t least, PointSet *walls,
                           Marker marker);

// Beside a patch, one so many times smaller is a speck.
enum { SPECK_SHARE = 8 };

typedef struct {
    size_t largest;
    size_t count;   // up to the first that is large
    bool has_large; // too large to take for a marker, a door or a key without being told
    bool is_dot;    // there is just one but for specks, and it is shaped like a marker
} Patches;

// Empties the set.
bool patches_measure(PointSet *tiles, Patches *patches);
