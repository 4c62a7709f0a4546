#include "write/raster/colour.h"

#include "base/compiler.h"
#include <stddef.h>

#include <math.h>

static Colour srgb_channel(double linear)
{
    double value = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (Colour)lround(255 * CLAMP(value, 0, 1));
}

// Björn Ottosson's OKLab, in which equal distances look equal, in polar form.
static Colour from_oklch(double lightness, double chroma, double degrees)
{
    double a = chroma * cos(degrees * M_PI / 180);
    double b = chroma * sin(degrees * M_PI / 180);
    double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return srgb_channel(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s) << 16 |
           srgb_channel(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s) << 8 |
           srgb_channel(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

// By way of grass to water.
Colour terrain_colour(double share)
{
    static const Colour STOPS[] = {PAPER, 0xe6e8c2, 0xc9dfb2, 0xabd3cb, 0x96c0df};
    size_t last = LENGTH(STOPS) - 1;
    double place = CLAMP(share, 0, 1) * (double)last;
    size_t below = MIN((size_t)place, last - 1);
    return colour_mix(STOPS[below], STOPS[below + 1], place - (double)below);
}

// An even helix from yellow through coral to violet.
Colour heat_colour(double share)
{
    return from_oklch(0.94 - 0.54 * share, 0.115 + 0.045 * share, 105 - 175 * share);
}

Colour route_colour(uint64_t number)
{
    static const Colour COLOURS[] = {0x2160e0, 0xe8790c, 0x8a3fd1, 0x0b93a0, 0xd9468f, 0x7d6420};
    return COLOURS[number % LENGTH(COLOURS)];
}

Colour wave_colour(unsigned wave)
{
    return from_oklch(0.95 - 0.04 * (wave % 5), 0.07, 100 + 68.0 * wave);
}
