// What a user can choose about a picture.
#pragma once

#include "map/direction.h"

// CAPTION_AUTO gives one unless a scale is chosen or the map is itself a picture.
typedef enum { CAPTION_AUTO, CAPTION_ON, CAPTION_OFF } CaptionChoice;

typedef struct {
    int scale; // pixels a tile, or 0 to suit the map
    CaptionChoice caption;
    Point walker; // its size in tiles; a side of 0 stands for 1
} PictureOptions;
