// What a pixel means: what a legend says of its colour, or else what its hue or its lightness does.
#pragma once

#include "read/draft/reading.h"
#include "read/picture/decoder.h"
#include "read/picture/nearest.h"

// The six built-in hues, in their order around the colour wheel. OFF_HUE is any other colour that
// has no meaning, and NO_HUE is a grey or a colour that a legend names.
typedef enum { RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, OFF_HUE, NO_HUE } Hue;

typedef enum { TRUST_HUE, TRUST_PURE_COLOUR, TRUST_NOTHING } Trust;

// How a robot's map gives the chance that ground is occupied.
typedef struct {
    enum { MODE_TRINARY, MODE_SCALE, MODE_RAW } mode;
    bool negate;
    double free_below;
    double occupied_above;
} Occupancy;

// How to read the colours that no legend names.
typedef struct {
    int threshold; // what is darker is a wall, if it is grey or has no meaning
    int tolerance;
    Trust trust[OFF_HUE];
    const Occupancy *occupancy; // in place of hues and the threshold; or NULL
} Scheme;

typedef struct {
    Pixel pixel;
    Hue hue;
    TileSpec *spec;
} Shade;

enum { USUAL_THRESHOLD = 128, LEAST_OPAQUE = 128, SHADE_CACHE_BITS = 10 };

typedef struct {
    Scheme scheme;
    const SymbolTable *symbols;
    NearestColours nearest;
    bool greys_are_costs;
    bool is_lossy;
    int least_other; // `other` leaves black alone, and darker greys unless a legend names one
    TileSpec wall;
    TileSpec floor;
    TileSpec hues[OFF_HUE];
    TileSpec costs[256]; // by grey, or by occupancy
    bool seen_greys[256];
    Shade cache[1 << SHADE_CACHE_BITS];
} Colours;

// The caller frees `nearest`, also after a failure.
bool colours_init(Colours *colours, const Reading *reading, Scheme scheme, bool is_lossy);
Shade colours_classify(Colours *colours, Pixel pixel);

// The same through the cache; valid until the next call.
static inline const Shade *colours_shade(Colours *colours, Pixel pixel)
{
    Shade *shade = &colours->cache[pixel * 0x9e3779b1 >> (32 - SHADE_CACHE_BITS)];
    if (shade->pixel != pixel || !shade->spec)
        *shade = colours_classify(colours, pixel);
    return shade;
}

// Whether nothing but its lightness says what it is.
static inline bool colours_is_plain(const Colours *colours, const Shade *shade)
{
    return shade->spec == &colours->wall || shade->spec == &colours->floor;
}

// The built-in hue that a colour is near, trusted or not; else OFF_HUE, or NO_HUE for a grey.
Hue colours_hue(const Colours *colours, uint32_t colour);

// As 0xrrggbb.
uint32_t pixel_over_white(Pixel pixel);

// From 0 to 255.
static inline int colour_lightness(uint32_t colour)
{
    return (int)((colour >> 16) + (colour >> 8 & 0xff) + (colour & 0xff) + 1) / 3;
}
