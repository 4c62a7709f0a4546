// Works out what the symbols without a meaning are, from the part that they play in the map: what
// encloses it is the wall, what joins its ends is the floor, and two that stand alone are the ends.
// What the structure does not show is left to the map's owner.
#include "read/review/advice.h"

#include "base/utf8.h"
#include "map/clusters.h"
#include "read/draft/conventions.h"

#include <ctype.h>
#include <math.h>

typedef struct {
    Census *census;
    const Map *map;
    CensusItem *frame; // the symbol that encloses the map, or NULL
    bool has_floor;    // of '.', spaces or what a legend calls floor
    bool failed;       // for lack of memory
} Guesser;

static bool is_open(const CensusItem *item)
{
    return item && item->source == BY_NOTHING && !item->guess && !item->by_preset;
}

// Ground and walls take many tiles, or are zeros and ones. Other symbols are things on the ground.
static bool is_terrain(const Census *census, const CensusItem *item)
{
    return item->count > 2 || item->number == 0 ||
           (item->number == 1 && census->unknown_items <= 2);
}

static bool suits(const CensusItem *item, const char *meaning)
{
    return convention_suits(span_of(item->text), meaning);
}

static bool is_wall(const CensusItem *item)
{
    return census_guesses(item, "wall") || item->meaning.kind.feature == WALL;
}

// A lone X is more likely to mark a spot.
static bool has_walls(const Census *census)
{
    EACH(const CensusItem, item, &census->items)
        if (is_wall(item) && item->count > 1)
            return true;
    return false;
}

static const CensusItem *find_end(const Census *census, Marker marker)
{
    EACH(const CensusItem, item, &census->items)
        if (item->meaning.marker == marker ||
            census_guesses(item, marker == START_MARKER ? "start" : "goal"))
            return item;
    return NULL;
}

static bool has_ends(const Census *census)
{
    return find_end(census, START_MARKER) && find_end(census, GOAL_MARKER);
}

// Whether the ends are joined, if this terrain is floor and all other that has no meaning is wall.
// Where one is missing, the first and the last free tile stand in for them.
static bool joins_ends(Guesser *guesser, const CensusItem *floor)
{
    const Census *census = guesser->census;
    const CensusItem *start = find_end(census, START_MARKER);
    const CensusItem *goal = find_end(census, GOAL_MARKER);
    bool is_free[SYMBOL_IDS] = {0};
    EACH(const CensusItem, item, &census->items)
        is_free[item->id] =
            item == floor || item == start || item == goal ||
            !(is_wall(item) || (item->source == BY_NOTHING && is_terrain(census, item)));
    Tiles tiles = {0};
    for (Tile tile = 0; tile < guesser->map->size; tile++)
        guesser->failed |= is_free[census->grid[tile]] && !array_push(&tiles, tile);
    Clusters pieces = {0};
    guesser->failed |= !clusters_init(&pieces, guesser->map, &tiles, TOUCH_BY_SIDE);
    size_t from = start && goal ? tiles_find(&tiles, start->tile) : 0;
    size_t to = start && goal ? tiles_find(&tiles, goal->tile) : tiles.count - 1;
    bool joins =
        !guesser->failed && MAX(from, to) < tiles.count && pieces.of[from] == pieces.of[to];
    clusters_free(&pieces);
    array_free(&tiles);
    return joins;
}

static const char *likely_preset(const Census *census)
{
    const CensusItem *dots = census_find(census, ".");
    if (dots && is_open(census_find(census, "P")) && census_find(census, "%"))
        return "pacman";
    const CensusItem *across = census_find(census, "-");
    const CensusItem *cross = census_find(census, "+"); // a door there, and never a corner
    if (dots && is_open(across) && is_open(census_find(census, "|")) &&
        (!cross || (cross->tile > across->tile && 4 * cross->count < across->count)))
        return "nethack";
    for (int small = 'a'; small <= 'z' && census_find(census, "@"); small++) {
        const CensusItem *key = census_find(census, (char[]){(char)small, 0});
        const CensusItem *lock = census_find(census, (char[]){(char)toupper(small), 0});
        if (is_open(key) && key->count == 1 && lock && lock->count <= 2)
            return "letters";
    }
    return NULL;
}

