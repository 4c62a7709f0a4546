#include "read/picture/advice.h"

#include <stdio.h>

enum { MOST_COUNTED = 1 << 15, MOST_LISTED = 6, MOST_NAMED = 12, MOST_INSPECTED = 40 };

static const char *const HUE_MEANINGS[OFF_HUE] = {"goal", "key", "start", "5", "door", "locked"};

static bool is_unknown(const CountedColour *item)
{
    return item->shade.hue == OFF_HUE;
}

static uint32_t colour_of(const CountedColour *item)
{
    return pixel_over_white(item->shade.pixel);
}

typedef struct {
    char text[sizeof "transparent"];
} ColourName;

static ColourName name_of(const CountedColour *item)
{
    ColourName name = {"transparent"};
    if (item->shade.pixel)
        (void)snprintf(name.text, sizeof name.text, "#%06x", (unsigned)(item->shade.pixel >> 8));
    return name;
}

bool advice_count(Advice *advice, Colours *colours, const Decoder *decoder, const Scanline *line)
{
    for (size_t i = 0, end = 0; i < line->count; i = end) {
        Pixel pixel = scanline_pixel(decoder, line, i);
        while (end < line->count && scanline_pixel(decoder, line, end) == pixel)
            end++;
        CountedColour item = {*colours_shade(colours, (pixel & 0xff) < LEAST_OPAQUE ? 0 : pixel),
                              end - i,
                              {(int)(line->x + i * line->step), (int)line->y}};
        // A legend names a colour without its alpha.
        Pixel key = item.shade.pixel ? (pixel | 0xff) - is_unknown(&item) : 0;
        uint32_t number = interner_find_bytes(&advice->pixels, &key, sizeof key);
        if (number != NOT_INTERNED) {
            advice->colours.items[number].count += item.count;
            continue;
        }
        // However many known ones there are, they never crowd out the unknown.
        if ((is_unknown(&item) ? advice->unknown : advice->colours.count) >= MOST_COUNTED)
            continue;
        advice->unknown += is_unknown(&item);
        if (!array_push(&advice->colours, item) ||
            interner_add_bytes(&advice->pixels, &key, sizeof key) == NOT_INTERNED)
            return false;
    }
    return true;
}

static int commonest_first(const void *a, const void *b)
{
    const CountedColour *first = a;
    const CountedColour *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return point_reading_order(&first->first, &second->first);
}

// What a dark and a light colour are, as far as the picture shows.
typedef struct {
    const char *dark;
    const char *light;
} Roles;

// Walls are dark, unless light lines frame a dark ground. With no frame they may be corridors,
// unless they are thin.
static Roles find_roles(Contrast contrast)
{
    if (contrast.dark_share > (contrast.dark_border < 0.5 ? 0.6
                               : contrast.has_thin_gaps   ? 0.75
                                                          : 1))
        return (Roles){"floor", "wall"};
    if (!contrast.threshold || contrast.dark_share > 0.75)
        return (Roles){"?", "?"};
    return (Roles){"wall", "floor"};
}

static const char *role_of(const CountedColour *item, Contrast contrast)
{
    Roles roles = find_roles(contrast);
    return colour_lightness(colour_of(item)) < contrast.threshold ? roles.dark : roles.light;
}

// A few flat colours are each named. Only one of them can be shown to be the wall, and one the
// floor, and only if the greys do not play that part.
static void guess_each(Advice *advice, Colours *colours, Contrast contrast, const Patches *patches)
{
    bool is_taken[2] = {false, false};
    EACH(CountedColour, item, &advice->colours) {
        if (!colours_is_plain(colours, &item->shade))
            continue;
        const char *role = role_of(item, contrast);
        bool is_dark = colour_lightness(colour_of(item)) < contrast.threshold;
        Hue hue = colours_hue(colours, colour_of(item));
        if (hue < OFF_HUE && (patches[hue].is_dot || !patches[hue].has_large)) {
            item->guess = patches[hue].is_dot ? HUE_MEANINGS[hue] : "?";
            continue;
        }
        if (is_unknown(item))
            item->guess = is_taken[is_dark] ? "?" : role;
        else if (!is_taken[is_dark] && strcmp(role, is_dark ? "floor" : "wall") == 0)
            item->guess = role;
        is_taken[is_dark] = true;
    }
}

// The blends of two colours each go with the nearer: the commonest, or the one that stands out most
// from it.
static void guess_blends(Advice *advice, Colours *colours, Contrast contrast)
{
    CountedColour *ground = NULL;
    CountedColour *ink = NULL;
    double most = 0;
    EACH(CountedColour, item, &advice->colours) {
        if (!colours_is_plain(colours, &item->shade))
            continue;
        ground = ground ? ground : item;
        int distance = colour_distance(colour_of(item), colour_of(ground));
        double weight = (double)item->count * distance * distance * distance;
        if (weight > most) {
            most = weight;
            ink = item;
            advice->tolerance = distance / 2 + 1;
        }
    }
    if (ground && ink) {
        ground->guess = role_of(ground, contrast);
        ink->guess = role_of(ink, contrast);
    }
}

