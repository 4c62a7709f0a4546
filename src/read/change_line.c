#include "read/change_line.h"

#include "base/number.h"
#include "map/atlas.h"
#include "read/legend/meaning.h"

#include <limits.h>

#define BLANKS " \t"

static const struct {
    const char *word;
    const char *form;
} CHANGES[] = {
    [CHANGE_TILES] = {"set", "set X,Y MEANING, or set X,Y X,Y MEANING for a rectangle"},
    [CHANGE_EDGE] = {"edge", "edge X,Y N|E|S|W MEANING"},
    [CHANGE_RESET] = {"reset", "reset alone on its line"},
};

// A spreadsheet pads a short row with its separator.
static Span without_padding(Span line)
{
    while (line.size > 0 && span_has(span_of(BLANKS ",;"), line.data[line.size - 1]))
        line.size--;
    return line;
}

static bool take_type(Span *rest, ChangeType *type)
{
    Span word = span_next_word(rest, BLANKS);
    for (*type = CHANGE_TILES; *type <= CHANGE_RESET; ++*type)
        if (span_is_any_case(word, CHANGES[*type].word))
            return true;
    return false;
}

bool change_line_resembles(Span line)
{
    ChangeType type;
    line = without_padding(line);
    return take_type(&line, &type);
}

bool change_line_parse_coordinate(Span text, int *coordinate)
{
    long long value = 0;
    bool parsed = number_parse_whole(text, &value) && llabs(value) <= INT_MAX;
    *coordinate = (int)value;
    return parsed;
}

// Leaves `rest` as it is unless it starts with a place.
static bool take_location(Span *rest, Location *location)
{
    const char *comma = rest->size ? memchr(rest->data, ',', rest->size) : NULL;
    if (!comma)
        return false;
    Span after = span_from(*rest, (size_t)(comma - rest->data) + 1);
    (void)span_next_word(&after, BLANKS);
    Location parsed;
    if (!location_parse((Span){rest->data, rest->size - after.size}, &parsed) || parsed.in_metres)
        return false;
    *location = parsed;
    *rest = after;
    return true;
}

// Returns what is wrong, or NULL.
static const char *take_place(Span *rest, MapChange *change)
{
    Location first;
    if (!take_location(rest, &first))
        return "the place is not X,Y";
    Location second = first;
    if (change->type == CHANGE_TILES)
        (void)take_location(rest, &second);
    else if (!direction_parse(span_next_word(rest, BLANKS), &change->side) ||
             change->side > NORTHWEST || is_diagonal(change->side))
        return "the side is not N, E, S or W";
    if (second.map.size > 0 && !span_equals(first.map, second.map))
        return "the corners are in different maps";
    Point a = first.at;
    Point b = second.at;
    change->map = first.map;
    change->box = (Box){{MIN(a.x, b.x), MIN(a.y, b.y)}, {MAX(a.x, b.x), MAX(a.y, b.y)}};
    return span_trim(*rest).size == 0 ? "the meaning is missing" : NULL;
}

static bool suits_an_edge(const Kind *kind)
{
    return kind->feature == WALL || is_door(kind) || (kind->feature == FLOOR && kind->cost == 1);
}

bool change_line_parse(Span line, Place place, MapChange *change, Error *error)
{
    *change = (MapChange){0};
    Span rest = without_padding(line);
    if (!take_type(&rest, &change->type))
        return fail_at(error, ERROR_INPUT, place, "a change starts with set, edge or reset");
    const char *fault = span_trim(rest).size > 0 ? "something follows the word" : NULL;
    if (change->type != CHANGE_RESET)
        fault = take_place(&rest, change);
    if (fault)
        return fail_at(error, ERROR_INPUT, place, "%s; write %s", fault,
                       CHANGES[change->type].form);
    if (change->type == CHANGE_RESET)
        return true;

    Meaning meaning;
    if (!meaning_parse(span_trim(rest), &meaning, error)) {
        error_finish(error, place);
        return false;
    }
    if (meaning.ignored || meaning.opens)
        return fail_at(error, ERROR_INPUT, place,
                       "ignore and opens are only for editor files; use floor, or key NAME");
    if (meaning_is_portal(&meaning) || meaning_has_lock(&meaning))
        return fail_at(
            error, ERROR_INPUT, place,
            "a change cannot make a portal, or a thing with a lock; use warp, or put the "
            "lock beside it");
    if (meaning.sides)
        return fail_at(error, ERROR_INPUT, place, "to block one side, write edge X,Y N|E|S|W wall");
    if (meaning.marker != NO_MARKER)
        return fail_at(error, ERROR_INPUT, place,
                       "a change cannot make a start or a goal; give the ends in each query");
    if (change->type == CHANGE_EDGE && !suits_an_edge(&meaning.kind))
        return fail_at(error, ERROR_INPUT, place,
                       "an edge can be wall, floor, door, locked or gate; use set for a tile");
    change->kind = meaning.kind;
    memcpy(change->name, meaning.name, sizeof change->name);
    return true;
}
