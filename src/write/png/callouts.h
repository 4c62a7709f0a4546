// A ring round each place that a finding names, and a label with a line to it.
#pragma once

#include "write/png/scene.h"

// Labels keep off each other, and where they can off the rings and the icons, so draw those first.
void callouts_draw(Picture *picture);
