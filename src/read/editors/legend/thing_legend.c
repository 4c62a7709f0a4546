#include "read/editors/legend/thing_legend.h"

#include <stdio.h>

// Walls come first, so that a door in a layer of walls, or with a collision shape, is a door.
static const char BUILT_INS[] =
    "layer:wall layer:walls layer:collision layer:collisions layer:solid layer:obstacles = wall\n"
    "name:wall name:walls name:collision name:collisions name:solid name:obstacles = wall\n"
    "prop:solid prop:collides prop:blocked shape = wall\n"
    "name:start name:player name:spawn name:player_start = start\n"
    "name:goal name:exit name:finish = goal\n"
    "name:door = door\n"
    "name:key = key\n";

bool thing_fail(const Thing *thing, Error *error, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return fail(error, ERROR_INPUT, "%s: %s", thing_describe(thing).text, message);
}

bool thing_legend_add(ThingLegend *legend, Span symbol, const Meaning *meaning, LegendScope scope,
                      Error *error)
{
    ThingEntry entry = {.meaning = *meaning, .scope = scope};
    return selector_parse(&entry.selector, symbol, &legend->arena, error) &&
           array_push(&legend->entries, entry);
}

// A legend splits its symbols at spaces, so "layer:Deep water" comes as two.
static bool continues_selector(const LegendEntry *entry)
{
    return entry->continues && entry->type != SYMBOL_OTHER &&
           !selector_is_meant(span_of(entry->text));
}

static bool add_entries(ThingLegend *legend, const Legend *source, Reading *reading)
{
    Buffer symbol = {0};
    bool added = true;
    for (size_t i = 0; added && source && i < source->count; i++) {
        const LegendEntry *entry = &source->items[i];
        if (entry->type == SYMBOL_OTHER) {
            legend->other = entry->meaning;
            legend->has_other = true;
        } else if (selector_is_meant(span_of(entry->text))) {
            symbol.count = 0;
            buffer_text(&symbol, entry->text);
            while (i + 1 < source->count && continues_selector(&source->items[i + 1]))
                buffer_printf(&symbol, " %s", source->items[++i].text);
            added =
                !symbol.failed && thing_legend_add(legend, buffer_span(&symbol), &entry->meaning,
                                                   entry->scope, reading->error);
        } else if (entry->scope == SCOPE_THIS_MAP) {
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's symbol '%s' selects nothing in an editor's file; start it with "
                    "layer:, name:, prop:, tile: or id:",
                    entry->text);
        }
    }
    buffer_free(&symbol);
    return added;
}

bool thing_legend_init(ThingLegend *legend, Reading *reading)
{
    *legend = (ThingLegend){.other = {.kind = {.feature = FLOOR, .cost = 1}}};
    if (!legend_add_text(&reading->built_ins, span_of(BUILT_INS), "built in", SCOPE_BUILT_IN,
                         reading->error))
        return false;
    legend->built_in_count = reading->built_ins.count;
    const Legend *sources[] = {&reading->built_ins, reading->file->folder_legend,
                               reading->options->legend};
    for (size_t i = 0; i < LENGTH(sources); i++)
        if (!add_entries(legend, sources[i], reading))
            return false;
    return true;
}

void thing_legend_free(ThingLegend *legend)
{
    arena_free(&legend->arena);
    array_free(&legend->entries);
}

bool thing_name_from(char name[MAX_NAME_BYTES + 1], const char *text)
{
    Span word = span_trim(span_of(text));
    if (word.size > MAX_NAME_BYTES)
        return false;
    for (size_t i = 0; i < word.size; i++)
        name[i] = (char)((uint8_t)word.data[i] <= ' ' || word.data[i] == ',' ? '_' : word.data[i]);
    name[word.size] = '\0';
    return true;
}

static bool fill_name(const Thing *thing, const char *property, const char *value, char *name,
                      Error *error)
{
    return thing_name_from(name, value) ||
           thing_fail(thing, error, "its '%s' is too long for a name; keep it within %d bytes",
                      property, MAX_NAME_BYTES);
}

