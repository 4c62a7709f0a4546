// A map as text, the way it was drawn, with marks over some of its tiles.
#pragma once

#include "map/map.h"
#include "map/source.h"

typedef enum {
    INK_PLAIN,
    INK_WALL,
    INK_ROUGH,
    INK_DOOR,
    INK_LOCK,
    INK_KEY,
    INK_START,
    INK_GOAL,
    INK_ROUTE,
    INK_RETRACED,
    INK_BEYOND,
} Ink;

typedef struct {
    uint16_t symbol; // a code point one column wide, or 0 to leave what was drawn
    uint8_t ink;
} Mark;

typedef struct {
    const Map *map;
    const Drawing *drawing;
    Mark *tiles;
    Mark *east_gaps; // the edges of a thin-wall drawing; else NULL
    Mark *south_gaps;
} Sketch;

// The map's own starts and goals are marked already. Failure is recorded in `out`.
bool sketch_init(Sketch *sketch, const Map *map, const MapSource *source, Buffer *out);

// Writes the sketch and frees it.
void sketch_finish(Sketch *sketch, bool colour, Buffer *out);

// The first of the ASCII `choices` that the map's drawing doesn't use, or else the last.
Mark sketch_unused_mark(const Sketch *sketch, const char *choices, Ink ink);

// Puts an S or a G, unless the drawing has its own symbol for that end there.
void sketch_mark_end(Sketch *sketch, Point at, Ink ink);

// Marks the gap that a straight step crosses, if the drawing has gaps.
void sketch_mark_gap(Sketch *sketch, Tile from, Direction step, Mark mark);

static inline Mark *sketch_at(const Sketch *sketch, Point at)
{
    return &sketch->tiles[map_tile(sketch->map, at)];
}
