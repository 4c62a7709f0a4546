// Works out what the symbols without a meaning are, from the part that they play in the map: what
// encloses it is the wall, what joins its ends is the floor, and two that stand alone are the ends.
// What the structure does not show is left to the map's owner.
#pragma once

#include "read/draft/census.h"

// The guess for what only the owner knows.
#define OWNER_KNOWS "?"

// Gives a guess to each item of a sorted census that has no meaning, after taking away the built-in
// meanings that the structure contradicts. `settled` says that there is no other way to read the
// map. Fails only when memory is out.
bool guess_symbols(Census *census, const Map *map, bool *settled);
