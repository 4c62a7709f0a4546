#include "read/png/colours.h"

enum { MOST_GREY_SPREAD = 32 };

static const TileSpec HUES[NO_HUE] = {
    [RED] = {{FLOOR, .cost = 1}, GOAL_MARKER},
    [YELLOW] = {{KEY, .cost = 1}, .name = "plain"},
    [GREEN] = {{FLOOR, .cost = 1}, START_MARKER},
    [CYAN] = {{FLOOR, .cost = 5}},
    [BLUE] = {{DOOR, .cost = 1}},
    [MAGENTA] = {{LOCK, .cost = 1}, .name = "plain"},
};

bool colours_init(Colours *colours, Reading *reading)
{
    colours->reading = reading;
    colours->doubtful = reading->symbols.other != NULL;
    colours->wall.kind.feature = WALL;
    colours->floor = floor_spec(1);
    for (Hue hue = RED; hue < NO_HUE; hue++)
        colours->hues[hue] = HUES[hue];

    double darkest = reading->options->grey_cost;
    colours->greys[0] = colours->wall;
    for (int value = 1; darkest > 0 && value < 256; value++)
        colours->greys[value] = floor_spec(1 + (darkest - 1) * (255 - value) / 254);
    return nearest_init(&colours->nearest, &reading->symbols, reading->options->tolerance);
}

uint32_t pixel_over_white(Pixel pixel)
{
    uint32_t alpha = pixel & 0xff;
    if (alpha == 0xff)
        return pixel >> 8;
    uint32_t colour = 0;
    for (int shift = 24; shift > 0; shift -= 8)
        colour = colour << 8 | ((pixel >> shift & 0xff) * alpha + 255 * (255 - alpha) + 127) / 255;
    return colour;
}

// The hue within 20 degrees, which is a third of the way to the next.
static Hue nearest_hue(int red, int green, int blue, int spread)
{
    int brightest = MAX(red, MAX(green, blue));
    int base = brightest == red ? RED : brightest == green ? GREEN : BLUE;
    int lean = base == RED ? green - blue : base == GREEN ? blue - red : red - green;
    if (3 * abs(lean) <= spread)
        return (Hue)base;
    if (3 * abs(lean) >= 2 * spread)
        return (Hue)((base + (lean > 0 ? 1 : NO_HUE - 1)) % NO_HUE);
    return NO_HUE;
}

static void notice_grey(Colours *colours, uint32_t colour, int grey)
{
    enum { LIGHTEST_LINE = 240 };
    Clues *clues = &colours->reading->clues;
    if (clues->greys > 0 && (colour == clues->darkest || colour == clues->lightest))
        return;
    clues->darkest = clues->greys++ ? MIN(clues->darkest, colour) : colour;
    clues->lightest = MAX(clues->lightest, colour);
    colours->doubtful |= grey >= colours->reading->options->threshold && grey <= LIGHTEST_LINE &&
                         colours->reading->options->grey_cost == 0;
}

static Shade built_in_shade(Colours *colours, Pixel pixel)
{
    const ReadOptions *options = colours->reading->options;
    uint32_t colour = pixel_over_white(pixel);
    int red = (int)(colour >> 16);
    int green = (int)(colour >> 8 & 0xff);
    int blue = (int)(colour & 0xff);
    int spread = MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue));
    if (spread <= MOST_GREY_SPREAD) {
        int grey = (red + green + blue + 1) / 3;
        notice_grey(colours, colour, grey);
        TileSpec *plain = grey < options->threshold ? &colours->wall : &colours->floor;
        return (Shade){pixel, NO_HUE, options->grey_cost > 0 ? &colours->greys[grey] : plain};
    }
    Hue hue = nearest_hue(red, green, blue, spread);
    return (Shade){pixel, hue == CYAN ? NO_HUE : hue, hue == NO_HUE ? NULL : &colours->hues[hue]};
}

Shade colours_classify(Colours *colours, Pixel pixel)
{
    const SymbolTable *symbols = &colours->reading->symbols;
    if ((pixel & 0xff) < LEAST_OPAQUE)
        return (Shade){pixel, NO_HUE,
                       symbols->transparent ? symbols->transparent : &colours->floor};
    TileSpec *named = nearest_find(&colours->nearest, pixel >> 8);
    if (named || symbols->other)
        return (Shade){pixel, NO_HUE, named ? named : symbols->other};
    return built_in_shade(colours, pixel);
}
