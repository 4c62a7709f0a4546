// A picture while it is being made: the state that the parts of the picture writer share.
//
// What is added to a picture is only noted, by tile: lines, markers, tints, callouts and what the
// caption will say. Encoding lays out a panel for each map that is shown, and draws the layers: the
// ground, the fixtures and the front. So one scene can give a picture of each map of a game.
#pragma once

#include "map/atlas.h"
#include "map/route.h"
#include "write/png/name_styles.h"
#include "write/png/picture_options.h"
#include "write/raster/icons.h"

// With fewer pixels a tile than this, a tile is one flat colour.
enum { DETAILED_SCALE = 8, TINT_COUNT = 256, WALKER_TINT = TINT_COUNT - 1 };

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
    char label[8];  // of the first icon, if that has none of its own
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

typedef struct {
    Colour colour;
    bool dashed;
    bool thin;
    bool faint;   // a jump that nobody made: under the routes, and with no rim
    bool lanes;   // where it doubles back, the way back runs beside the way there
    double shift; // tiles to the right of the tiles' centres
} LineStyle;

typedef struct {
    enum { LINE_STEPS, LINE_JUMP, LINE_DOT } shape;
    LineStyle style;
    Point from;
    Point to;
    Path steps;      // with no USE among them
    Points smoothed; // its corners, if it is to be drawn at any angle
} Line;

// Where one map stands in the picture.
typedef struct {
    const MapPart *part; // NULL for a lone map
    Box tiles;
    Point corner; // in tiles, from that of the picture
} Panel;

typedef struct Picture {
    const Map *map;
    const Backdrop *backdrop;
    PictureOptions options;
    Caption caption;
    bool failed;

    Interner marked_tiles;
    ARRAY(uint8_t) markers;          // of each marked tile
    uint8_t *tints;                  // by Tile, 0 for none; NULL until there is one
    Colour tint_colours[TINT_COUNT]; // each with its opacity
    ARRAY(Line) lines;
    ARRAY(Callout) findings;
    uint64_t results[STATUS_COUNT];

    // From the first encoding on.
    NameStyles names;
    Tiles fixture_tiles;
    LaneUse *lanes; // by Tile; NULL until tiles are large enough for lanes

    // Of the encoding in hand.
    ARRAY(Panel) panels;
    uint32_t *panel_numbers; // by part of the game, from 1; 0 for one that is not shown
    int scale;
    Point size;          // of the panels together, in pixels
    double least_symbol; // pixels across, so that a symbol shows in a big picture that is shrunk
    double name_height;  // of the name above each map of a game
    Canvas front;
    Canvas fixtures;
    ARRAY(Callout) callouts; // the findings that are shown
    ARRAY(Rectangle) icon_places;
} Picture;

// NULL if the tile is not shown.
static inline const Panel *scene_panel(const Picture *picture, Point point)
{
    const Atlas *atlas = picture->map->atlas;
    if (!atlas_is_game(atlas))
        return picture->panels.items;
    const MapPart *part = atlas_part_at(atlas, point);
    uint32_t number = part ? picture->panel_numbers[part - atlas->parts.items] : 0;
    return number ? &picture->panels.items[number - 1] : NULL;
}

static inline Vector panel_centre(const Picture *picture, const Panel *panel, Point point)
{
    return (Vector){(point.x - panel->tiles.low.x + panel->corner.x + 0.5) * picture->scale,
                    (point.y - panel->tiles.low.y + panel->corner.y + 0.5) * picture->scale};
}

// Of a tile that is shown.
static inline Vector scene_centre(const Picture *picture, Point point)
{
    return panel_centre(picture, scene_panel(picture, point), point);
}

static inline double scene_symbol_size(const Picture *picture)
{
    return MAX(picture->scale, picture->least_symbol);
}

// Of a door, a key or the like.
static inline Colour scene_kind_colour(const Picture *picture, const Kind *kind)
{
    return kind->name                ? picture->names.by_name[kind->name].colour
           : kind->feature == PORTAL ? (kind->arrival ? PORTAL_BLUE : ALARM)
           : kind->feature == DOOR   ? WOOD
                                     : MIST;
}

// The tile at a pixel; 0, which is a wall, if none is there.
Tile scene_tile_at(const Picture *picture, Vector place);

void scene_mark(Picture *picture, Point point, TileMarker marker);
Point scene_marked_point(const Picture *picture, size_t number);
unsigned scene_markers_at(const Picture *picture, Tile tile);

// The `tints`, made on the first call. NULL when memory is out.
uint8_t *scene_tints(Picture *picture);

// Adds an entry to the caption's key, unless it has one with the same text.
void scene_explain(Picture *picture, Sample sample);

// Replaces the caption's verdict, and drops its details.
void scene_set_verdict(Picture *picture, const char *verdict, Colour colour);

// Adds a paragraph to the details and frees `text`.
void scene_add_detail(Picture *picture, Buffer *text);

// line.c: routes, trails, the ways that prove a finding, and jumps along links

// The steps of a path from `first`, which starts at `from`, up to `last`.
typedef struct {
    Point from;
    size_t first;
    size_t last;
    const Route *route; // if it is that of a route, which knows its links and its waypoints
    const Map *walked;  // else, if it has USE, the placements of its walker
} PathPart;

// Returns where it ends. USE becomes a jump.
Point line_add_steps(Picture *picture, const Path *path, PathPart part, LineStyle style);

// Takes over its memory.
void line_add(Picture *picture, Line line);
void lines_draw(Picture *picture);

// A dotted arc, the same whichever end it starts from, if both are shown.
void line_draw_jump(Picture *picture, Point from, Point to, LineStyle style);

// panels.c: which maps are shown, where, and how large

// Fills in all that belongs to an encoding but its canvases. Fails if it is past the limits.
bool panels_lay_out(Picture *picture, const MapPart *only, Error *error);
void panels_draw_names(Picture *picture);

// ground.c: terrain and walls, or the picture that the map was read from, with the tints. It is
// worked out a row of pixels at a time, and never stored. Making it adds its shades to the key.
typedef struct Ground Ground;
Ground *ground_new(Picture *picture);

// Rows are asked for in order, from 0. Free the ground with free().
void ground_draw_row(Ground *ground, int y, Colour *row);

// fixtures.c: what lies under the routes. That is thin walls, door leaves, one-way arrows, the area
// of each thing that covers several tiles, and a dotted line along each link.
void fixtures_draw(Picture *picture);

// symbols.c: the icons in front of the routes, which also go in the key. They stay large enough to
// see on a map of any size, unless there are so many that they would hide it.
void symbols_draw(Picture *picture);

// However symbols crowd each other, the middle of an end's own tile keeps its colour. Call it last.
void symbols_draw_end_centres(Picture *picture);

// callouts.c: a ring round each place that a finding names, and a label with a line to it. Labels
// keep off each other, and where they can off the rings and the icons, so draw those first.
void callouts_draw(Picture *picture);

// caption.c: rulers, the title, the verdict, a heat map's scale and the key. Without a caption only
// the scale is drawn. The first size has the final width, and drawing adds to the height.
Point caption_first_size(const Picture *picture);
void caption_draw(Picture *picture);
