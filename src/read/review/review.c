#include "read/review/review.h"

#include "read/review/advice.h"

#include <math.h>

// Whether the map has two different built-in symbols for this end, and the end is wanted.
static bool has_rival_ends(const Reading *reading, Marker marker)
{
    size_t symbols = 0;
    EACH(const TileSpec, spec, &reading->symbols.specs)
        symbols += spec->interned && spec->marker == marker && spec->entry->scope == SCOPE_BUILT_IN;
    return symbols > 1 && uses_own_ends(reading->options, marker);
}

static bool has_markers(const Map *map)
{
    return map->starts.count > 0 || map->goals.count > 0;
}

// Whether a map of a few costs has two that stand on one tile each. Most maps fail this at once.
static bool has_two_lone_costs(const Map *map)
{
    enum { FEWEST = 3, MOST = 5 };
    if (has_markers(map) || map->floor_kinds < FEWEST || map->floor_kinds > MOST || map->own_costs)
        return false;
    uint8_t counts[BYTE_KINDS] = {[KIND_WALL] = 2};
    int lone = map->floor_kinds;
    for (size_t tile = 0; tile < map->size && lone >= 2; tile++)
        if (counts[map->tiles[tile]] < 2 && ++counts[map->tiles[tile]] == 2)
            lone--;
    return lone >= 2;
}

// Whether, for some two of four bits, each tile's one equals its neighbour's other.
static bool bits_agree(const Map *map, Direction side)
{
    unsigned pairs = 0x7bde; // bit 4a + b, where a and b differ
    for (Tile tile = map->stride; pairs && tile < map->size - map->stride; tile++) {
        Tile next = map_step(map, tile, side);
        if (map_is_wall(map, tile) || map_is_wall(map, next))
            continue;
        unsigned own = (unsigned)map_cost(map, tile);
        unsigned other = (unsigned)map_cost(map, next);
        for (unsigned a = 0; a < 4; a++)
            pairs &= ~(((own >> a & 1 ? ~other : other) & 15) << 4 * a);
    }
    return pairs != 0;
}

// Generators save a maze as a number a cell, with a bit for each of its four walls.
static bool has_wall_bits(const Reading *reading)
{
    const Map *map = reading->map;
    double least = 0;
    double greatest = 0;
    map_cost_range(map, &least, &greatest);
    return reading->clues.is_table && !reading->forced && map->floor_kinds > 8 && greatest <= 15 &&
           MIN(map->width, map->height) >= 4 && bits_agree(map, EAST) && bits_agree(map, SOUTH);
}

// Many rows of a few numbers, or of numbers under named columns.
static bool is_list_of_numbers(const Reading *reading)
{
    const Map *map = reading->map;
    if (!reading->clues.is_table || reading->forced || has_markers(map))
        return false;
    return reading->clues.column_names ? map->height > 2 * map->width
                                       : map->width <= 3 && map->height > 10 * map->width;
}

static bool is_largely_plus_signs(const Reading *reading)
{
    const Map *map = reading->map;
    const TileSpec *door = reading->symbols.ascii['+'];
    if (!door || !door->interned || door->entry->scope != SCOPE_BUILT_IN)
        return false;
    size_t doors = 0;
    for (size_t tile = 0; tile < map->size; tile++)
        doors += map->tiles[tile] == door->number;
    return guess_is_many_doors(map, doors);
}

bool review_is_needed(const Reading *reading)
{
    const Map *map = reading->map;
    TileSpec *const *ascii = reading->symbols.ascii;
    bool has_floor = reading->clues.has_blank_floor || (ascii['.'] && ascii['.']->interned) ||
                     (ascii[' '] && ascii[' ']->interned);
    // Ones around one other number are a table of costs, unless the start is given on that number.
    const Locations *starts = reading->options->starts;
    Point probe = starts && starts->count > 0 && map_contains(map, starts->items->at)
                      ? starts->items->at
                      : (Point){0};
    bool has_two_costs =
        map->floor_kinds == 2 && (map_cost(map, map_tile(map, probe)) != 1 ||
                                  map_cost(map, map_tile(map, (Point){0, map->height / 2})) != 1);
    return (reading->clues.may_be_walled && (has_floor || has_two_costs || map_has(map, DOOR))) ||
           has_rival_ends(reading, START_MARKER) || has_rival_ends(reading, GOAL_MARKER) ||
           is_largely_plus_signs(reading) || has_two_lone_costs(map) || has_wall_bits(reading) ||
           is_list_of_numbers(reading);
}

