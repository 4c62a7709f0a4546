// Pictures as maps: a tile for each pixel, or for each square segment of them.
#pragma once

#include "read/draft/reading.h"

bool png_map_test(Span bytes);
bool png_map_read(Reading *reading);
