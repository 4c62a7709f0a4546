// The bar below a heat map that says which shade is which cost.
#pragma once

#include "write/png/scene.h"

enum { SHADES = 160 };

void heat_bar_draw(Picture *picture, const Colour *shades, double greatest);
