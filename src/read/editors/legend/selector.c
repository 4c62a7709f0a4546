#include "read/editors/legend/selector.h"

#include "base/number.h"

static const char *const PREFIXES[] = {
    [SELECT_LAYER] = "layer:", [SELECT_NAME] = "name:", [SELECT_PROPERTY] = "prop:",
    [SELECT_TILE] = "tile:",   [SELECT_ID] = "id:",
};

static bool find_type(Span symbol, SelectorType *type)
{
    for (*type = 0; *type < LENGTH(PREFIXES); ++*type) {
        Span prefix = {symbol.data, MIN(symbol.size, strlen(PREFIXES[*type]))};
        if (span_is_any_case(prefix, PREFIXES[*type]))
            return true;
    }
    return span_is_any_case(symbol, "shape");
}

bool selector_is_meant(Span symbol)
{
    SelectorType type;
    return find_type(symbol, &type);
}

static bool parse_id(Span text, uint32_t *id)
{
    long long number = 0;
    bool valid =
        number_parse_whole(span_trim(text), &number) && number >= 0 && number <= UINT32_MAX;
    *id = (uint32_t)number;
    return valid;
}

// [TILESET:]ID[-ID]
static bool parse_tiles(Selector *selector, char *rest)
{
    char *colon = strrchr(rest, ':');
    selector->word = colon ? rest : NULL;
    if (colon) {
        *colon = '\0';
        rest = colon + 1;
    }
    const char *dash = strchr(rest, '-');
    Span first = {rest, dash ? (size_t)(dash - rest) : strlen(rest)};
    return parse_id(first, &selector->first_id) &&
           parse_id(dash ? span_of(dash + 1) : first, &selector->last_id) &&
           selector->first_id <= selector->last_id;
}

bool selector_parse(Selector *selector, Span symbol, Arena *arena, Error *error)
{
    *selector = (Selector){.text = arena_text(arena, symbol)};
    (void)find_type(symbol, &selector->type);
    if (!selector->text || selector->type == SELECT_SHAPE)
        return selector->text != NULL;
    char *rest = arena_text(arena, span_from(symbol, strlen(PREFIXES[selector->type])));
    if (!rest)
        return false;
    selector->word = rest;
    char *colon = selector->type == SELECT_PROPERTY ? strchr(rest, ':') : NULL;
    if (colon) {
        *colon = '\0';
        selector->value = colon + 1;
    }
    if (selector->type == SELECT_TILE)
        return parse_tiles(selector, rest) ||
               fail(error, ERROR_INPUT,
                    "the legend's '%.*s' is not valid; write tile:12, tile:3-9 or tile:TILESET:4",
                    SPAN_SHOWN(symbol));
    return rest[0] || fail(error, ERROR_INPUT,
                           "the legend's '%.*s' is not valid; a name must follow the colon",
                           SPAN_SHOWN(symbol));
}

static bool is_in_layer(const Thing *thing, const char *name)
{
    if (thing->layer->type == LAYER_INT_GRID_SKIN)
        return false;
    for (const LayerInfo *layer = thing->layer; layer; layer = layer->group)
        if (thing_words_match(layer->name, name))
            return true;
    return false;
}

static bool is_name(const void *wanted, const char *name)
{
    return thing_words_match(wanted, name);
}

// Numbers are compared as numbers, so that 2 is 2.0 and is not -2.
static bool values_match(const char *a, const char *b)
{
    double first = 0;
    double second = 0;
    if (number_parse(span_of(a), '.', &first) && number_parse(span_of(b), '.', &second))
        return first == second;
    return thing_words_match(a, b);
}

static bool has_property(const Thing *thing, const Selector *selector)
{
    Properties values = thing_property(thing, selector->word);
    EACH(const Property, property, &values)
        if (selector->value ? values_match(property->value, selector->value)
                            : property_is_set(property))
            return true;
    return false;
}

static bool has_tile(const Thing *thing, const Selector *selector)
{
    if (selector->word ? !thing->tileset || !thing_words_match(thing->tileset->name, selector->word)
                       : !thing->global_id)
        return false;
    uint32_t id = selector->word ? thing->local_id : thing->global_id;
    return id >= selector->first_id && id <= selector->last_id;
}

static bool has_shape(const Thing *thing)
{
    EACH(const TileType, tile, &thing->tile)
        if (tile->has_shape)
            return true;
    return false;
}

bool selector_matches(const Selector *selector, const Thing *thing)
{
    switch (selector->type) {
    case SELECT_LAYER:
        return is_in_layer(thing, selector->word);
    case SELECT_NAME:
        return thing_any_name(thing, is_name, selector->word);
    case SELECT_PROPERTY:
        return has_property(thing, selector);
    case SELECT_TILE:
        return has_tile(thing, selector);
    case SELECT_ID:
        return thing->id && thing_words_match(thing->id, selector->word);
    case SELECT_SHAPE:
        return has_shape(thing);
    }
    return false;
}
