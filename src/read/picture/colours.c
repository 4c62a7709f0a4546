#include "read/picture/colours.h"

// How far the channels of a grey may differ, and how many degrees a hue may be off. Compression
// tints the greys beside a colour, and shifts its hue.
enum { MOST_GREY_SPREAD = 32, MOST_LOSSY_GREY_SPREAD = 64, NEAR_HUE = 20, LOSSY_NEAR_HUE = 26 };

// Ground costs 1 at an occupancy of 0, and rises towards 10 at that of a wall.
enum { OCCUPIED = 100, OCCUPIED_COST = 10 };

static const TileSpec HUES[OFF_HUE] = {
    [RED] = {{FLOOR, .cost = 1}, .marker = GOAL_MARKER},
    [YELLOW] = {{KEY, .cost = 1}, .name = "plain"},
    [GREEN] = {{FLOOR, .cost = 1}, .marker = START_MARKER},
    [CYAN] = {{FLOOR, .cost = 5}},
    [BLUE] = {{DOOR, .cost = 1}},
    [MAGENTA] = {{LOCK, .cost = 1}, .name = "plain"},
};

bool colours_init(Colours *colours, const Reading *reading, Scheme scheme, bool is_lossy)
{
    double darkest = reading->options->grey_cost;
    *colours = (Colours){scheme,
                         &reading->symbols,
                         .greys_are_costs = darkest > 0,
                         .is_lossy = is_lossy,
                         .least_other = darkest > 0 ? 1 : MIN(scheme.threshold, USUAL_THRESHOLD),
                         .wall = {{WALL}},
                         .floor = floor_spec(1)};
    memcpy(colours->hues, HUES, sizeof HUES);
    for (int value = 0; value < 256; value++)
        colours->costs[value] =
            floor_spec(scheme.occupancy ? 1 + (OCCUPIED_COST - 1.0) * value / OCCUPIED
                                        : 1 + (darkest - 1) * (255 - value) / 254);
    EACH(const TileSpec, spec, &reading->symbols.specs)
        if (spec->entry->type == SYMBOL_COLOUR &&
            colours_hue(colours, spec->entry->colour) == NO_HUE &&
            colour_lightness(spec->entry->colour) < USUAL_THRESHOLD)
            colours->least_other = 0;
    return nearest_init(&colours->nearest, &reading->symbols, scheme.tolerance);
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

Hue colours_hue(const Colours *colours, uint32_t colour)
{
    int red = (int)(colour >> 16);
    int green = (int)(colour >> 8 & 0xff);
    int blue = (int)(colour & 0xff);
    int brightest = MAX(red, MAX(green, blue));
    int spread = brightest - MIN(red, MIN(green, blue));
    if (spread <= (colours->is_lossy ? MOST_LOSSY_GREY_SPREAD : MOST_GREY_SPREAD))
        return NO_HUE;
    int base = brightest == red ? RED : brightest == green ? GREEN : BLUE;
    int lean = base == RED ? green - blue : base == GREEN ? blue - red : red - green;
    int near = colours->is_lossy ? LOSSY_NEAR_HUE : NEAR_HUE;
    if (60 * abs(lean) <= near * spread)
        return (Hue)base;
    if (60 * abs(lean) >= (60 - near) * spread)
        return (Hue)((base + (lean > 0 ? 1 : OFF_HUE - 1)) % OFF_HUE);
    return OFF_HUE;
}

// As the ROS map server has it. Ground that is unknown counts as occupied.
static int occupancy_of(const Occupancy *rule, Pixel pixel)
{
    double mean = ((pixel >> 24) + (pixel >> 16 & 0xff) + (pixel >> 8 & 0xff)) / 3.0;
    double chance = (rule->negate ? mean : 255 - mean) / 255;
    if (rule->mode == MODE_RAW)
        return MIN(colour_lightness(pixel >> 8), OCCUPIED);
    if (chance > rule->occupied_above || (rule->mode == MODE_SCALE && (pixel & 0xff) < 0xff))
        return OCCUPIED;
    if (chance < rule->free_below)
        return 0;
    if (rule->mode == MODE_TRINARY || rule->occupied_above <= rule->free_below)
        return OCCUPIED;
    return (int)((OCCUPIED - 1) * (chance - rule->free_below) /
                 (rule->occupied_above - rule->free_below));
}

static bool is_pure(uint32_t colour)
{
    return colour == (colour & 0x010101) * 0xff;
}

Shade colours_classify(Colours *colours, Pixel pixel)
{
    const SymbolTable *symbols = colours->symbols;
    const Scheme *scheme = &colours->scheme;
    if ((pixel & 0xff) < LEAST_OPAQUE) {
        TileSpec *usual = scheme->occupancy ? &colours->wall : &colours->floor;
        return (Shade){pixel, NO_HUE, symbols->transparent ? symbols->transparent : usual};
    }
    TileSpec *named = nearest_find(&colours->nearest, pixel >> 8);
    if (named)
        return (Shade){pixel, NO_HUE, named};
    if (scheme->occupancy) {
        int occupancy = occupancy_of(scheme->occupancy, pixel);
        return (Shade){pixel, NO_HUE,
                       occupancy == OCCUPIED ? &colours->wall : &colours->costs[occupancy]};
    }

    uint32_t colour = pixel_over_white(pixel);
    int lightness = colour_lightness(colour);
    Hue hue = colours_hue(colours, colour);
    if (symbols->other && colour != 0 && (hue != NO_HUE || lightness >= colours->least_other))
        return (Shade){pixel, NO_HUE, symbols->other};
    if (hue < OFF_HUE && scheme->trust[hue] <= (is_pure(colour) ? TRUST_PURE_COLOUR : TRUST_HUE))
        return (Shade){pixel, hue == CYAN && is_pure(colour) ? NO_HUE : hue, &colours->hues[hue]};
    TileSpec *plain = lightness < scheme->threshold ? &colours->wall : &colours->floor;
    if (hue != NO_HUE)
        return (Shade){pixel, OFF_HUE, plain};
    colours->seen_greys[lightness] = true;
    if (colours->greys_are_costs)
        plain = lightness == 0 ? &colours->wall : &colours->costs[lightness];
    return (Shade){pixel, NO_HUE, plain};
}