// Tiles recur. The names above the columns of records do not, and nor do the keys in their rows.
static bool is_table_of_records(const Reading *reading)
{
    const Census *census = reading->census;
    const Map *map = reading->map;
    if (!reading->clues.is_table || reading->forced || map->height < 3)
        return false;
    size_t names = 0;
    size_t keys = 0;
    EACH(const CensusItem, item, &census->items) {
        if (item->count > 1 || !isnan(item->number))
            continue;
        names += map_point(map, item->tile).y == 0;
        keys += item->source == BY_NOTHING && strlen(item->text) > 4;
    }
    return is_list_of_numbers(reading) ||
           (census->unknown_items > 0 && (names == (size_t)map->width || census->overflowed ||
                                          (keys >= 3 && 2 * keys > (size_t)map->height)));
}

// The one symbol all around a marker, or NULL.
static CensusItem *find_surrounding(const Reading *reading, Tile tile)
{
    const SymbolId *grid = reading->census->grid;
    Tile found = 0;
    int sides = 0;
    for (Direction side = NORTH; side <= WEST; side += 2) {
        Tile beside = map_step(reading->map, tile, side);
        if (grid[beside] && found && grid[beside] != grid[found])
            return NULL;
        found = grid[beside] ? beside : found;
        sides += grid[beside] != 0;
    }
    return sides > 1 ? census_at(reading->census, found) : NULL;
}

// No wall lies under an end, or all around one.
static void mark_ends(const Reading *reading)
{
    const Map *map = reading->map;
    EACH(const CensusItem, end, &reading->census->items) {
        CensusItem *around = end->meaning.marker && end->tile && !map->east_edges
                                 ? find_surrounding(reading, end->tile)
                                 : NULL;
        if (around)
            around->holds_end = true;
    }
    for (Marker marker = START_MARKER; marker <= GOAL_MARKER; marker++) {
        const Locations *given = given_ends(reading->options, marker);
        for (size_t i = 0; given && i < given->count; i++) {
            Point at = given->items[i].at;
            at = (Point){at.x < 0 ? at.x + map->width : at.x, at.y < 0 ? at.y + map->height : at.y};
            CensusItem *item = given->items[i].map.size == 0 && map_contains(map, at)
                                   ? census_at(reading->census, map_tile(map, at))
                                   : NULL;
            if (item)
                item->holds_end = true;
        }
    }
}

// Each of these takes meanings away, and returns why; or NULL.
static const char *doubt_rival_ends(const Reading *reading)
{
    const char *why = NULL;
    EACH(CensusItem, item, &reading->census->items) {
        Marker marker = item->meaning.marker;
        if (item->source != BY_DEFAULT || !marker || !has_rival_ends(reading, marker))
            continue;
        census_doubt(reading->census, item, OWNER_KNOWS);
        why = marker == START_MARKER ? "more than one of these could be the start"
                                     : "more than one of these could be the goal";
    }
    return why;
}

// Four or five small numbers of which two stand alone are wall, floor, start and goal.
static const char *doubt_few_codes(Census *census)
{
    size_t lone = 0;
    EACH(const CensusItem, item, &census->items) {
        if (item->number > 9 || item->number != floor(item->number))
            return NULL;
        lone += item->count == 1 && item->source == BY_DEFAULT;
    }
    if (lone != 2 || census->items.count < 4 || census->items.count > 5)
        return NULL;
    EACH(CensusItem, item, &census->items)
        if (item->source == BY_DEFAULT)
            census_doubt(census, item, NULL);
    return "so few numbers look like codes (if they are costs, give those that stand alone their "
           "own, as in 2=2)";
}