// A preset must override none of the user's own meanings.
static void offer_preset(Census *census, const char *name)
{
    EACH(const CensusItem, item, &census->items)
        name = item->source > BY_DEFAULT ? NULL : name;
    census->preset = name;
    EACH(CensusItem, item, &census->items) {
        item->by_preset = name && legend_preset_meaning(name, item->text, &item->meaning);
        item->guess = item->by_preset ? NULL : item->guess;
    }
}

// Bars and dashes draw walls if they stand together and nothing else does. So do their corners.
static void guess_lines(Census *census)
{
    bool has_lines = !has_walls(census) && is_open(census_find(census, "|")) &&
                     (is_open(census_find(census, "-")) || is_open(census_find(census, "_")));
    EACH(CensusItem, item, &census->items) {
        uint32_t code = utf8_code(span_of(item->text));
        bool is_line = has_lines && strlen(item->text) == 1 && strchr("-|_+", (int)code);
        if ((is_line || code >> 7 == 0x2500 >> 7) && item->source <= BY_DEFAULT)
            census_doubt(census, item, "wall");
    }
}

static void find_frame_and_floor(Guesser *guesser)
{
    Census *census = guesser->census;
    census_trace_outline(census, guesser->map);
    size_t floor = 0;
    EACH(CensusItem, item, &census->items) {
        const Kind *kind = &item->meaning.kind;
        if (!census_is_cost(item) && kind->feature == FLOOR && kind->cost == 1 &&
            !item->meaning.marker)
            floor += item->count - item->outside;
        if ((is_open(item) || census_is_cost(item) ||
             (item->source == BY_DEFAULT && kind->feature == DOOR)) &&
            item->on_outline > 0 && 4 * item->on_outline >= 3 * census->outline)
            guesser->frame = item;
    }
    guesser->has_floor = floor > 0 && 20 * floor >= census->total;
}

bool guess_is_many_doors(const Map *map, size_t doors)
{
    enum { FEWEST_DOORS = 8 };
    return doors >= FEWEST_DOORS && MIN(map->width, map->height) >= 3 &&
           4 * doors > (size_t)map->width * (size_t)map->height;
}

// Doors stand in walls, between floor. A map that lacks one of those has drawn it with the +.
static void doubt_plus_signs(Guesser *guesser)
{
    CensusItem *plus = census_find(guesser->census, "+");
    if (!plus || plus == guesser->frame || plus->source != BY_DEFAULT ||
        !guess_is_many_doors(guesser->map, plus->count))
        return;
    size_t others = 0;
    EACH(const CensusItem, item, &guesser->census->items)
        others += item != plus && is_terrain(guesser->census, item);
    if (others < 2)
        census_doubt(guesser->census, plus, NULL);
}

// Numbers are costs, unless 0 or -1 draws much of the map, or one of them draws its walls.
static bool numbers_are_codes(const Guesser *guesser)
{
    const Census *census = guesser->census;
    const CensusItem *frame = guesser->frame;
    const CensusItem *zeros = census_find(census, "0");
    const CensusItem *empties = census_find(census, "-1");
    size_t costs = 0;
    EACH(const CensusItem, item, &census->items) {
        if (census_is_cost(item) && item->number != floor(item->number))
            return false;
        costs += census_is_cost(item) && item->count > 2;
    }
    if ((is_open(zeros) && (costs <= 1 || 4 * zeros->count > census->total)) ||
        (is_open(empties) && 2 * empties->count > census->total))
        return true;
    if (!frame || !census_is_cost(frame) || guesser->has_floor)
        return frame && census_is_cost(frame);
    // Of two numbers, the inner one is the floor if it is 1 or has the ends on it.
    const CensusItem *inner = census->items.items + (census->items.items == frame);
    return costs == 2 && census_is_cost(inner) && (inner->number == 1 || inner->holds_end) &&
           !frame->holds_end && !has_walls(census);
}

