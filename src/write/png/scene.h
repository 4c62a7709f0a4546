// A picture while it is being drawn: the state that the parts of the picture writer share.
//
// Thin walls and doors are drawn first, and lines as they come. What must be in front of the lines
// waits as a marker on its tile. The ground goes in last, behind it all, when its tints are known.
#pragma once

#include "base/bits.h"
#include "map/rules.h"
#include "map/source.h"
#include "write/png/canvas.h"

// With fewer pixels a tile than this, a tile is one flat colour.
enum { DETAILED_SCALE = 8 };

typedef enum {
    MARKER_START = 1 << 0,
    MARKER_GOAL = 1 << 1,
    MARKER_STOP = 1 << 2,
    MARKER_SPOT = 1 << 3, // the closest tile, or where a chase ended
    MARKER_VIA = 1 << 4,
    MARKER_USED = 1 << 5, // a key that was picked up, or a lock that was opened
    MARKER_EAST_OPENED = 1 << 6,
    MARKER_SOUTH_OPENED = 1 << 7,
} Marker;

typedef struct {
    Point at;
    const char *label; // may be NULL
} Callout;

// The moves out of a tile that the line in hand makes, and those of them drawn so far.
typedef struct {
    Moves walked;
    Moves drawn;
} LaneUse;

typedef struct Picture {
    const Map *map;
    const Backdrop *backdrop;
    int scale;
    Canvas canvas;
    double least_symbol; // pixels across, so that a symbol shows in a big picture that is shrunk
    bool failed;

    uint8_t *markers; // by Tile
    Colour *tints;    // by Tile, each with its opacity; NULL until there is one
    LaneUse *lanes;   // by Tile; NULL where tiles are too small for lanes
    ARRAY(Callout) callouts;
    uint64_t route_count;
    bool has_lines;
    size_t end_count;
    uint8_t key_numbers[MAX_NAMES]; // from 1, in the order of pickup; 0 until given
    uint8_t keys_numbered;
} Picture;

static inline Vector scene_centre(const Picture *picture, Point point)
{
    return (Vector){(point.x + 0.5) * picture->scale, (point.y + 0.5) * picture->scale};
}

static inline double scene_symbol_size(const Picture *picture)
{
    return MAX(picture->scale, picture->least_symbol);
}

static inline Colour scene_key_colour(const Map *map, Name key)
{
    return key_colour(map_name(map, key), key - 1);
}

void scene_mark(Picture *picture, Point point, Marker marker);
unsigned scene_key_number(Picture *picture, Name key);

// `opacity` is out of 255.
void scene_tint(Picture *picture, Tile tile, Colour colour, uint32_t opacity);
