// Packs the maps of a game into one Map, in rows, with a line of wall between them.
//
// The tallest come first, so a row wastes little and the whole is not much larger than its parts.
// Names are shared: a key in one map opens the locks of that name in all.
#pragma once

#include "map/atlas.h"
#include "map/map.h"

// Gives each part its box, and a zeroed map its grid. There is a Map for each part.
bool pack_lay_out(Map *packed, Atlas *atlas, const Map *maps, Error *error);

// In place of a Tile: this portal is read as floor.
#define PORTAL_IS_FLOOR UINT32_MAX

// Copies the tiles and edges. Each map has its `landings`: where its portals lead, in the order of
// their objects, as Tiles of the packed map or 0.
bool pack_paint(Map *packed, const Atlas *atlas, const Map *maps, const Tiles *landings,
                Error *error);
