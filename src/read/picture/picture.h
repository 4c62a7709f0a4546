// Pictures as maps: a tile for each pixel, or for each square segment of them.
//
// A picture is painted as most are meant: dark is wall and the built-in hues count. Then what it
// turned out to hold is reviewed, and it is accepted, painted again another way, or refused.
#pragma once

#include "read/draft/reading.h"

// "png", "jpeg", "pnm" or "ros"; NULL if the bytes are none of those.
const char *picture_detect(Span bytes);
bool picture_read(Reading *reading);
