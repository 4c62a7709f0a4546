#include "read/review/guess.h"

#include "base/utf8.h"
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

static bool is_guessed(const CensusItem *item, const char *meaning)
{
    return item->guess && strcmp(item->guess, meaning) == 0;
}

static bool suits(const CensusItem *item, const char *meaning)
{
    return convention_suits(span_of(item->text), meaning);
}

static bool is_cost(const CensusItem *item)
{
    return item->source == BY_DEFAULT && census_number(item, &(double){0});
}

static bool is_number(const CensusItem *item, double value)
{
    double number = 0;
    return census_number(item, &number) && number == value;
}

// Ground and walls take many tiles, unless the map is a few zeros and ones.
static bool is_terrain(const Census *census, const CensusItem *item)
{
    return item->count > 2 || is_number(item, 0) ||
           (census->unknown_items <= 2 && is_number(item, 1));
}

static bool is_wall(const CensusItem *item)
{
    return item->source == BY_NOTHING ? is_guessed(item, "wall")
                                      : item->meaning.kind.feature == WALL;
}

// A lone X is more likely to mark a spot.
static bool has_walls(const Census *census)
{
    EACH(const CensusItem, item, &census->items)
        if (is_wall(item) && item->count > 1)
            return true;
    return false;
}

// The outline of the drawing: the outermost symbols of each row and column, spaces aside.
typedef struct {
    size_t hits[SYMBOL_IDS]; // of those that stand beside another like them
    size_t length;
    size_t outer_spaces;
} Outline;

static bool has_twin_beside(const Guesser *guesser, Tile tile)
{
    const SymbolId *grid = guesser->census->grid;
    for (Direction side = NORTH; side <= WEST; side += 2)
        if (grid[map_step(guesser->map, tile, side)] == grid[tile])
            return true;
    return false;
}

// Follows a row or a column inward from both of its ends. Returns how many spaces it passed.
static size_t trace_outline(const Guesser *guesser, Outline *outline, Tile first, Tile last,
                            Tile step, SymbolId space)
{
    const SymbolId *grid = guesser->census->grid;
    size_t spaces = 0;
    for (; first <= last && (!grid[first] || grid[first] == space); first += step)
        spaces += grid[first] != 0;
    for (; first < last && (!grid[last] || grid[last] == space); last -= step)
        spaces += grid[last] != 0;
    outline->length += first <= last ? 2 : 0;
    if (first < last) {
        outline->hits[grid[first]] += has_twin_beside(guesser, first);
        outline->hits[grid[last]] += has_twin_beside(guesser, last);
    }
    return spaces;
}

static void survey(Guesser *guesser)
{
    const Map *map = guesser->map;
    const Census *census = guesser->census;
    const CensusItem *blank = census_find(census, "space");
    SymbolId space = blank ? blank->id : 0;
    Outline outline = {0};
    for (int y = 0; y < map->height; y++)
        outline.outer_spaces += trace_outline(guesser, &outline, map_tile(map, (Point){0, y}),
                                              map_tile(map, (Point){map->width - 1, y}), 1, space);
    for (int x = 0; x < map->width; x++)
        (void)trace_outline(guesser, &outline, map_tile(map, (Point){x, 0}),
                            map_tile(map, (Point){x, map->height - 1}), map->stride, space);

    size_t floor = 0;
    EACH(CensusItem, item, &census->items) {
        const Kind *kind = &item->meaning.kind;
        if (item->source != BY_NOTHING && !is_cost(item) && kind->feature == FLOOR &&
            kind->cost == 1 && !item->meaning.marker)
            floor += item->count - (item == blank ? outline.outer_spaces : 0);
        bool may_be_wall =
            is_open(item) || is_cost(item) || (item->source == BY_DEFAULT && kind->feature == DOOR);
        if (may_be_wall && item->id != SHARED_ID && MIN(map->width, map->height) >= 3 &&
            4 * outline.hits[item->id] >= 3 * outline.length)
            guesser->frame = item;
    }
    guesser->has_floor = floor > 0 && 20 * floor >= census->total;
}

