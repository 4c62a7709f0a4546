// The second half of painting: puts doors, keys, links and ends on the finished ground.
//
// Pieces that share a tile are all kept, as a chain of kinds. None but a warp or a portal, which no
// walker can walk through, takes the place of a wall. The others are used from beside it.
#pragma once

#include "read/editors/paint/ground.h"

bool pieces_place(Painter *painter);