// Fills in {PROPERTY}. The meaning does not apply if the thing lacks that.
static bool try_meaning(const Thing *thing, const Meaning *meaning, ThingMeaning *found,
                        bool *applies, Error *error)
{
    found->meaning = *meaning;
    Span name = span_of(meaning->name);
    *applies = name.size < 3 || name.data[0] != '{' || name.data[name.size - 1] != '}';
    if (*applies)
        return true;

    char property[MAX_NAME_BYTES + 1] = "";
    memcpy(property, name.data + 1, name.size - 2);
    Properties values = thing_property(thing, property);
    const Property *first = NULL;
    bool are_several = false;
    EACH(const Property, value, &values) {
        if (!property_is_set(value))
            continue;
        first = first ? first : value;
        are_several |= strcmp(first->value, value->value) != 0;
    }
    // An object's own name serves as a property, which is where designers often put a key's.
    bool by_own_name =
        !values.count && thing->name[0] && !meaning->opens && thing_words_match(property, "name");
    *applies = first || by_own_name;
    if (!first)
        return !by_own_name || fill_name(thing, property, thing->name, found->meaning.name, error);

    Feature feature = meaning->kind.feature;
    if (are_several && !meaning->opens)
        return thing_fail(thing, error, "its '%s' has several values, but a name is one; keep one",
                          property);
    if (!meaning->opens && !(first->is_reference && (feature == LINK || feature == WARP)))
        return fill_name(thing, property, first->value, found->meaning.name, error);
    found->targets = values;
    return thing->id ||
           thing_fail(thing, error, "only an object can refer to others by its '%s'; make it one",
                      property);
}

static bool try_entries(ThingLegend *legend, size_t first, size_t end, const Thing *thing,
                        ThingMeaning *found, Error *error)
{
    for (size_t i = end; i-- > first;) {
        ThingEntry *entry = &legend->entries.items[i];
        bool is_wanted = !found->source || (entry->scope == SCOPE_THIS_MAP && !entry->has_selected);
        if (!is_wanted || !selector_matches(&entry->selector, thing))
            continue;
        bool applies = found->source;
        if (!found->source && !try_meaning(thing, &entry->meaning, found, &applies, error))
            return false;
        entry->has_selected |= applies;
        if (applies && !found->source) {
            found->source = MEANT_BY_ENTRY;
            found->entry = i;
        }
    }
    return true;
}

static bool try_own_property(const Thing *thing, ThingMeaning *found, Error *error)
{
    Properties own = thing_property(thing, "doorpath");
    if (!own.count || !property_is_set(own.items))
        return true;
    Meaning meaning;
    Error fault;
    if (!meaning_parse(span_of(own.items->value), &meaning, &fault))
        return thing_fail(thing, error, "in its property 'doorpath', %.800s", fault.text);
    bool applies = false;
    if (!try_meaning(thing, &meaning, found, &applies, error))
        return false;
    found->source = applies ? MEANT_BY_PROPERTY : MEANT_BY_NOTHING;
    return true;
}

bool thing_legend_find(ThingLegend *legend, const Thing *thing, ThingMeaning *found, Error *error)
{
    *found = (ThingMeaning){0};
    if (!try_entries(legend, legend->built_in_count, legend->entries.count, thing, found, error))
        return false;
    if (!found->source && !try_own_property(thing, found, error))
        return false;
    if (!found->source && !try_entries(legend, 0, legend->built_in_count, thing, found, error))
        return false;
    if (!found->source)
        *found = (ThingMeaning){0};
    return true;
}

void thing_legend_note_unused(const ThingLegend *legend, Reading *reading)
{
    EACH(const ThingEntry, entry, &legend->entries) {
        const char *name = entry->meaning.name;
        if (entry->scope == SCOPE_THIS_MAP && !entry->has_selected)
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's '%.200s' selects nothing here%s%s; " SETTING_INSPECT
                    " lists what there is",
                    entry->selector.text, name[0] == '{' ? " that has " : "",
                    name[0] == '{' ? name : "");
    }
}
