// The findings of a game: portals that are broken or that nobody gets to, maps that nobody enters,
// and portals with no way back.
#pragma once

#include "audit/level.h"

// Call it after the other checks, once the level's access is known. It also drops what they have
// said of things out of reach in a map that is out of reach as a whole.
bool game_check(Level *level);
