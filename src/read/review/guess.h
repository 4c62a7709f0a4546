// Guesses what symbols and colours mean from the part that they play, as a person would: what fills
// the border is a wall, and two that stand alone are the ends.
//
// The guesses are written into a sorted census. They are only ever offered, in advice and by
// inspect: no map is solved with one. A meaning that the user gave is never guessed away.
#pragma once

#include "read/draft/census.h"

// Each gives what is unknown a meaning, and changes the built-in meanings that then look wrong.
void guess_symbols(Census *census);

// A built-in door or `1` that runs around the border, and so is probably the wall; or NULL.
CensusItem *guess_outer_wall(const Census *census);

// Whether an unknown cell among costs is one that was typed wrong, such as "1 200". It gets no
// guess, since any would hide the mistake.
bool guess_is_garbled(const Census *census, const CensusItem *item);
