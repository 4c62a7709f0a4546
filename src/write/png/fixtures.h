// What is built into the map and lies under the routes: thin walls, door leaves, one-way arrows.
#pragma once

#include "write/png/scene.h"

void fixtures_draw(Picture *picture);