// Symbols that stand alone are the ends, if so many are missing and custom says which is which.
static void guess_ends(Census *census)
{
    CensusItem *lone[2] = {0};
    size_t count = 0;
    bool has_other_walls = has_walls(census);
    EACH(CensusItem, item, &census->items) {
        bool is_spot = item->source == BY_DEFAULT && has_other_walls && suits(item, "goal");
        if (item->count == 1 && item->tile && !is_terrain(census, item) &&
            (is_open(item) || is_spot) && count++ < 2)
            lone[count - 1] = item;
    }
    bool has_start = find_end(census, START_MARKER) != NULL;
    bool has_goal = find_end(census, GOAL_MARKER) != NULL;
    if (count == 1 && !has_start && suits(lone[0], "start"))
        lone[0]->guess = "start";
    else if (count == 1 && !has_goal && suits(lone[0], "goal"))
        lone[0]->guess = "goal";
    if (count != 2 || has_start || has_goal)
        return;
    int order = suits(lone[0], "start") + suits(lone[1], "goal") - suits(lone[1], "start") -
                suits(lone[0], "goal") + (lone[0]->number < lone[1]->number) -
                (lone[0]->number > lone[1]->number);
    if (order != 0) {
        lone[order < 0]->guess = "start";
        lone[order > 0]->guess = "goal";
    }
}

// Returns whether the frame is surely the wall. Open ground can lie all around a map too, but then
// the ends stand on it, or need it to meet, or there is little else.
static bool guess_frame(Guesser *guesser)
{
    Census *census = guesser->census;
    CensusItem *frame = guesser->frame;
    if (census_is_cost(frame))
        return false;
    bool is_door = frame->source == BY_DEFAULT;
    bool is_character = utf8_count(span_of(frame->text)) == 1;
    bool is_only_wall = is_character && !has_walls(census);
    census_doubt(census, frame, "wall");
    if (is_door || (guesser->has_floor && (is_only_wall || is_digit(frame->text[0]))))
        return true;

    const CensusItem *inside = NULL;
    EACH(const CensusItem, item, &census->items)
        inside = !inside && is_open(item) && is_terrain(census, item) ? item : inside;
    bool may_be_ground = suits(frame, "floor");
    bool fills_map = may_be_ground && 4 * frame->count > 3 * census->total;
    bool encloses =
        inside && (has_ends(census) || (may_be_ground && !fills_map) ? joins_ends(guesser, inside)
                                                                     : !may_be_ground);
    bool is_closed = 10 * frame->on_outline >= 9 * census->outline;
    if (frame->holds_end)
        frame->guess = may_be_ground && !guesser->has_floor ? "floor" : OWNER_KNOWS;
    else if (may_be_ground && !(encloses && is_character))
        frame->guess = is_closed && (inside || guesser->has_floor) ? OWNER_KNOWS : NULL;
    else if (!encloses && inside && frame->number == 1)
        frame->guess = OWNER_KNOWS;
    return is_wall(frame) && encloses && is_only_wall && !fills_map;
}

// The one terrain that joins the ends; else the commonest that custom makes floor, unless another
// lies in the two corners where routes tend to end; else the only one beside the walls.
static CensusItem *find_floor(Guesser *guesser)
{
    enum { MOST_TRIED = 8 };
    const Census *census = guesser->census;
    CensusItem *terrains[MOST_TRIED];
    size_t count = 0;
    bool is_walled = has_walls(census);
    EACH(CensusItem, item, &census->items) {
        if (!is_terrain(census, item))
            continue;
        if (census_guesses(item, "floor"))
            return item;
        is_walled |= is_open(item) && suits(item, "wall");
        if (is_open(item) && !suits(item, "wall") && count < MOST_TRIED)
            terrains[count++] = item;
    }
    if (count == 1 && is_walled)
        return terrains[0];
    CensusItem *joining = NULL;
    CensusItem *usual = NULL;
    size_t ways = 0;
    while (count-- > 0) {
        if (has_ends(census) && joins_ends(guesser, terrains[count])) {
            joining = terrains[count];
            ways++;
        }
        usual = suits(terrains[count], "floor") ? terrains[count] : usual;
    }
    const Map *map = guesser->map;
    const CensusItem *corner = census_at(census, map_tile(map, (Point){0, 0}));
    bool has_rival =
        !is_walled && is_open(corner) && corner != usual &&
        corner == census_at(census, map_tile(map, (Point){map->width - 1, map->height - 1}));
    return ways == 1 ? joining : has_rival ? NULL : usual;
}