// Why a symbol that the user may expect to have a meaning has none, or NULL.
static const char *explain_unknown(const Reading *reading)
{
    bool has_costs = false;
    EACH(const CensusItem, item, &reading->census->items)
        has_costs |= census_is_cost(item);
    EACH(const CensusItem, item, &reading->census->items) {
        if (item->source != BY_NOTHING)
            continue;
        if (item->number > 0 && reading->symbols.numbers_are_codes)
            return "the legend makes a number floor, so the others are codes (for a table of "
                   "costs, give that number the cost 1 instead)";
        if (item->number == 0 && has_costs)
            return "among costs, 0 is a wall or needs a cost, such as 1";
        EACH(const LegendEntry, entry, &reading->built_ins)
            if (entry->meaning.marker && strcmp(entry->text, item->text) == 0 &&
                !symbol_table_find(&reading->symbols, span_of(item->text)))
                return "a legend that names a start or a goal replaces the built-in symbols for it";
    }
    return NULL;
}

static void write_owners_part(const Census *census, Buffer *message)
{
    if (advice_has_options(census, true))
        buffer_text(message, "put wall, floor, start, goal or a cost for each ?, and ");
}

static Verdict refuse_with_advice(Reading *reading, const char *why)
{
    const Census *census = reading->census;
    const CensusItem *first = NULL;
    EACH(const CensusItem, item, &census->items)
        if (item->source == BY_NOTHING &&
            (!first || item->line < first->line ||
             (item->line == first->line && item->column < first->column)))
            first = item;
    Buffer message = {0};
    buffer_text(&message, "no meaning for ");
    advice_write_unknown(census, &message);
    const char *remarks[] = {why, reading->remark};
    for (size_t i = 0; i < LENGTH(remarks); i++)
        if (remarks[i])
            buffer_printf(&message, "; %s", remarks[i]);
    if (advice_has_options(census, false)) {
        buffer_text(&message, "; ");
        write_owners_part(census, &message);
        buffer_text(&message, "try");
        advice_write_options(census, &message);
    }
    (void)reading_fail(
        reading, place_in(reading, first ? first->line : 0, first ? first->column : 0), &message);
    return VERDICT_REFUSED;
}

static bool refuse_other_tables(Reading *reading)
{
    if (is_table_of_records(reading))
        return reading_fail_as_no_grid(reading, "a table of records");
    return !has_wall_bits(reading) ||
           fail(reading->error, ERROR_INPUT,
                "each number here has a bit for each wall of its cell, which cannot be read; draw "
                "the maze as text, or if the numbers are costs, use " SETTING_INPUT_FORMAT
                " table");
}

Verdict review(Reading *reading, Legend *amendments)
{
    Census *census = reading->census;
    census_sort(census);
    if (!refuse_other_tables(reading))
        return VERDICT_REFUSED;
    mark_ends(reading);
    const char *why = doubt_rival_ends(reading);
    bool all_known = census->unknown_items == 0;
    const char *few_codes = doubt_few_codes(census);
    why = all_known ? few_codes : why;
    bool settled = false;
    if (!guess_symbols(census, reading->map, &settled))
        return VERDICT_REFUSED;
    if (census->unknown_items == 0)
        return VERDICT_ACCEPTED;
    if (!why && is_largely_plus_signs(reading) && census_find(census, "+")->guess)
        why = "so many + are hardly doors (if they are, give +=door)";
    if (amendments && (settled || reading->inspection))
        return advice_make_legend(census, amendments, reading->error) ? VERDICT_AMENDED
                                                                      : VERDICT_REFUSED;
    return refuse_with_advice(reading, why                                ? why
                                       : advice_has_options(census, true) ? explain_unknown(reading)
                                                                          : NULL);
}

bool review_faulty_maze(Reading *reading, const Error *fault)
{
    Census *census = reading->census;
    census_sort(census);
    mark_ends(reading);
    if (!guess_symbols(census, reading->map, &(bool){false}))
        return false;
    Buffer message = {0};
    buffer_printf(&message, "%s; fix the drawing, or to read each character as a tile, ",
                  fault->text);
    write_owners_part(census, &message);
    buffer_text(&message, "use " SETTING_INPUT_FORMAT " text");
    advice_write_options(census, &message);
    (void)reading_fail(reading, (Place){0}, &message);
    reading->error->placed = fault->placed;
    return false;
}
