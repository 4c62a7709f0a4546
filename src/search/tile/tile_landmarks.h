// Landmarks with a row for every tile, for maps that jump search cannot take.
#pragma once

#include "search/tile/tile_search.h"

bool tile_landmarks_init(Landmarks *landmarks, SearchGrid grid);
