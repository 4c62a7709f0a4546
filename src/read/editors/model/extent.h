// Cuts an infinite map to what is drawn: the cells that hold a tile, and the objects.
#pragma once

#include "read/editors/model/project.h"

// Sizes the project's one level and map, and sets `first_tile`.
bool extent_fit(Project *project, Error *error);
