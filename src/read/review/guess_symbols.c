#include "read/review/guess.h"

#include "base/number.h"
#include "base/utf8.h"
#include "read/legend/conventions.h"

#include <ctype.h>

#define WALL_GUESS "wall"
#define FLOOR_GUESS "floor"

static bool looks_like(const CensusItem *item, const char *list)
{
    return convention_lists(list, span_of(item->text));
}

static bool is_box_line(const CensusItem *item)
{
    return utf8_code(span_of(item->text)) >> 7 == 0x2500 >> 7;
}

static bool as_number(const CensusItem *item, double *number)
{
    return number_parse(span_of(item->text), ',', number);
}

bool guess_is_garbled(const Census *census, const CensusItem *item)
{
    double number = 0;
    if (!census->of_table || item->source != BY_NOTHING ||
        number_parse(span_of(item->text), '.', &number) ||
        (item->nameable && !is_digit(item->text[0]) &&
         !span_starts_with(span_of(item->text), "#DIV")))
        return false;
    EACH(const CensusItem, other, &census->items)
        if (other->source == BY_DEFAULT && as_number(other, &number) && number != 1)
            return true;
    return false;
}

static bool is_open(const CensusItem *item)
{
    return item && item->source == BY_NOTHING && !item->guess && !item->by_preset && !item->garbled;
}

static bool is_built_in(const CensusItem *item)
{
    return item && item->source == BY_DEFAULT && !item->guess && !item->by_preset;
}

static bool is_guessed(const CensusItem *item, const char *meaning)
{
    return item->guess && strcmp(item->guess, meaning) == 0;
}

// A lone X is more likely to mark a spot.
static bool has_walls(const Census *census)
{
    EACH(const CensusItem, item, &census->items)
        if (item->guess ? is_guessed(item, WALL_GUESS)
                        : census_is_wall(item) && (item->count > 1 || !looks_like(item, "X x")))
            return true;
    return census->has_thin_walls;
}

// How many tiles are plain floor. A `1` is left out, since it is so often meant as a wall.
static size_t count_floor(const Census *census)
{
    size_t count = 0;
    EACH(const CensusItem, item, &census->items)
        if (item->guess ? is_guessed(item, FLOOR_GUESS)
                        : census_is_floor(item) && !looks_like(item, "1 1.0"))
            count += item->count;
    return count;
}

static bool has_marker(const Census *census, Marker marker)
{
    EACH(const CensusItem, item, &census->items)
        if (item->guess ? is_guessed(item, marker == START_MARKER ? "start" : "goal")
                        : item->meaning.marker == marker)
            return true;
    return false;
}

// Open ground fills the border too, but it also fills most of the inside.
static bool encloses(const Census *census, const CensusItem *item)
{
    size_t inside = census->total - census->border;
    return inside > 0 && 10 * item->on_border >= 7 * census->border &&
           10 * (item->count - item->on_border) < 7 * inside;
}

CensusItem *guess_outer_wall(const Census *census)
{
    EACH(CensusItem, item, &census->items)
        if (is_built_in(item) && encloses(census, item) && !census->has_thin_walls &&
            (item->meaning.kind.feature == DOOR ||
             (looks_like(item, "1") && count_floor(census) > 0)))
            return item;
    return NULL;
}

static size_t count_letter_pairs(const Census *census)
{
    size_t pairs = 0;
    for (int small = 'a'; small <= 'z'; small++) {
        const CensusItem *key = census_find(census, (char[]){(char)small, 0});
        const CensusItem *lock = census_find(census, (char[]){(char)toupper(small), 0});
        pairs += is_open(key) && key->count == 1 && lock && lock->count <= 2;
    }
    return pairs;
}

static const char *likely_preset(const Census *census)
{
    const CensusItem *dots = census_find(census, ".");
    const CensusItem *across = census_find(census, "-");
    const CensusItem *down = census_find(census, "|");
    const CensusItem *cross = census_find(census, "+");
    if (is_open(across) && is_open(down) && dots &&
        (!cross || 4 * cross->count < down->count + across->count) &&
        (!cross || cross->line > across->line || cross->column > across->column))
        return "nethack";
    if (census_find(census, "@") && count_letter_pairs(census) > 0)
        return "letters";
    if (is_open(census_find(census, "P")) && census_find(census, "%") && dots &&
        !has_marker(census, START_MARKER))
        return "pacman";
    return NULL;
}