void advice_guess_colours(Advice *advice, Colours *colours, const Sample *sample,
                          const Patches *patches)
{
    array_sort(&advice->colours, commonest_first);
    if (advice->unknown == 0 || !patches)
        return;
    Contrast contrast = contrast_measure(sample, colours, true);
    bool is_flat = advice->colours.count <= MOST_NAMED + 2 || advice->unknown <= 2;
    contrast.has_thin_gaps &= !is_flat; // with a pixel a tile, corridors are thin too
    if (is_flat)
        guess_each(advice, colours, contrast, patches);
    else if (strcmp(find_roles(contrast).dark, "wall") == 0)
        advice->threshold = contrast.threshold;
    else
        guess_blends(advice, colours, contrast);
}

void advice_write_colours(const Advice *advice, Buffer *out)
{
    buffer_printf(out, "no meaning for the colour%s", plural(advice->unknown));
    size_t listed = 0;
    EACH(const CountedColour, item, &advice->colours)
        if (is_unknown(item) && listed < MOST_LISTED)
            buffer_printf(out, "%s %s (%zu pixel%s, %sat %d,%d)", listed++ ? "," : "",
                          name_of(item).text, item->count, plural(item->count),
                          item->count > 1 ? "first " : "", item->first.x, item->first.y);
    if (listed < advice->unknown)
        buffer_printf(out, " and %s%zu more", advice->unknown == MOST_COUNTED ? "over " : "",
                      advice->unknown - listed);
    if (advice->threshold) {
        buffer_printf(out, "; to read the darker ones as walls, use " SETTING_WALL_THRESHOLD " %d",
                      advice->threshold);
        return;
    }
    bool is_unsure = false;
    EACH(const CountedColour, item, &advice->colours)
        is_unsure |= item->guess && item->guess[0] == '?';
    buffer_printf(out, "; %s",
                  is_unsure ? "with wall, floor or another meaning for each ?, try" : "try");
    EACH(const CountedColour, item, &advice->colours)
        if (item->guess)
            buffer_printf(out, " " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("%s=%s"),
                          name_of(item).text, item->guess);
    if (advice->tolerance)
        buffer_printf(out, " " SETTING_COLOUR_TOLERANCE " %d", advice->tolerance);
}

static bool is_sure(const CountedColour *item)
{
    return item->guess && item->guess[0] != '?';
}

bool advice_make_colour_legend(const Advice *advice, Legend *legend, Error *error)
{
    EACH(const CountedColour, item, &advice->colours) {
        char line[32];
        if (!is_sure(item))
            continue;
        (void)snprintf(line, sizeof line, "%s=%s", name_of(item).text, item->guess);
        if (!legend_add_line(legend, span_of(line), (Place){0}, SCOPE_GUESSED, error))
            return false;
    }
    return true;
}

bool advice_list_colours(const Advice *advice, Inspection *inspection)
{
    size_t unremarkable = 0;
    bool ok = true;
    EACH(const CountedColour, item, &advice->colours) {
        const TileSpec *spec = item->shade.spec;
        const LegendEntry *named = spec->entry;
        bool is_named = named && named->type != SYMBOL_OTHER &&
                        (!item->shade.pixel || named->colour == item->shade.pixel >> 8);
        if (!is_named && !item->guess && ++unremarkable > MOST_INSPECTED)
            continue;
        Meaning meaning = named ? named->meaning : (Meaning){spec->kind, spec->marker};
        if (!named && spec->name)
            (void)snprintf(meaning.name, sizeof meaning.name, "%s", spec->name);
        Buffer text = {0};
        meaning_write(&text, &meaning);
        ColourName name = name_of(item);
        InspectionEntry entry = {"colours", name.text, buffer_string(&text),
                                 named ? NULL : "built in", item->count};
        // Naming a shade would widen what a tolerance covers, and no one edits hundreds of them.
        if (!is_named && (advice->colours.count > MOST_NAMED + 2 || inspection->tolerance))
            entry.state = ENTRY_COMMENT;
        if (is_sure(item))
            entry = (InspectionEntry){"colours", name.text,   item->guess,
                                      "a guess", item->count, ENTRY_GUESSED};
        else if (item->guess)
            entry = (InspectionEntry){"colours",    name.text,   NULL,
                                      "no meaning", item->count, ENTRY_COMMENT};
        else if (is_unknown(item))
            entry.remark = "by its lightness";
        ok = ok && !text.failed && inspection_add(inspection, entry);
        buffer_free(&text);
    }
    return ok && (unremarkable <= MOST_INSPECTED ||
                  inspection_add_fact(inspection, "unlisted", "%zu rarer colours",
                                      unremarkable - MOST_INSPECTED));
}

void advice_free(Advice *advice)
{
    interner_free(&advice->pixels);
    array_free(&advice->colours);
}