// Marks the tiles that are joined to `from` by symbols that are `open`, and counts them.
static size_t flood(Guesser *guesser, const bool open[SYMBOL_IDS], Tile from, bool *seen)
{
    Tiles pending = {0};
    size_t count = 0;
    seen[from] = true;
    for (Tile tile = from;; tile = pending.items[--pending.count]) {
        count++;
        for (Direction side = NORTH; side <= WEST; side += 2) {
            Tile next = map_step(guesser->map, tile, side);
            if (!seen[next] && open[guesser->census->grid[next]]) {
                seen[next] = true;
                guesser->failed |= !array_push(&pending, next);
            }
        }
        if (pending.count == 0)
            break;
    }
    array_free(&pending);
    return count;
}

static bool *new_marks(Guesser *guesser)
{
    bool *seen = memory_zeroed(guesser->map->size, sizeof *seen);
    guesser->failed |= !seen;
    return seen;
}

// Corridors are mostly of one piece, where obstacles on open ground are scattered.
static bool encloses_corridors(Guesser *guesser)
{
    bool open[SYMBOL_IDS] = {0};
    size_t inside = 0;
    bool has_terrain = false;
    EACH(const CensusItem, item, &guesser->census->items) {
        if (item == guesser->frame || is_wall(item) || strcmp(item->text, "space") == 0)
            continue;
        open[item->id] = true;
        inside += item->count;
        has_terrain |= is_open(item) && is_terrain(guesser->census, item);
    }
    bool *seen = has_terrain ? new_marks(guesser) : NULL;
    size_t largest = 0;
    for (Tile tile = 0; seen && tile < guesser->map->size; tile++) {
        size_t piece =
            !seen[tile] && open[guesser->census->grid[tile]] ? flood(guesser, open, tile, seen) : 0;
        largest = MAX(largest, piece);
    }
    free(seen);
    return 2 * largest > inside;
}

static CensusItem *find_end(const Census *census, Marker marker)
{
    EACH(CensusItem, item, &census->items)
        if (item->guess ? is_guessed(item, marker == START_MARKER ? "start" : "goal")
                        : item->source != BY_NOTHING && item->meaning.marker == marker)
            return item;
    return NULL;
}

static bool joins_ends(Guesser *guesser, const CensusItem *floor)
{
    const CensusItem *start = find_end(guesser->census, START_MARKER);
    const CensusItem *goal = find_end(guesser->census, GOAL_MARKER);
    bool *seen = start && goal ? new_marks(guesser) : NULL;
    if (!seen)
        return false;
    bool open[SYMBOL_IDS] = {0};
    EACH(const CensusItem, item, &guesser->census->items)
        open[item->id] = item == floor || (!is_wall(item) && !is_terrain(guesser->census, item));
    (void)flood(guesser, open, start->tile, seen);
    bool joins = seen[goal->tile];
    free(seen);
    return joins;
}

// Whether an end is given on the frame's symbol, or is marked with nothing else around it.
static bool frame_holds_end(const Guesser *guesser)
{
    bool holds = guesser->frame->holds_end;
    for (Marker marker = START_MARKER; marker <= GOAL_MARKER && !holds; marker++) {
        const CensusItem *end = find_end(guesser->census, marker);
        holds = end != NULL;
        for (Direction side = NORTH; end && side <= WEST; side += 2) {
            SymbolId beside = guesser->census->grid[map_step(guesser->map, end->tile, side)];
            holds &= !beside || beside == guesser->frame->id;
        }
    }
    return holds;
}

// Numbers are costs, unless one of them draws the walls, or 0 or -1 draws much of the ground.
static bool numbers_are_codes(const Guesser *guesser)
{
    const Census *census = guesser->census;
    const CensusItem *frame = guesser->frame;
    size_t costs = 0;
    bool has_ones = false;
    bool has_zeros = false;
    bool is_mostly_empty = false;
    EACH(const CensusItem, item, &census->items) {
        double number = 0;
        if (is_cost(item) && census_number(item, &number) && number != floor(number))
            return false;
        costs += is_cost(item) && item->count > 2;
        has_ones |= is_cost(item) && is_number(item, 1) && item != frame;
        has_zeros |= is_open(item) && is_number(item, 0);
        is_mostly_empty |=
            is_open(item) &&
            (is_number(item, 0) ? 4 * item->count > census->total || item == frame
                                : is_number(item, -1) && 2 * item->count > census->total);
    }
    if (is_mostly_empty || (has_zeros && costs <= 1))
        return true;
    return frame && is_cost(frame) &&
           (guesser->has_floor ||
            (has_ones && costs <= 2 && !frame->holds_end && !has_walls(census)));
}

