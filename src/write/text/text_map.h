// A map as text, the way it was drawn, with marks over some of its tiles.
#pragma once

#include "base/bits.h"
#include "map/atlas.h"
#include "map/map.h"

typedef enum {
    HIGHLIGHT_PLAIN,
    HIGHLIGHT_WALL,
    HIGHLIGHT_ROUGH,
    HIGHLIGHT_DOOR,
    HIGHLIGHT_LOCK,
    HIGHLIGHT_KEY,
    HIGHLIGHT_LINK,
    HIGHLIGHT_START,
    HIGHLIGHT_GOAL,
    HIGHLIGHT_ROUTE,
    HIGHLIGHT_RETRACED,
    HIGHLIGHT_BEYOND,
} Highlight;

typedef struct {
    uint16_t symbol; // a code point one column wide, or 0 to leave what was drawn
    uint8_t highlight;
    bool fills; // every column of its tile or gap, not only the middle one
} Mark;

typedef struct {
    const Map *map;
    const Drawing *drawing; // of a lone map
    bool as_read;
    ARRAY(const MapPart *) shown; // of a game; with none, all are
    bool failed;
    Mark *tiles;
    Mark *east_gaps; // NULL unless the map has edges
    Mark *south_gaps;
} TextMap;

// The map's own starts and goals are marked already. Failure is recorded in `out`.
bool text_map_init(TextMap *view, const Map *map, const MapSource *source, Buffer *out);

// Likewise, but it shows the tiles as they were read, so that a misreading shows. Only a thin-wall
// maze keeps its drawing, since nothing else has room for its edges.
bool text_map_init_as_read(TextMap *view, const Map *map, const MapSource *source, Buffer *out);

// In a game, adds the map that holds this point to those that are written.
void text_map_show(TextMap *view, Point at);

// Writes the map and frees it.
void text_map_finish(TextMap *view, bool colour, Buffer *out);

// Shows the tiles whose bits are set, and their edges, as the map has them now.
void text_map_redraw(TextMap *view, const Word *changed);

// The first of the ASCII `choices` that the map's drawing doesn't use, or else the last.
Mark text_map_unused_mark(const TextMap *view, const char *choices, Highlight highlight);

// Puts an S or a G, unless the drawing has its own symbol for that end there.
void text_map_mark_end(TextMap *view, Point at, Highlight highlight);

// Marks the gap that a straight step crosses, if the drawing has gaps.
void text_map_mark_gap(TextMap *view, Tile from, Direction step, Mark mark);

static inline Mark *text_map_at(const TextMap *view, Point at)
{
    return &view->tiles[map_tile(view->map, at)];
}
