// What a painted map shows to be wrong or doubtful about its reading.
#pragma once

#include "read/editors/paint/ground.h"

// Refuses a map with IntGrid values that have no meaning, or in which no wall or nothing at all was
// recognised, and offers entries that would fix that. In a game, which may have a title screen, the
// last two are left in the exits, to be said if they hold for every map.
bool doubts_check_ground(const Painter *painter);

// Notes what is scenery, and ends that are cut off from each other only by the grid.
bool doubts_note_all(const Painter *painter);