// Returns whether the guess is beyond doubt. Open ground can lie all around a map too.
static bool guess_frame(Guesser *guesser)
{
    CensusItem *frame = guesser->frame;
    bool is_door = frame->source == BY_DEFAULT && frame->meaning.kind.feature == DOOR;
    if (!is_open(frame) && !is_door)
        return false;
    census_doubt(guesser->census, frame);
    bool is_alone = !has_walls(guesser->census);
    bool is_one_tile = utf8_count(span_of(frame->text)) == 1;
    if (is_door || (guesser->has_floor && is_one_tile && (is_alone || is_digit(frame->text[0])))) {
        frame->guess = "wall";
        return true;
    }
    bool may_be_ground = suits(frame, "floor");
    if (frame_holds_end(guesser)) {
        frame->guess = may_be_ground && !guesser->has_floor ? "floor" : OWNER_KNOWS;
        return false;
    }
    bool has_corridors = encloses_corridors(guesser);
    frame->guess = may_be_ground && !(has_corridors && is_one_tile) ? OWNER_KNOWS : "wall";
    return has_corridors && is_alone && is_one_tile &&
           !(may_be_ground && 4 * frame->count > 3 * guesser->census->total);
}

static const char *likely_preset(const Census *census)
{
    const CensusItem *dots = census_find(census, ".");
    if (dots && is_open(census_find(census, "P")) && census_find(census, "%") &&
        !find_end(census, START_MARKER))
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
        if (item->source > BY_DEFAULT)
            return;
    census->preset = name;
    EACH(CensusItem, item, &census->items) {
        if (name && legend_preset_meaning(name, item->text, &item->meaning)) {
            item->by_preset = true;
            item->guess = NULL;
        }
    }
}

// Bars and dashes draw walls if they stand together and nothing else does. So do their corners.
static void guess_lines(Census *census)
{
    bool has_lines = !has_walls(census) && is_open(census_find(census, "|")) &&
                     (is_open(census_find(census, "-")) || is_open(census_find(census, "_")));
    EACH(CensusItem, item, &census->items) {
        bool is_box_line = utf8_code(span_of(item->text)) >> 7 == 0x2500 >> 7;
        bool is_line =
            has_lines && item->text[0] && !item->text[1] && strchr("-|_+", item->text[0]);
        if ((is_box_line || is_line) && item->source <= BY_DEFAULT && !item->by_preset) {
            census_doubt(census, item);
            item->guess = "wall";
        }
    }
}

// Symbols that stand alone are the ends if just so many are missing, and custom says which is
// which.
static void guess_ends(Census *census)
{
    CensusItem *lone[2] = {0};
    size_t count = 0;
    bool has_other_walls = has_walls(census);
    EACH(CensusItem, item, &census->items) {
        bool is_spot = item->source == BY_DEFAULT && is_wall(item) && has_other_walls;
        if (item->count == 1 && !item->on_edges && !is_terrain(census, item) &&
            (is_open(item) || (is_spot && suits(item, "goal"))) && count++ < 2)
            lone[count - 1] = item;
    }
    const CensusItem *start = find_end(census, START_MARKER);
    const CensusItem *goal = find_end(census, GOAL_MARKER);
    if (count == 1 && !start && suits(lone[0], "start")) {
        lone[0]->guess = "start";
    } else if (count == 1 && !goal && suits(lone[0], "goal")) {
        lone[0]->guess = "goal";
    } else if (count == 2 && !start && !goal) {
        int order = suits(lone[0], "start") + suits(lone[1], "goal") - suits(lone[1], "start") -
                    suits(lone[0], "goal");
        if (is_digit(lone[0]->text[0]) && is_digit(lone[1]->text[0]))
            order = strverscmp(lone[1]->text, lone[0]->text);
        if (order != 0) {
            lone[order < 0]->guess = "start";
            lone[order > 0]->guess = "goal";
        }
    }
}

static bool is_open_terrain(const Census *census, const CensusItem *item)
{
    return is_open(item) && is_terrain(census, item) && !item->on_edges;
}

