// The middle layer: what is built into the map and lies under the routes. That is thin walls, door
// leaves, one-way arrows, and a dotted line along each link.
#pragma once

#include "write/png/scene.h"

void fixtures_draw(Picture *picture);
