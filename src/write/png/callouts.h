// A ring round each place that a finding names, and its label.
#pragma once

#include "write/png/scene.h"

void callouts_draw(Picture *picture);
