// What a map's reader leaves for joining it to others: its portals, which name maps that it has not
// seen, and the means to find the places that their portals name in it.
//
// The reader paints a portal as a PORTAL with no destination, whose Kind.object is its number here.
#pragma once

#include "base/error.h"
#include "base/interner.h"
#include "map/direction.h"

// The two sides of `portal MAP at PLACE`, with every {word} filled in.
typedef struct {
    char *map;
    char *place;
    Point at;       // a tile that it covers, or would if nothing lay over it
    bool is_object; // else each patch of touching tiles is a portal of its own
    uint32_t under; // the number of another that has some of its tiles, or 0
} Exit;

// Finds things in an editor's map, after the reading.
typedef struct {
    // Gives every tile that the first thing so selected marks as a start or would land a walker on,
    // the one to land on first. If nothing is selected, it gives no tile, and may set `nearest` to
    // a name that would have been. `level` is NULL for the whole map. A selector that is badly
    // formed is an Error.
    bool (*find)(void *context, const char *selector, const char *level, Points *tiles,
                 const char **nearest, Error *error);
    void (*free)(void *context);
    void *context;
} ThingFinder;

typedef struct {
    double x;
    double y;
} Scale;

// A zeroed Exits is an empty one.
typedef struct {
    // From the caller.
    const char *map_name; // for {map}
    bool is_joined;       // links may end in other maps, and made-up names must differ from theirs

    // If it is joined: whether a text is the name of one of the game's maps.
    bool (*names_a_map)(const void *names, Span text);
    const void *names;

    ARRAY(Exit) list;
    Interner patches; // the destinations of those that are not objects
    ARRAY(uint32_t) patch_numbers;

    Interner symbols;   // of text, tables and pictures: each that stands in the map,
    Points first_seen;  // and where it first does
    ThingFinder finder; // zeroed unless the map is an editor's

    Points opened_walls; // that portals lie on; they close again if their portal is left out

    // An editor's map in which no wall was recognised says why, in case that is so of all.
    bool has_wall;
    Buffer doubt;

    // X,Y in the editor is tile (X,Y - first_tile) * editor_tile here. Zeroed scales stand for 1.
    Point first_tile;
    Scale editor_tile;
    Scale tile_pixels; // the size of one of the editor's tiles

    // Its starts are only things called spawn, which any other start overrules.
    bool starts_at_spawn;
} Exits;

// Copies the texts. `number` counts from 1.
bool exits_add(Exits *exits, Span map, Span place, Point at, bool is_object, uint32_t *number);

// A colour's digits may be in either case.
bool exits_add_symbol(Exits *exits, Span symbol, Point first_seen);
bool exits_find_symbol(const Exits *exits, Span symbol, Point *first_seen);

// Forgets all but what came from the caller.
void exits_clear(Exits *exits);
