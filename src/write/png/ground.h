// The ground: terrain and walls, or the picture that the map was read from.
#pragma once

#include "write/png/scene.h"

// Fills in behind everything that is drawn already.
void ground_draw(Picture *picture);
