// The review of a picture.
#include "read/review/review.h"

#include "read/review/advice.h"
#include "read/review/guess.h"

// What one ring of tiles holds, at some depth from the edge of the map.
typedef struct {
    size_t tiles;
    size_t walls;
    size_t doors;
    size_t gaps; // runs of other tiles that follow a wall
} Ring;

static Ring survey_ring(const Map *map, int depth)
{
    Ring ring = {0};
    int lengths[] = {map->width - 1 - 2 * depth, map->height - 1 - 2 * depth};
    if (lengths[0] < 2 || lengths[1] < 2)
        return ring;
    Tile tile = map_tile(map, (Point){depth, depth});
    for (int side = 0; side < 4; side++) {
        for (int i = 0; i < lengths[side % 2]; i++, ring.tiles++) {
            bool after_wall = map_is_wall(map, tile);
            tile = map_step(map, tile, turned(EAST, 2 * side));
            ring.walls += map_is_wall(map, tile);
            ring.doors += map_kind(map, tile)->feature == DOOR;
            ring.gaps += after_wall && !map_is_wall(map, tile);
        }
    }
    return ring;
}

static void note_with_options(Reading *reading, const Census *census, Place place, Buffer *text)
{
    advice_write_options(census, text);
    note_at(reading->notes, place, "%s", buffer_string(text));
    reading->notes->failed |= text->failed;
    buffer_free(text);
}

static bool is_grey(uint32_t colour)
{
    return colour_distance(colour, (uint32_t)guess_lightness(colour) * 0x010101) <= 21;
}

static bool is_erased_wall(const Reading *reading, const CensusItem *item)
{
    return item->source == BY_OTHER && !census_is_wall(item) && is_grey(item->colour) &&
           guess_lightness(item->colour) < MIN(reading->options->threshold, 96);
}

// `other` covers black as well, which people do not expect.
static bool doubt_erased_walls(Reading *reading, Census *census)
{
    CensusItem *black = NULL;
    size_t erased = 0;
    size_t walls = 0;
    EACH(CensusItem, item, &census->items) {
        walls += census_is_wall(item) ? item->count : 0;
        if (is_erased_wall(reading, item)) {
            black = black ? black : item;
            erased += item->count;
        }
    }
    if (!black || 50 * erased < census->total || 4 * walls > erased)
        return false;
    Census offer = {.items = {black, 1}};
    EACH(const CensusItem, item, &census->items)
        if (is_erased_wall(reading, item) &&
            colour_distance(item->colour, black->colour) > reading->options->tolerance)
            offer.tolerance = MAX(offer.tolerance, colour_distance(item->colour, black->colour));
    black->guess = "wall";
    Buffer text = {0};
    buffer_text(
        &text,
        "'other' covers the black pixels too, so they are not walls; if they should be, use");
    note_with_options(reading, &offer, place_in(reading, 0, 0), &text);
    return true;
}

// The pixels that were read as floor for being light greys, by lightness.
typedef struct {
    size_t counts[256];
    size_t walls;
    int paper; // the lightest grey that there is much of
} GreySurvey;

static size_t count_greys(const GreySurvey *greys, int from, int to)
{
    size_t count = 0;
    for (int value = MAX(from, 0); value <= MIN(to, 255); value++)
        count += greys->counts[value];
    return count;
}

// The threshold that would make walls of a flat grey, or of pencil lines; or 0.
static int find_better_threshold(const Census *census, const GreySurvey *greys)
{
    enum { DISTINCT = 24, LIGHTEST_BESIDE_BLACK = 210 };
    bool has_walls = 200 * greys->walls > census->total;
    int lightest = MIN(greys->paper - DISTINCT, has_walls ? LIGHTEST_BESIDE_BLACK : 255);
    size_t between = count_greys(greys, 0, lightest);
    for (int value = lightest; value > 0; value--) {
        size_t flat = greys->counts[value];
        if (30 * flat > census->total && 4 * flat > greys->walls && 2 * flat > between)
            return (value + greys->paper + 1) / 2;
    }
    bool faint = greys->walls == 0 ? between > 0
                                   : between > 2 * greys->walls && 100 * between > census->total;
    return faint ? guess_threshold(census) : 0;
}

static bool doubt_light_walls(Reading *reading, const Census *census)
{
    GreySurvey greys = {.paper = 255};
    EACH(const CensusItem, item, &census->items) {
        greys.walls += census_is_wall(item) ? item->count : 0;
        if (item->source == BY_DEFAULT && census_is_floor(item))
            greys.counts[guess_lightness(item->colour)] += item->count;
    }
    while (greys.paper > 0 &&
           30 * count_greys(&greys, greys.paper - 6, greys.paper) <= census->total)
        greys.paper--;
    int threshold = find_better_threshold(census, &greys);
    if (threshold <= reading->options->threshold)
        return false;
    reading->source->better_threshold = threshold;
    note_at(reading->notes, place_in(reading, 0, 0),
            "%s; if they are walls, use " SETTING_WALL_THRESHOLD " %d",
            greys.walls
                ? "many grey pixels are light enough to be read as floor"
                : "the picture has no walls, because even its darkest greys are read as floor",
            threshold);
    return true;
}

// The share of the map, from 0 to 1, that is wall.
static double wall_share(const Map *map)
{
    size_t walls = 0;
    size_t tiles = 0;
    for (int y = 0; y < map->height; y += 1 + map->height / 256 * 2)
        for (int x = 0; x < map->width; x++, tiles++)
            walls += map_is_wall(map, map_tile(map, (Point){x, y}));
    return (double)walls / (double)tiles;
}

// Walls join the frame in many places. A white margin does too, but only at a maze's few openings.
static void doubt_white_walls(Reading *reading)
{
    const Map *map = reading->map;
    int depth = 0;
    Ring ring = survey_ring(map, 0);
    while (ring.tiles > 0 && 10 * ring.walls < ring.tiles &&
           depth < MIN(map->width, map->height) / 8)
        ring = survey_ring(map, ++depth);
    if (depth == 0 || 3 * ring.walls < 2 * ring.tiles || ring.gaps < 3)
        return;
    // The blurred edge of a thick wall has gaps too, but they go no deeper.
    if (wall_share(map) < (ring.gaps < 5 ? 0.6 : 0.4) || survey_ring(map, depth + 1).gaps < 3)
        return;
    reading->source->may_be_inverted = true;
    note_at(reading->notes, place_in(reading, 0, 0),
            "the white lines look like walls around black floor, but white is read as floor; to "
            "swap them, use " SETTING_LEGEND_ENTRY
            " " SETTING_QUOTED("#%06x=wall") " " SETTING_LEGEND_ENTRY
                                             " " SETTING_QUOTED("#%06x=floor") "%s",
            reading->clues.lightest, reading->clues.darkest,
            reading->clues.greys > 2 ? " " SETTING_COLOUR_TOLERANCE " 100" : "");
}

bool review_colours(Reading *reading, Census *census)
{
    if (doubt_erased_walls(reading, census) || reading->options->grey_cost > 0)
        return true;
    if (!doubt_light_walls(reading, census) && reading->clues.greys >= 2)
        doubt_white_walls(reading);
    return true;
}
