// Keeps regions true across a change to the map that splits none and joins none, which is most.
#pragma once

#include "search/reach/regions.h"

// Follows a change to floor and walls, once the table has followed it. The work is in proportion to
// the box. `repaired` is false if that does not settle it; then the regions can only be freed.
bool regions_repair(Regions *regions, const MoveTable *table, Box changed, bool *repaired);
