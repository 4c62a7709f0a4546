// The second half of painting: puts doors, keys, links and ends on the finished ground.
//
// Pieces that share a tile are all kept, as a chain of kinds. None but a warp or a portal, which no
// walker can walk through, takes the place of a wall. The others are used from beside it.
#pragma once

#include "read/editors/paint/ground.h"

bool pieces_place(Painter *painter);

// Adds the tiles of a map of this size that a piece takes: the one that it stands on, or as an area
// all on which the walker would touch it. What is up to a tile off the map counts on the edge, and
// what is further gives none.
bool piece_find_tiles(const Project *project, Piece piece, bool as_area, Cover *cover,
                      Points *tiles);
