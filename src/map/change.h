// Changes to a map that is in use: tiles and edges get new meanings, and a reset undoes them all.
//
// The first change copies the map. After that a change or a reset costs only what it touches, and
// memory does not grow with their number. A link or a warp that has no partner for now leads
// nowhere.
#pragma once

#include "base/bits.h"
#include "map/map.h"

typedef enum { CHANGE_TILES, CHANGE_EDGE, CHANGE_RESET } ChangeType;

typedef struct {
    ChangeType type;
    Box box;        // one tile for an edge; it may be off the map
    Span map;       // that the box is in, if the line that asks for the change names one
    Direction side; // of an edge
    Kind kind;      // but for its name, which the map may not know yet
    char name[MAX_NAME_BYTES + 1];
} MapChange;

// Hears of each part of a change as soon as it is made. False if memory is out.
typedef bool MapListener(void *context, MapDelta delta);

// The caller sets the first three fields and zeroes the rest.
typedef struct {
    Map *map;
    MapListener *listener;
    void *context;

    Map original;
    Word *changed;                 // by Tile: it or an edge of it was set; NULL before any change
    ARRAY(uint32_t) changed_words; // the words of `changed` that are not 0
    bool has_leftovers;            // something was painted over since the last compaction
    int kinds_in_use;              // at that time
} MapEditor;

// A bad change is refused with an Error, and changes nothing.
bool map_editor_apply(MapEditor *editor, const MapChange *change, Error *error);
void map_editor_free(MapEditor *editor);

// Gives a note if the change has just made a link or a warp that leads nowhere yet.
void map_change_note(const Map *map, const MapChange *change, Place place, Notes *notes);

// The kinds and names of what was painted over stay in the map, where they take memory and may keep
// a faster engine from being chosen. This says whether they have become too many to go on.
bool map_editor_must_compact(const MapEditor *editor);

// Drops them if they do either harm, and sets `compacted`. Then the listener hears nothing, and all
// that was worked out from the map must be made again. The original's names keep their numbers.
bool map_editor_compact(MapEditor *editor, bool *compacted);

// Changes to a map that follows another, summed up in one delta.
typedef struct {
    Map *map;
    bool is_empty;
    MapDelta delta;
} MapEdit;
MapEdit map_edit_of(Map *map);

// Gives a tile, and the edges that it owns, what they have in a map of the same shape. With `seals`
// the tile is also closed, as by map_seal().
bool map_edit_copy(MapEdit *edit, const Map *from, Tile tile, bool seals);

// Whether a change of tiles paints this one.
static inline bool map_change_covers(const MapChange *change, Point at)
{
    return change->type == CHANGE_TILES && at.x >= change->box.low.x &&
           at.x <= change->box.high.x && at.y >= change->box.low.y && at.y <= change->box.high.y;
}
