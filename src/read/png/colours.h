// What a pixel means: what a legend says of its colour, or else what its grey or its hue does.
#pragma once

#include "read/draft/reading.h"
#include "read/png/decoder.h"
#include "read/png/nearest.h"

// In their order around the colour wheel, 60 degrees apart.
typedef enum { RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, NO_HUE } Hue;

typedef struct {
    Pixel pixel;
    Hue hue;        // if nothing but its hue makes it a marker, a door or a key
    TileSpec *spec; // NULL if it has no meaning
} Shade;

enum { LEAST_OPAQUE = 128, SHADE_CACHE_BITS = 10 };

typedef struct {
    Reading *reading;
    bool doubtful; // some colour may well be misread
    NearestColours nearest;
    TileSpec wall;
    TileSpec floor;
    TileSpec hues[NO_HUE];
    TileSpec greys[256]; // for greys that are terrain
    Shade cache[1 << SHADE_CACHE_BITS];
} Colours;

// Sets up zeroed Colours. The caller frees `nearest`, also after a failure.
bool colours_init(Colours *colours, Reading *reading);
Shade colours_classify(Colours *colours, Pixel pixel);

// The same through the cache; valid until the next call.
static inline const Shade *colours_shade(Colours *colours, Pixel pixel)
{
    Shade *shade = &colours->cache[pixel * 0x9e3779b1 >> (32 - SHADE_CACHE_BITS)];
    if (shade->pixel != pixel || !shade->spec)
        *shade = colours_classify(colours, pixel);
    return shade;
}

// As 0xrrggbb.
uint32_t pixel_over_white(Pixel pixel);
