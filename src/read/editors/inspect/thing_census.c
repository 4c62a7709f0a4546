#include "read/editors/inspect/thing_census.h"

#include "read/editors/paint/ground.h"

#include <stdio.h>

enum { LONGEST_VALUE = 40 };

typedef struct {
    ThingCensus *census;
    ThingLegend *legend;
    bool failed;
    bool has_meaning;

    // The thing in hand.
    const Thing *thing;
    size_t serial;
    size_t count;
    const char *meaning;
    bool is_by_legend;
    bool is_wall;
    bool may_be_wall; // by the guess for its layer
    bool is_on_wall;  // which it does not uncover
} ThingCensusTaker;

typedef struct {
    char text[MAX_SELECTOR_BYTES + 1];
    size_t size;
} SymbolKey;

// Close to how selectors are compared; a sign tells numbers apart.
static SymbolKey key_of(const char *symbol)
{
    SymbolKey key = {0};
    for (const char *at = symbol; *at && key.size < MAX_SELECTOR_BYTES; at++)
        if (*at != ' ' && *at != '_' && (*at != '-' || is_digit(at[1])))
            key.text[key.size++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return key;
}

const ThingCensusRow *thing_census_find(const ThingCensus *census, const char *symbol)
{
    SymbolKey key = key_of(symbol);
    uint32_t number = interner_find_bytes(&census->symbols, key.text, key.size);
    return number < census->rows.count ? &census->rows.items[number] : NULL;
}

static ThingCensusRow *add_row(ThingCensusTaker *taker, ThingCensusGroup group, const char *symbol)
{
    ThingCensus *census = taker->census;
    SymbolKey key = key_of(symbol);
    ThingCensusRow row = {group, .layer = taker->thing->layer, .meaning = taker->meaning};
    uint32_t number = array_reserve(&census->rows, 1)
                          ? interner_add_bytes(&census->symbols, key.text, key.size)
                          : NOT_INTERNED;
    if (number == census->rows.count) {
        row.symbol = arena_text(&census->arena, span_of(symbol));
        census->rows.items[census->rows.count++] = row;
        taker->failed |= !row.symbol;
    }
    taker->failed |= number == NOT_INTERNED;
    return taker->failed ? NULL : &census->rows.items[number];
}

// Counts the thing in hand under a selector. NULL if a legend could not hold that.
PRINTF_LIKE(3, 4)
static ThingCensusRow *count_under(ThingCensusTaker *taker, ThingCensusGroup group,
                                   const char *format, ...)
{
    char symbol[MAX_SELECTOR_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(symbol, sizeof symbol, format, arguments);
    va_end(arguments);
    bool is_plain = group == CENSUS_PORTAL || !strpbrk(symbol, "*{\\");
    if (length > MAX_SELECTOR_BYTES || symbol[length - 1] == ':' || !is_plain)
        return NULL;
    for (char *at = symbol; *at; at++) {
        if ((uint8_t)*at < ' ')
            return NULL;
        *at = (char)(*at == ' ' ? '_' : *at);
    }
    ThingCensusRow *row = add_row(taker, group, symbol);
    if (!row || row->last_counted == taker->serial)
        return row;
    row->last_counted = taker->serial;
    row->count += taker->count;
    row->unknown += taker->meaning ? 0 : taker->count;
    row->has_wall |= taker->is_wall;
    row->is_on_wall |= taker->is_on_wall;
    row->may_be_wall |= taker->may_be_wall && group != CENSUS_LAYER;
    row->is_by_legend |= taker->is_by_legend;
    row->is_mixed |=
        strcmp(row->meaning ? row->meaning : "", taker->meaning ? taker->meaning : "") != 0;
    return row;
}

// A guess that uses a property says more than one that does not.
static void offer_guess(ThingCensusRow *row, MeaningGuess guess)
{
    if (!row->guess.text[0] || (strchr(guess.text, '{') && !strchr(row->guess.text, '{')))
        row->guess = guess;
}

static bool count_name(void *context, const char *name)
{
    ThingCensusTaker *taker = context;
    ThingCensusRow *row = count_under(taker, CENSUS_NAME, "name:%s", name);
    // A guess for its class covers its other names, and one for those would override it.
    const char *label = thing_label(taker->thing);
    if (row && (name == label || !guess_for_name(label, taker->thing).text[0]))
        offer_guess(row, guess_for_name(name, taker->thing));
    return false;
}

static void count_property(ThingCensusTaker *taker, const Property *property)
{
    MeaningGuess guess = guess_for_property(property);
    bool is_set = property_is_set(property);
    if ((!is_set && !guess.text[0]) || !thing_has_in_force(taker->thing, property))
        return;
    ThingCensusRow *row =
        is_set ? count_under(taker, CENSUS_PROPERTY, "prop:%s", property->name) : NULL;
    size_t parent = row ? (size_t)(row - taker->census->rows.items) : 0;
    if (row)
        row->parent = parent;
    if (strcmp(property->value, "true") != 0) {
        // The values of `type` and `class` are listed as names.
        if (property->type != PROPERTY_TEXT || strlen(property->value) > LONGEST_VALUE ||
            words_match(property->name, "type") || words_match(property->name, "class"))
            return;
        row = count_under(taker, CENSUS_VALUE, "prop:%s:%s", property->name, property->value);
    }
    if (row) {
        row->parent = parent;
        offer_guess(row, guess);
    }
}

static void count_tile(ThingCensusTaker *taker)
{
    const Thing *thing = taker->thing;
    LayerType type = thing->layer->type;
    if (type == LAYER_RULE_TILES || type == LAYER_INT_GRID_SKIN)
        return;
    ThingCensusGroup group = type == LAYER_INT_GRID ? CENSUS_INT_GRID : CENSUS_TILE;
    const char *label = thing_label(thing);
    ThingCensusRow *row = NULL;
    if (group == CENSUS_INT_GRID && label[0])
        row = count_under(taker, CENSUS_NAME, "name:%s", label);
    if (!row && thing->tileset && thing->tileset->name[0])
        row = count_under(taker, group, "tile:%s:%u", thing->tileset->name, thing->local_id);
    if (!row && thing->global_id)
        row = count_under(taker, group, "tile:%u", thing->global_id);
    if (row && group == CENSUS_INT_GRID) {
        offer_guess(row, guess_for_int_grid(thing));
        row->needs_guess |= !taker->meaning;
    }
}

static const char *keep_meaning(ThingCensusTaker *taker, const ThingMeaning *found)
{
    Buffer text = {0};
    meaning_write(&text, found->source == MEANT_BY_ENTRY
                             ? &taker->legend->entries.items[found->entry].meaning
                             : &found->meaning);
    const char *kept = arena_text(&taker->census->arena, buffer_span(&text));
    taker->failed |= text.failed || !kept;
    buffer_free(&text);
    return kept;
}

static void count_portal(ThingCensusTaker *taker)
{
    PortalGuess guess;
    const Exits *exits = taker->legend->reading->exits;
    if (!exits->names_a_map || !guess_portal(taker->thing, exits, &guess))
        return;
    ThingCensusRow *row = count_under(taker, CENSUS_PORTAL, "%s", guess.selector);
    if (row)
        row->group = CENSUS_PORTAL;
    // Some pixels are so near the corner that they might be tiles.
    if (row && (!span_starts_with(span_of(row->guess.text), "portal") ||
                span_ends_with_any_case(span_of(guess.meaning.text), " px")))
        row->guess = guess.meaning;
}

static bool count_thing(void *context, const Thing *thing, const ThingMeaning *found, size_t count,
                        bool is_on_wall)
{
    ThingCensusTaker *taker = context;
    taker->is_wall = found->is_solid || found->meaning.sides;
    taker->may_be_wall = !found->source && thing->layer->type != LAYER_INT_GRID &&
                         strcmp(guess_for_layer(thing->layer).text, "wall") == 0;
    taker->is_on_wall = is_on_wall && !uncovers_walls(&found->meaning);
    taker->thing = thing;
    taker->serial++;
    taker->count = count;
    taker->meaning = found->source ? keep_meaning(taker, found) : NULL;
    taker->is_by_legend =
        found->source == MEANT_BY_PROPERTY ||
        (found->source == MEANT_BY_ENTRY && found->entry >= taker->legend->built_in_count);
    taker->has_meaning |= found->source != MEANT_BY_NOTHING;
    taker->census->has_own_meanings |= found->source == MEANT_BY_PROPERTY;
    if (found->source == MEANT_BY_ENTRY)
        taker->census->wins[found->entry] += count;

    for (const LayerInfo *layer = thing->layer; layer; layer = layer->group) {
        ThingCensusRow *row = layer->type == LAYER_INT_GRID_SKIN
                                  ? NULL
                                  : count_under(taker, CENSUS_LAYER, "layer:%s", layer->name);
        if (row && layer->type != LAYER_INT_GRID) {
            row->layer = layer;
            offer_guess(row, guess_for_layer(layer));
        }
    }
    (void)thing_any_name(thing, count_name, taker);
    for (PropertyOwner owner = OF_LAYER; owner <= OF_OBJECT; owner++) {
        Properties all = thing_properties_of(thing, owner);
        EACH(const Property, property, &all)
            count_property(taker, property);
    }
    if (thing_shapes(thing).count > 0)
        count_under(taker, CENSUS_SHAPE, "shape");
    count_tile(taker);
    if (!meaning_is_portal(&found->meaning))
        count_portal(taker);
    return !taker->failed;
}

// No guess may take a wall away: by giving one another meaning, or by laying floor or a door on it.
static void spare_walls(ThingCensusRow *row)
{
    Meaning guess;
    if (!row->guess.text[0] || meaning_try_parse(span_of(row->guess.text), &guess, &(Span){0}))
        return;
    bool keeps_wall =
        guess.kind.feature == WALL || is_handled(&guess) || row->group == CENSUS_PORTAL;
    if ((row->has_wall && !keeps_wall) || (row->is_on_wall && uncovers_walls(&guess)) ||
        (row->may_be_wall && is_plain_ground(&guess)))
        row->guess = row->needs_guess ? (MeaningGuess){"ignore"} : (MeaningGuess){""};
}

bool thing_census_take(ThingCensus *census, const Project *project, Slice maps, ThingLegend *legend)
{
    *census = (ThingCensus){.wins = memory_zeroed(legend->entries.count, sizeof *census->wins)};
    ThingCensusTaker taker = {census, legend, .failed = !census->wins};
    for (size_t map = maps.first; map < maps.end && !taker.failed; map++) {
        Sketch sketch = {{NULL, project, map, legend, WALKER_REACH, count_thing, &taker}};
        taker.failed |= !sketch_paint(&sketch);
        sketch_free(&sketch);
    }
    // With no meaning at all a map cannot be read, so then every guess is needed.
    bool needs_all = !taker.has_meaning && !legend->reading->exits->is_joined;
    EACH(ThingCensusRow, row, &census->rows) {
        spare_walls(row);
        row->needs_guess |= needs_all && row->guess.text[0];
    }
    return !taker.failed;
}

void thing_census_free(ThingCensus *census)
{
    arena_free(&census->arena);
    interner_free(&census->symbols);
    array_free(&census->rows);
    free(census->wins);
}