// Takes the meanings of a preset as given, if that overrides none of the user's.
static bool try_preset(Census *census, const char *name)
{
    EACH(const CensusItem, item, &census->items)
        if (item->source > BY_DEFAULT)
            return false;
    census->preset = name;
    EACH(CensusItem, item, &census->items) {
        Meaning meaning;
        double number = 0;
        if (legend_preset_meaning(
                name, as_number(item, &number) ? number_text(number).text : item->text, &meaning)) {
            item->meaning = meaning;
            item->guess = NULL;
            item->by_preset = true;
        }
    }
    return true;
}

typedef struct {
    size_t kinds; // of positive number that stand more than once
    bool whole;
    double greatest;
    CensusItem *commonest;
} CostSurvey;

static CostSurvey survey_costs(const Census *census)
{
    CostSurvey survey = {.whole = true};
    double number = 0;
    EACH(CensusItem, item, &census->items) {
        if (!is_built_in(item) || !as_number(item, &number) || (item->count == 1 && number != 1))
            continue;
        survey.commonest = survey.commonest ? survey.commonest : item;
        survey.kinds++;
        survey.whole &= number == (double)(long long)number;
        survey.greatest = MAX(survey.greatest, number);
    }
    return survey;
}

// Ones are the walls, unless zeros frame them, or they start in the corner where a walker would.
static bool ones_are_floor(const Census *census, const CensusItem *ones, const CensusItem *empty)
{
    if (encloses(census, empty) && 10 * (census->border - empty->on_border) <= census->border + 10)
        return true;
    bool in_corner = ones->line == empty->line && ones->column < empty->column;
    EACH(const CensusItem, item, &census->items)
        in_corner &= item->line > ones->line || item->column >= ones->column;
    return in_corner && 10 * ones->on_border < 7 * census->border && ones->count >= empty->count;
}

static void guess_binary(Census *census, CensusItem *ones, CensusItem *empty, bool zero)
{
    bool swapped = ones_are_floor(census, ones, empty) ||
                   (!zero && empty->count < ones->count && !encloses(census, ones));
    empty->guess = swapped ? WALL_GUESS : FLOOR_GUESS;
    ones->guess = swapped ? FLOOR_GUESS : WALL_GUESS;
    if (!swapped && zero)
        (void)try_preset(census, "binary");
}

// Files disagree on 0 and -1. Beside ones they make a maze, beside tile ids they are empty, and
// beside costs they block. Returns whether the other numbers are labels rather than costs.
static bool guess_empty_number(Census *census, CensusItem *empty, bool zero)
{
    CostSurvey costs = survey_costs(census);
    if (has_walls(census) || costs.kinds == 0) {
        bool is_ground = zero || !has_walls(census) || 2 * empty->count > census->total;
        empty->guess = is_ground ? FLOOR_GUESS : WALL_GUESS;
        if (zero && costs.kinds == 1 && costs.greatest > 9)
            costs.commonest->guess = WALL_GUESS; // as in a robot's occupancy grid
        return costs.kinds == 0;
    }
    if (costs.kinds == 1 && costs.greatest == 1) {
        guess_binary(census, costs.commonest, empty, zero);
        return true;
    }
    bool labels = costs.whole && (10 * empty->count >= 3 * census->total ||
                                  (costs.kinds <= 3 && encloses(census, costs.commonest)));
    bool frames = encloses(census, empty) && 10 * empty->on_border >= 9 * census->border;
    if (frames || !labels) {
        bool heights = !census->of_table && costs.kinds == 9 && !frames;
        empty->guess = heights ? FLOOR_GUESS : WALL_GUESS;
        if (frames && costs.kinds == 1)
            costs.commonest->guess = FLOOR_GUESS;
        return false;
    }
    empty->guess = FLOOR_GUESS;
    if (costs.greatest > 9 && costs.kinds > 1)
        census->other = WALL_GUESS;
    else
        costs.commonest->guess = WALL_GUESS;
    return costs.kinds <= 3 && !census->other;
}

// Returns whether numbers are labels rather than costs.
static bool guess_numbers(Census *census)
{
    CensusItem *zero = NULL;
    CensusItem *minus_one = NULL;
    double number = 0;
    EACH(CensusItem, item, &census->items) {
        if (!is_open(item) || !as_number(item, &number))
            continue;
        if (number == 0 && !zero)
            zero = item;
        else if (number == -1 && !minus_one)
            minus_one = item;
        else
            item->guess = number >= 0 && number < MIN_COST ? FLOOR_GUESS : WALL_GUESS;
    }
    if (zero && minus_one && minus_one->count > 2 * (census->total - minus_one->count)) {
        zero->guess = WALL_GUESS; // the first tile of a tileset
        zero = NULL;
    } else if (zero && minus_one) {
        minus_one->guess = WALL_GUESS;
    }
    CensusItem *empty = zero ? zero : minus_one;
    return empty && guess_empty_number(census, empty, empty == zero);
}

