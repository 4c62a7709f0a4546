#include "read/review/guess.h"

// With more unknown colours, a few are named and a tolerance covers the rest.
enum { MOST_NAMED_EXACTLY = 12, MOST_NAMED = 24 };

int guess_lightness(uint32_t colour)
{
    return (int)((colour >> 16) + (colour >> 8 & 0xff) + (colour & 0xff) + 1) / 3;
}

// Otsu's method: the split with the greatest variance between its two sides.
int guess_threshold(const Census *census)
{
    double counts[256] = {0};
    double total = 0;
    double sum = 0;
    EACH(const CensusItem, item, &census->items) {
        int lightness = guess_lightness(item->colour);
        counts[lightness] += (double)item->count;
        total += (double)item->count;
        sum += (double)item->count * lightness;
    }
    double dark = 0;
    double dark_sum = 0;
    double best = 0;
    int first = 0;
    int last = 0;
    for (int value = 0; value < 255; value++) {
        dark += counts[value];
        dark_sum += counts[value] * value;
        if (dark == 0 || dark == total)
            continue;
        double gap = (sum - dark_sum) / (total - dark) - dark_sum / dark;
        double variance = gap < 16 ? 0 : dark * (total - dark) * gap * gap;
        if (variance > best)
            first = value + 1;
        if (variance >= best && variance > 0)
            last = value + 1;
        best = MAX(best, variance);
    }
    return (first + last) / 2;
}

// What the picture as a whole says about its walls.
typedef struct {
    int threshold;
    bool has_both; // built-in meanings give it walls and floor already
    bool black_is_floor;
    bool inverted; // bright walls on a dark ground
} ColourSplit;

static ColourSplit split_colours(const Census *census)
{
    ColourSplit split = {guess_threshold(census)};
    size_t walls = 0;
    size_t floor = 0;
    size_t light = 0;
    size_t light_border = 0;
    size_t pale = 0;
    EACH(const CensusItem, item, &census->items) {
        int lightness = guess_lightness(item->colour);
        walls += census_is_wall(item) ? item->count : 0;
        floor += census_is_floor(item) ? item->count : 0;
        if (lightness < split.threshold)
            continue;
        light += item->count;
        light_border += item->on_border;
        pale += lightness > 175 ? item->count : 0;
    }
    split.has_both = 20 * walls > census->total && 20 * floor > census->total;
    // Most of a picture is its floor, whatever its colour.
    bool framed_in_colour =
        2 * pale < light && 4 * light_border > 3 * census->border && 2 * walls > census->total;
    split.inverted = !split.has_both && (3 * light < census->total || framed_in_colour);
    split.black_is_floor = split.inverted && 3 * walls > census->total;
    return split;
}

static bool is_speck(const Census *census, const CensusItem *item)
{
    return 40 * item->count < census->total || item->count == 1;
}

static const char *wall_or_floor(ColourSplit split, const CensusItem *item)
{
    int lightness = guess_lightness(item->colour);
    bool dark = lightness < (split.has_both ? 80 : split.threshold);
    return dark != split.inverted ? "wall" : "floor";
}

// A colour's built-in meaning, or NULL for a grey that has a cost.
static const char *built_in_meaning(const CensusItem *item)
{
    static const char *const FEATURES[] = {
        [KEY] = "key", [DOOR] = "door", [LOCK] = "locked", [WALL] = "wall"};
    const Meaning *meaning = &item->meaning;
    if (meaning->marker)
        return meaning->marker == START_MARKER ? "start" : "goal";
    if (meaning->kind.feature != FLOOR)
        return FEATURES[meaning->kind.feature];
    return meaning->kind.cost == 1 ? "floor" : meaning->kind.cost == 5 ? "5" : NULL;
}

static int redness(const CensusItem *item)
{
    return (int)(item->colour >> 16) - (int)(item->colour >> 8 & 0xff);
}

