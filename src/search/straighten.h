// Among equally cheap routes, one with few turns.
#pragma once

#include "map/move_table.h"

// Reorders the steps from `first` on, which begin at `start`, so that they turn less. Their cost
// stays the same. So does every USE, and every step onto a tile or edge that is not floor.
void straighten_path(const MoveTable *table, Tile start, Path *path, size_t first);
