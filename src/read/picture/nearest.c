#include "read/picture/nearest.h"

// A box is the colours that share this many high bits on each channel.
enum { LARGE_BITS = 3, SMALL_BITS = 5 };
enum { LARGE_BOXES = 1 << 3 * LARGE_BITS, SMALL_BOXES = 1 << 3 * SMALL_BITS };

// With so few, a list would be no shorter.
enum { FEW_COLOURS = 6 };

bool nearest_init(NearestColours *nearest, const SymbolTable *symbols, int tolerance)
{
    *nearest = (NearestColours){symbols, tolerance};
    for (uint32_t i = 0; tolerance > 0 && i < symbols->specs.count; i++) {
        const LegendEntry *entry = symbols->specs.items[i].entry;
        if (entry->type == SYMBOL_COLOUR &&
            !array_push(&nearest->listed, (NamedColour){entry->colour, i}))
            return false;
    }
    nearest->all = (ColourList){1, (uint32_t)nearest->listed.count};
    if (nearest->all.count <= FEW_COLOURS)
        return true;
    nearest->boxes = memory_zeroed(LARGE_BOXES + SMALL_BOXES, sizeof(ColourList));
    return nearest->boxes != NULL;
}

void nearest_free(NearestColours *nearest)
{
    free(nearest->listed.items);
    free(nearest->boxes);
}

static size_t box_number(uint32_t colour, int bits)
{
    size_t number = 0;
    for (int shift = 0; shift < 24; shift += 8)
        number = number << bits | (colour >> shift & 0xff) >> (8 - bits);
    return number;
}

// From `named` to the nearest and to the furthest colour of the box that holds `colour`.
static void measure_box(uint32_t colour, int bits, uint32_t named, int *least, int *greatest)
{
    int side = 1 << (8 - bits);
    *least = *greatest = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int low = (int)(colour >> shift & 0xff) / side * side - (int)(named >> shift & 0xff);
        int high = low + side - 1;
        *least = MAX(*least, MAX(low, -high));
        *greatest = MAX(*greatest, MAX(high, -low));
    }
}

static ColourList narrow(NearestColours *nearest, ColourList wider, uint32_t colour, int bits)
{
    if (!array_reserve(&nearest->listed, wider.count))
        return wider; // slower, but as right
    const NamedColour *named = nearest->listed.items + wider.first - 1;
    int bound = nearest->tolerance;
    int least;
    int greatest;
    for (size_t i = 0; i < wider.count; i++) {
        measure_box(colour, bits, named[i].colour, &least, &greatest);
        bound = MIN(bound, greatest);
    }
    ColourList list = {(uint32_t)nearest->listed.count + 1};
    for (size_t i = 0; i < wider.count; i++) {
        measure_box(colour, bits, named[i].colour, &least, &greatest);
        if (least <= bound)
            nearest->listed.items[list.first - 1 + list.count++] = named[i];
    }
    nearest->listed.count += list.count;
    return list;
}

static ColourList candidates(NearestColours *nearest, uint32_t colour)
{
    if (!nearest->boxes)
        return nearest->all;
    ColourList *small = &nearest->boxes[LARGE_BOXES + box_number(colour, SMALL_BITS)];
    if (!small->first) {
        ColourList *large = &nearest->boxes[box_number(colour, LARGE_BITS)];
        if (!large->first)
            *large = narrow(nearest, nearest->all, colour, LARGE_BITS);
        *small = narrow(nearest, *large, colour, SMALL_BITS);
    }
    return *small;
}

TileSpec *nearest_find(NearestColours *nearest, uint32_t colour)
{
    if (nearest->tolerance == 0)
        return symbol_table_find_colour(nearest->symbols, colour);
    // Closeness goes above the entry's number, so that one comparison settles both.
    ColourList list = candidates(nearest, colour);
    uint64_t best = 0;
    for (size_t i = 0; i < list.count; i++) {
        NamedColour named = nearest->listed.items[list.first - 1 + i];
        uint64_t rank = (uint64_t)(256 - colour_distance(colour, named.colour)) << 32 | named.spec;
        best = MAX(best, rank);
    }
    bool within = 256 - (int)(best >> 32) <= nearest->tolerance;
    return within ? &nearest->symbols->specs.items[(uint32_t)best] : NULL;
}