// Specks of unknown colour are the ends, if there are just as many as are missing.
static void guess_ends(Census *census)
{
    CensusItem *specks[2] = {0};
    size_t count = 0;
    bool has[] = {[START_MARKER] = false, [GOAL_MARKER] = false};
    EACH(CensusItem, item, &census->items) {
        has[item->meaning.marker] |= item->source != BY_NOTHING || item->guess;
        if (item->source == BY_NOTHING && !item->guess && is_speck(census, item) && count++ < 2)
            specks[count - 1] = item;
    }
    if (count == 0 || count + has[START_MARKER] + has[GOAL_MARKER] != 2)
        return;
    if (count == 1) {
        specks[0]->guess = has[START_MARKER] ? "goal" : "start";
        return;
    }
    bool first_is_goal = redness(specks[0]) > redness(specks[1]);
    specks[first_is_goal]->guess = "start";
    specks[!first_is_goal]->guess = "goal";
}

// Picks unknown colours, commonest first, until each is within `radius` of one. Returns how many,
// or more than MOST_NAMED.
static size_t cover(const Census *census, int radius, CensusItem *picked[MOST_NAMED])
{
    size_t count = 0;
    EACH(CensusItem, item, &census->items) {
        bool covered = item->source != BY_NOTHING;
        for (size_t i = 0; i < count && !covered; i++)
            covered = colour_distance(item->colour, picked[i]->colour) <= radius;
        if (!covered && count == MOST_NAMED)
            return count + 1;
        if (!covered)
            picked[count++] = item;
    }
    return count;
}

// The nearest named colour wins, so naming the commonest colour of each built-in meaning keeps the
// tolerance from swallowing it.
static void protect_known(Census *census, CensusItem *const picked[], size_t count,
                          ColourSplit split)
{
    const char *seen[16];
    size_t seen_count = 0;
    EACH(CensusItem, item, &census->items) {
        const char *meaning = item->source == BY_DEFAULT ? built_in_meaning(item) : NULL;
        bool first = meaning != NULL;
        for (size_t i = 0; first && i < seen_count; i++)
            first = strcmp(seen[i], meaning) != 0;
        if (!first)
            continue;
        seen[seen_count++] = meaning;
        bool in_reach = census->other != NULL;
        for (size_t i = 0; i < count; i++)
            in_reach |= census->tolerance &&
                        colour_distance(item->colour, picked[i]->colour) <= census->tolerance + 16;
        if (split.black_is_floor && census_is_wall(item))
            item->guess = "floor";
        else if (in_reach)
            item->guess = meaning;
    }
}

// The shades of a coloured wall may stray into the hue of a door or a key.
static void doubt_near_unknown(Census *census)
{
    enum { NEAR = 32, MOST_COMPARED = 256 };
    uint32_t unknown[MOST_COMPARED];
    size_t count = 0;
    EACH(const CensusItem, item, &census->items)
        if (item->source == BY_NOTHING && count < MOST_COMPARED)
            unknown[count++] = item->colour;
    EACH(CensusItem, item, &census->items) {
        Feature feature = item->meaning.kind.feature;
        for (size_t i = 0;
             item->source == BY_DEFAULT && feature != FLOOR && feature != WALL && i < count; i++)
            if (colour_distance(item->colour, unknown[i]) <= NEAR)
                census_doubt(census, item);
    }
}

void guess_colours(Census *census)
{
    doubt_near_unknown(census);
    ColourSplit split = split_colours(census);
    CensusItem *picked[MOST_NAMED];
    size_t count = cover(census, 0, picked);
    if (count <= MOST_NAMED_EXACTLY)
        guess_ends(census);
    while (count > (census->tolerance < 64 ? MOST_NAMED_EXACTLY : MOST_NAMED)) {
        census->tolerance += 16;
        count = cover(census, census->tolerance, picked);
    }
    for (size_t i = 0; i < count; i++) {
        bool stray = split.has_both && is_speck(census, picked[i]) &&
                     guess_lightness(picked[i]->colour) > 40;
        if (!picked[i]->guess)
            picked[i]->guess = stray ? "floor" : wall_or_floor(split, picked[i]);
    }
    if (census->overflowed)
        census->other = "floor";
    protect_known(census, picked, count, split);
}
