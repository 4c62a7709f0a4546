// What explains a picture: a ruler to the right of the map and below it, then the map's name, the
// verdict, a heat map's scale and the key to the symbols. Without a caption only the scale is
// drawn.
#pragma once

#include "write/png/scene.h"

// The size of the map with its rulers. The width is final, and caption_draw() adds to the height.
Point caption_first_size(const Picture *picture);
void caption_draw(Picture *picture);