// The one symbol that joins the ends; else the commonest that custom makes floor; else the only one
// beside the walls. Custom does not count against a symbol in the two corners where routes end.
static CensusItem *find_floor(Guesser *guesser)
{
    enum { MOST_TRIED = 8 };
    const Census *census = guesser->census;
    const Map *map = guesser->map;
    CensusItem *joining = NULL;
    CensusItem *usual = NULL;
    CensusItem *last = NULL;
    size_t joining_count = 0;
    size_t count = 0;
    bool is_walled = has_walls(census);
    EACH(CensusItem, item, &census->items) {
        if (is_guessed(item, "floor") && is_terrain(census, item))
            return item;
        is_walled |= is_open_terrain(census, item) && suits(item, "wall");
        if (!is_open_terrain(census, item) || suits(item, "wall"))
            continue;
        last = item;
        if (++count <= MOST_TRIED && joins_ends(guesser, item) && joining_count++ == 0)
            joining = item;
        usual = !usual && suits(item, "floor") ? item : usual;
    }
    const CensusItem *corner = census_at(census, map_tile(map, (Point){0, 0}));
    if (!is_walled && is_open(corner) && corner != usual && joining_count == 0 &&
        corner == census_at(census, map_tile(map, (Point){map->width - 1, map->height - 1})))
        return NULL;
    return joining_count == 1 ? joining : usual ? usual : count == 1 && is_walled ? last : NULL;
}

// In a map that has floor and no walls: what custom makes a wall, or else the one symbol left.
static void guess_walls(Guesser *guesser)
{
    Census *census = guesser->census;
    size_t left = 0;
    EACH(const CensusItem, item, &census->items)
        left += is_open_terrain(census, item);
    EACH(CensusItem, item, &census->items)
        if (is_open_terrain(census, item) &&
            (suits(item, "wall") || (left == 1 && !(guesser->has_floor && suits(item, "floor")))))
            item->guess = "wall";
}

static void guess_terrain(Guesser *guesser)
{
    Census *census = guesser->census;
    EACH(CensusItem, item, &census->items) {
        if (is_open(item) && item->holds_end)
            item->guess = "floor";
        // Among costs, 0 may be free or blocked, but no cost is negative.
        guesser->has_floor |= is_cost(item) && item->count > 1;
    }
    if (guesser->frame && is_guessed(guesser->frame, OWNER_KNOWS))
        return;
    CensusItem *floor = guesser->has_floor ? NULL : find_floor(guesser);
    if (floor)
        floor->guess = "floor";
    if ((floor || guesser->has_floor) && !has_walls(census))
        guess_walls(guesser);
}

// Gives what is still open to the owner. Returns whether all but the frame is one kind of floor.
static bool guess_rest(Guesser *guesser)
{
    Census *census = guesser->census;
    size_t binary = 0;
    size_t others = 0;
    bool has_costs = false;
    EACH(const CensusItem, item, &census->items)
        has_costs |= is_cost(item);
    EACH(CensusItem, item, &census->items) {
        double number = 0;
        if (is_open(item) && has_costs && census_number(item, &number) && number < 0)
            item->guess = "wall";
        else if (is_open(item) && item->count == item->in_outer_wall && item->count <= 4)
            item->guess = "floor"; // arrows or labels in the openings of a thin-wall maze
        else if (is_open(item))
            item->guess = OWNER_KNOWS;
        binary += is_number(item, 0) ? is_guessed(item, "floor")
                                     : is_number(item, 1) && is_guessed(item, "wall");
        bool is_plain_floor = is_guessed(item, "floor") && is_terrain(census, item) &&
                              utf8_count(span_of(item->text)) == 1 && !guesser->has_floor;
        if (item->guess && item != guesser->frame)
            others += is_plain_floor ? 1 : 2;
    }
    if (binary == 2 && !census->preset)
        offer_preset(census, "binary");
    return others <= 1;
}

bool guess_symbols(Census *census, const Map *map, bool *settled)
{
    Guesser guesser = {census, map, .has_floor = map->east_edges != NULL};
    if (!map->east_edges)
        offer_preset(census, likely_preset(census));
    *settled = !census->preset;
    EACH(CensusItem, item, &census->items)
        if (is_open(item))
            item->guess = convention_for_word(span_of(item->text));
    if (!map->east_edges && !census->preset) {
        guess_lines(census);
        survey(&guesser);
    }
    bool are_codes = numbers_are_codes(&guesser);
    EACH(CensusItem, item, &census->items)
        if (are_codes && is_cost(item))
            census_doubt(census, item);
    guess_ends(census);
    *settled &= guesser.frame && guess_frame(&guesser);
    if (!map->east_edges && !census->preset)
        guess_terrain(&guesser);
    *settled &= guess_rest(&guesser);
    return !guesser.failed;
}
