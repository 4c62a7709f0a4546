// What stands in front of the routes: keys, padlocks, stops, starts and goals.
//
// Each has its own shape, so that none is told by colour alone.
#pragma once

#include "write/png/scene.h"

void symbols_draw(Picture *picture);
