// A picture while it is being drawn: the state that the parts of the picture writer share.
//
// Lines are drawn as they come. All else waits for the end: markers, tints and callouts are only
// noted, and so is what the caption will say. The layers are the ground, the fixtures and the
// front.
#pragma once

#include "base/bits.h"
#include "map/route.h"
#include "map/source.h"
#include "write/png/name_styles.h"
#include "write/raster/icons.h"

// With fewer pixels a tile than this, a tile is one flat colour.
enum { DETAILED_SCALE = 8, TINT_COUNT = 256 };

typedef enum {
    MARKER_START = 1 << 0,
    MARKER_GOAL = 1 << 1,
    MARKER_STOP = 1 << 2,
    MARKER_SPOT = 1 << 3, // the closest tile, or where a chase ended
    MARKER_VIA = 1 << 4,
    MARKER_USED = 1 << 5, // a key picked up, a door passed, a switch flipped or a link taken
    MARKER_EAST_USED = 1 << 6,
    MARKER_SOUTH_USED = 1 << 7,
} TileMarker;

typedef struct {
    Point at;
    Colour colour;
    const char *label; // a constant, or NULL
} Callout;

// The moves out of a tile that the line in hand makes, and those of them drawn so far.
typedef struct {
    Moves walked;
    Moves drawn;
} LaneUse;

typedef enum {
    SAMPLE_ICONS,
    SAMPLE_LINE,
    SAMPLE_DASHES,
    SAMPLE_DOTS,
    SAMPLE_TILE,
    SAMPLE_DOOR,
    SAMPLE_RING
} SampleKind;

// One entry in the caption's key to the symbols.
typedef struct {
    SampleKind kind;
    Colour colour;
    Icon icons[2];
    char text[4 * MAX_NAME_BYTES];
    bool tabulated; // one of many, which are set in columns
} Sample;
typedef ARRAY(Sample) Samples;

typedef struct {
    bool wanted;
    Buffer title;     // escaped, as is `details`
    char verdict[48]; // a word or two, on a background of `colour`
    Colour colour;
    Buffer details; // a line for each paragraph
    Samples samples;
    size_t shade_count; // of a heat map, whose tints from 1 on stand for the costs up to `greatest`
    double greatest;
} Caption;

typedef struct {
    Vector centre;
    Vector half_size;
} Rectangle;

typedef struct Picture {
    const Map *map;
    const Backdrop *backdrop;
    int scale;
    Point size;          // of the map, in pixels
    double least_symbol; // pixels across, so that a symbol shows in a big picture that is shrunk
    Canvas front;
    Canvas fixtures;
    Caption caption;
    bool failed;

    Interner marked_tiles;
    ARRAY(uint8_t) markers; // of each marked tile
    unsigned all_markers;
    uint8_t *tints;                  // by Tile, 0 for none; NULL until there is one
    Colour tint_colours[TINT_COUNT]; // each with its opacity
    LaneUse *lanes;                  // by Tile; NULL where tiles are too small for lanes
    ARRAY(Callout) callouts;
    uint64_t results[STATUS_COUNT];
    bool has_lines;

    // From when the picture is finished.
    NameStyles names;
    Tiles fixture_tiles;
    ARRAY(Rectangle) icon_places;
} Picture;

static inline Vector scene_centre(const Picture *picture, Point point)
{
    return (Vector){(point.x + 0.5) * picture->scale, (point.y + 0.5) * picture->scale};
}

static inline double scene_symbol_size(const Picture *picture)
{
    return MAX(picture->scale, picture->least_symbol);
}

// Of a door, a key or the like.
static inline Colour scene_kind_colour(const Picture *picture, const Kind *kind)
{
    return kind->name              ? picture->names.by_name[kind->name].colour
           : kind->feature == DOOR ? WOOD
                                   : MIST;
}

void scene_mark(Picture *picture, Point point, TileMarker marker);
unsigned scene_markers_at(const Picture *picture, Tile tile);

// The `tints`, made on the first call. NULL when memory is out.
uint8_t *scene_tints(Picture *picture);

// Adds an entry to the caption's key, unless it has one with the same text.
void scene_explain(Picture *picture, Sample sample);

// Replaces the caption's verdict, and drops its details.
void scene_set_verdict(Picture *picture, const char *verdict, Colour colour);

// Adds a paragraph to the details and frees `text`.
void scene_add_detail(Picture *picture, Buffer *text);
