// Colours, and the ones that pictures use.
#pragma once

#include <stdint.h>

// 0xRRGGBB. Where the top byte is used it is an opacity.
typedef uint32_t Colour;
#define OPAQUE 0xff000000U

enum {
    WHITE = 0xffffff,
    PAPER = 0xf8f4ea,
    DARK = 0x222736,
    STONE = 0x4a5268,
    MIST = 0xb4bac6,
    UNREACHED = 0xd3d4d8,
    PORTAL_BLUE = 0x4d55c9,
    WOOD = 0xa9713c,
    START_GREEN = 0x12a53c,
    GOAL_RED = 0xe01f26,
    GOOD_GREEN = 0x14863a,
    ALARM = 0xc8106a,
    CAUTION = 0xb85c00,
};

static inline Colour colour_with_opacity(Colour colour, uint32_t opacity)
{
    return opacity << 24 | colour;
}

// All four bytes times weight / 256.
static inline Colour colour_scaled(Colour colour, uint32_t weight)
{
    return ((colour & 0xff00ff) * weight >> 8 & 0xff00ff) |
           ((colour >> 8 & 0xff00ff) * weight & 0xff00ff00);
}

// From `from` at 0 to `to` at 1.
static inline Colour colour_mix(Colour from, Colour to, double share)
{
    uint32_t weight = (uint32_t)(share * 256);
    uint32_t low = (from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight;
    uint32_t high = (from >> 8 & 0xff00ff) * (256 - weight) + (to >> 8 & 0xff00ff) * weight;
    return (low >> 8 & 0xff00ff) | (high & 0xff00ff00);
}

// These two run from light at 0 to dark at 1, so they can be read as greys.
Colour terrain_colour(double share);
Colour heat_colour(double share);

// Colours that are easy to tell apart; they repeat after a few.
Colour route_colour(uint64_t number);
Colour wave_colour(unsigned wave);
