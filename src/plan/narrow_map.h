// Keeps routes a distance from walls, by giving the searches a map in which the tiles within that
// radius of a wall are walls too. Doors stay, and so do the tiles within the radius of a route's
// ends.
//
// Routes whose ends are clear of walls all use one shared view. Any other uses its caller's own
// view, in which only the tiles around its ends are opened, and closed again for the next.
#pragma once

#include "base/bits.h"
#include "map/map.h"

typedef ARRAY(Box) Boxes;

typedef struct NarrowView {
    Map map;                 // its tiles are its own, and all else is the original's
    struct Planner *planner; // for the caller to keep one here, and to free
    const void *owner;
    bool failed; // it or its planner ran out of memory halfway, so it is not used again
    struct NarrowView *next;
    Boxes opened;
    Word *ends; // scratch, all clear between calls
} NarrowView;

// Hears of each change to a view. False if memory is out.
typedef bool NarrowListener(NarrowView *view, MapDelta delta);

typedef struct NarrowMap {
    const Map *original;
    NarrowListener *listener;
    double radius;
    NarrowView shared;
    NarrowView *_Atomic views; // the callers' own, and last the shared one
} NarrowMap;

// The map has no thin walls. NULL when memory is out.
NarrowMap *narrow_map_new(const Map *map, double radius, NarrowListener *listener);
void narrow_map_free(NarrowMap *narrow);

// Follows a change to the original, in time that depends only on its box and the radius.
bool narrow_map_update(NarrowMap *narrow, MapDelta delta);

// The view for a route with these ends, good until `owner` asks again. Different owners may ask at
// the same time. NULL when memory is out.
NarrowView *narrow_map_view(NarrowMap *narrow, const void *owner, const Points *ends);
