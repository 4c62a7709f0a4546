// Follows the portals of a game's maps to the tiles on which they land, or finds why they cannot.
#pragma once

#include "game/names.h"
#include "map/map.h"
#include "read/draft/exits.h"

// The caller sets the first five fields, and zeroes the rest.
typedef struct {
    Atlas *atlas;
    const MapNames *names;
    const Map *maps; // by part, as are the exits
    const Exits *exits;
    bool is_alone; // a portal to a map that is not there is floor, and not broken

    size_t left_as_floor; // portals
    Tiles *landings;      // by part, as pack_paint() takes them
    Tiles landed_on;      // the set of packed tiles of all things that portals land on
} Crossings;

// The maps have been read and laid out. It also lists the portals in the atlas. Free the crossings
// even after a failure.
bool portals_follow(Crossings *crossings, const Map *packed, Error *error);
void crossings_free(Crossings *crossings);
