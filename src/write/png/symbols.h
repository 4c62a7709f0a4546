// The icons in front of the routes: keys, locks, switches, gates, links, stops, starts and goals.
//
// They stay large enough to see on a map of any size, unless there are so many that they would hide
// it.
#pragma once

#include "write/png/scene.h"

// Also adds each kind of icon to the caption's key.
void symbols_draw(Picture *picture);

// However symbols crowd each other, the middle of an end's own tile keeps its colour. Call it last.
void symbols_draw_end_centres(Picture *picture);
