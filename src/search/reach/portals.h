// The second half of regions_build(): what joins the regions, and what lies in them.
#pragma once

#include "search/reach/regions.h"

// The regions are numbered, and `apart` is the whole set of plain tiles that are regions.
bool portals_find(Regions *regions, const MoveTable *table, const Tiles *apart);
