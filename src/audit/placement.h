// Doors, keys and goals that are out of place: out of reach, without a partner, or of no use.
#pragma once

#include "audit/level.h"

// The level's access has been marked from every start.
bool placement_check(Level *level);