static void guess_walls(Census *census)
{
    bool had_walls = has_walls(census);
    bool had_floor = count_floor(census) > 0;
    EACH(CensusItem, item, &census->items) {
        bool frames = 10 * item->on_border >= 7 * census->border && item->count > 2 && had_floor &&
                      !looks_like(item, FLOOR_LIKE);
        if (is_open(item) && !had_walls && (encloses(census, item) || frames))
            item->guess = WALL_GUESS;
    }
    // Dashes are floor among other walls, unless bars stand with them and there is other floor.
    bool has_lines = is_open(census_find(census, "|")) && (had_floor || !had_walls);
    had_walls = has_walls(census);
    EACH(CensusItem, item, &census->items) {
        bool line =
            is_box_line(item) || (has_lines && (looks_like(item, "- | _ + =") ||
                                                (looks_like(item, "o") && item->on_border >= 4)));
        bool wall_like = is_open(item) && item->count > 1 && looks_like(item, WALL_LIKE) &&
                         (had_floor || (!had_walls && !looks_like(item, "-")));
        if (!census->has_thin_walls &&
            (wall_like || (line && (is_open(item) || is_built_in(item)))))
            item->guess = WALL_GUESS;
    }
    // With no other sign, the commonest symbol is the floor and the next one the wall.
    EACH(CensusItem, item, &census->items)
        if (is_open(item) && item->count > 1 &&
            (count_floor(census) == 0 || looks_like(item, FLOOR_LIKE)))
            item->guess = FLOOR_GUESS;
    EACH(CensusItem, item, &census->items)
        if (is_open(item) && item->count > 1 && !has_walls(census))
            item->guess = WALL_GUESS;
}

static bool may_be_end(const Census *census, const CensusItem *item, bool numbers_are_labels)
{
    if (item->count != 1 || item->guess || item->by_preset)
        return false;
    if (!is_built_in(item))
        return is_open(item);
    if (looks_like(item, "X x"))
        return has_walls(census);
    return numbers_are_labels && census->total >= 9 && is_digit(item->text[0]) &&
           item->meaning.kind.cost != 1;
}

// Takes the first that fits: in the order of the list, or without one in reading order.
static void guess_end(Census *census, Marker marker, const char *list, bool numbers_are_labels)
{
    const char *meaning = marker == START_MARKER ? "start" : "goal";
    if (has_marker(census, marker))
        return;
    Span rest = span_of(list ? list : "any");
    for (Span symbol; (symbol = span_next_word(&rest, " ")).size > 0;) {
        EACH(CensusItem, item, &census->items) {
            if ((!list || span_is(symbol, item->text)) &&
                may_be_end(census, item, numbers_are_labels)) {
                item->guess = meaning;
                return;
            }
        }
    }
}

static void guess_ends(Census *census, bool numbers_are_labels)
{
    guess_end(census, START_MARKER, START_LIKE, numbers_are_labels);
    guess_end(census, GOAL_MARKER, GOAL_LIKE, numbers_are_labels);
    size_t lone = 0;
    EACH(const CensusItem, item, &census->items)
        lone += may_be_end(census, item, numbers_are_labels);
    if (lone + has_marker(census, START_MARKER) + has_marker(census, GOAL_MARKER) != 2)
        return;
    guess_end(census, START_MARKER, NULL, numbers_are_labels);
    guess_end(census, GOAL_MARKER, NULL, numbers_are_labels);
}

void guess_symbols(Census *census)
{
    // The rules compare every item with every other, and no one draws with so many.
    enum { MOST_UNKNOWN = 128 };
    if (census->unknown_items > MOST_UNKNOWN) {
        census->other = FLOOR_GUESS;
        return;
    }
    EACH(CensusItem, item, &census->items)
        item->garbled = guess_is_garbled(census, item);
    const char *preset = likely_preset(census);
    if (preset)
        (void)try_preset(census, preset);
    EACH(CensusItem, item, &census->items)
        if (is_open(item))
            item->guess = convention_for_word(span_of(item->text));
    CensusItem *outer = guess_outer_wall(census);
    if (outer)
        outer->guess = WALL_GUESS;
    bool numbers_are_labels = guess_numbers(census);
    guess_walls(census);
    guess_ends(census, numbers_are_labels);
    EACH(CensusItem, item, &census->items) {
        if (is_open(item))
            item->guess = FLOOR_GUESS;
        if (item->guess && !item->nameable && !census->other)
            census->other = item->guess;
    }
}