// A map needs a floor, and most have walls: what custom makes one, or else the one terrain left.
static void guess_terrain(Guesser *guesser)
{
    Census *census = guesser->census;
    EACH(CensusItem, item, &census->items) {
        item->guess = is_open(item) && item->holds_end ? "floor" : item->guess;
        guesser->has_floor |= census_is_cost(item);
    }
    CensusItem *floor = guesser->has_floor ? NULL : find_floor(guesser);
    if (floor)
        floor->guess = "floor";
    size_t left = 0;
    EACH(const CensusItem, item, &census->items)
        left += is_open(item) && is_terrain(census, item);
    bool needs_walls = (floor || guesser->has_floor) && !has_walls(census);
    EACH(CensusItem, item, &census->items) {
        bool is_last = left == 1 && (floor || !suits(item, "floor"));
        if (is_open(item) &&
            ((item->number < 0 && guesser->has_floor) ||
             (needs_walls && is_terrain(census, item) && (suits(item, "wall") || is_last))))
            item->guess = "wall";
    }
}

// Returns whether the structure settles all that has no meaning: the wall, and at most one floor.
static bool guess_tiles(Guesser *guesser)
{
    Census *census = guesser->census;
    guess_lines(census);
    find_frame_and_floor(guesser);
    doubt_plus_signs(guesser);
    bool are_codes = numbers_are_codes(guesser);
    EACH(CensusItem, item, &census->items)
        if (are_codes && census_is_cost(item))
            census_doubt(census, item, NULL);
    guess_ends(census);
    bool settled = guesser->frame && guess_frame(guesser);
    if (!guesser->frame || !census_guesses(guesser->frame, OWNER_KNOWS))
        guess_terrain(guesser);
    EACH(const CensusItem, item, &census->items)
        settled &=
            item == guesser->frame || (item->source != BY_NOTHING && !item->guess) ||
            (census->unknown_items == 2 && !guesser->has_floor && census_guesses(item, "floor") &&
             utf8_count(span_of(item->text)) == 1 && !(item->number > 1));
    if (!settled && census_guesses(census_find(census, "0"), "floor") &&
        census_guesses(census_find(census, "1"), "wall"))
        offer_preset(census, "binary");
    return settled;
}

// Where the owner has small letters of their own and none is s, a g may as well be a goblin.
static void doubt_small_goal(Census *census)
{
    bool has_own_letters = false;
    EACH(const CensusItem, item, &census->items)
        has_own_letters |= census_guesses(item, OWNER_KNOWS) && islower((uint8_t)item->text[0]);
    EACH(CensusItem, item, &census->items)
        if (has_own_letters && !census_find(census, "s") && item->source == BY_DEFAULT &&
            item->meaning.marker && islower((uint8_t)item->text[0]))
            census_doubt(census, item, OWNER_KNOWS);
}

bool guess_symbols(Census *census, const Map *map, bool *settled)
{
    Guesser guesser = {census, map};
    offer_preset(census, map->east_edges ? NULL : likely_preset(census));
    EACH(CensusItem, item, &census->items) {
        // A few symbols in the outer wall of a thin-wall maze are arrows or labels in its openings.
        if (is_open(item))
            item->guess = item->count == item->in_outer_wall && item->count <= 4
                              ? "floor"
                              : convention_for_word(span_of(item->text));
    }
    *settled = !map->east_edges && !census->preset && guess_tiles(&guesser);
    if (map->east_edges)
        guess_ends(census);
    EACH(CensusItem, item, &census->items)
        item->guess = is_open(item) ? OWNER_KNOWS : item->guess;
    doubt_small_goal(census);
    return !guesser.failed;
}
