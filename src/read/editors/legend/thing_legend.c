#include "read/editors/legend/thing_legend.h"

#include <stdio.h>

#define SPAWN "name:spawn"

// Walls come first, so that a door in a layer of walls, or with a collision shape, is a door.
static const char BUILT_INS[] =
    "layer:wall layer:walls layer:collision layer:collisions layer:solid layer:obstacles = wall\n"
    "name:wall name:walls name:collision name:collisions name:solid name:obstacles = wall\n"
    "prop:solid prop:collides prop:blocked shape = wall\n" SPAWN
    " name:start name:player name:player_start = start\n"
    "name:goal name:exit name:finish = goal\n"
    "name:door = door\n"
    "name:key = key\n";

// One entry being tried on one thing.
typedef struct {
    ThingLegend *legend;
    const Thing *thing;
    Captures captures;
    Property own;   // holds the value of a {word} that is no property
    bool is_missed; // the thing lacks some {word}, so the entry does not apply
} Trial;

bool thing_fail(const Reading *reading, const Thing *thing, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return fail_at(reading->error, ERROR_INPUT, place_in(reading, thing->line, 0), "%s: %s",
                   thing_describe(thing).text, message);
}

bool thing_legend_add(ThingLegend *legend, Span symbol, const Meaning *meaning, LegendScope scope)
{
    ThingEntry entry = {.meaning = *meaning, .scope = scope};
    return selector_parse(&entry.selector, symbol, &legend->arena, legend->reading->error) &&
           array_push(&legend->entries, entry);
}

// A legend splits its symbols at spaces, so "layer:Deep water" comes as two.
static bool continues_selector(const LegendEntry *entry)
{
    return entry->continues && entry->type != SYMBOL_OTHER &&
           !selector_is_meant(span_of(entry->text));
}

static bool add_entries(ThingLegend *legend, const Legend *source)
{
    Reading *reading = legend->reading;
    Buffer *symbol = &legend->filled;
    for (size_t i = 0; source && i < source->count; i++) {
        const LegendEntry *entry = &source->items[i];
        if (entry->type == SYMBOL_OTHER) {
            legend->other = entry->meaning;
            legend->has_other = true;
        } else if (selector_is_meant(span_of(entry->text))) {
            symbol->count = 0;
            buffer_text(symbol, entry->text);
            while (i + 1 < source->count && continues_selector(&source->items[i + 1]))
                buffer_printf(symbol, " %s", source->items[++i].text);
            if (symbol->failed ||
                !thing_legend_add(legend, buffer_span(symbol), &entry->meaning, entry->scope))
                return false;
        } else if (entry->scope == SCOPE_THIS_MAP && !reading->exits->is_joined) {
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's symbol '%s' selects nothing in an editor's file; start it with "
                    "layer:, name:, prop:, tile: or id:",
                    entry->text);
        }
    }
    return true;
}

bool thing_legend_init(ThingLegend *legend, Reading *reading)
{
    *legend = (ThingLegend){reading, .other = {.kind = {.feature = FLOOR, .cost = 1}}};
    if (!legend_add_text(&reading->built_ins, span_of(BUILT_INS), "built in", SCOPE_BUILT_IN,
                         reading->error))
        return false;
    legend->built_in_count = reading->built_ins.count;
    return add_entries(legend, &reading->built_ins) &&
           add_entries(legend, reading->file->folder_legend) &&
           add_entries(legend, reading->options->legend) &&
           (!meaning_is_portal(&legend->other) ||
            fail(reading->error, ERROR_INPUT,
                 "in an editor's file, 'other' cannot be a portal; select the things that are"));
}

void thing_legend_free(ThingLegend *legend)
{
    arena_free(&legend->arena);
    buffer_free(&legend->filled);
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

static const char *own_word(const Trial *trial, const char *word)
{
    const Thing *thing = trial->thing;
    const char *map = thing->layer->level;
    if (words_match(word, "name"))
        return thing->name;
    if (words_match(word, "type"))
        return thing->type[0] || !thing->tile.count ? thing->type : thing->tile.items->name;
    map = map ? map : trial->legend->reading->exits->map_name;
    return map && words_match(word, "map") ? map : "";
}

// A {word} is a capture, or else a property, or else the thing's own name, type or map.
static bool look_up(Trial *trial, Span braced, Properties *values)
{
    char word[MAX_SELECTOR_BYTES + 1];
    (void)snprintf(word, sizeof word, "%.*s", (int)braced.size - 2, braced.data + 1);
    *values = (Properties){&trial->own, 1};
    for (size_t i = 0; i < trial->captures.count; i++) {
        const Capture *capture = &trial->captures.items[i];
        if (span_is_any_case(capture->word, word)) {
            trial->own = (Property){"", arena_text(&trial->legend->arena, capture->text)};
            return trial->own.value != NULL;
        }
    }
    trial->own = (Property){"", own_word(trial, word)};
    Properties found = thing_property(trial->thing, word);
    *values = found.count ? found : *values;
    return true;
}

// The first {word} in the text. It is empty, and at the end, if there is none.
static Span find_braced(Span text)
{
    const char *open = memchr(text.data, '{', text.size);
    const char *close = open ? memchr(open, '}', text.size - (size_t)(open - text.data)) : NULL;
    return close ? (Span){open, (size_t)(close + 1 - open)} : span_from(text, text.size);
}

// Takes the value in this place among the different ones. `*more` is set if others follow.
static const Property *pick_value(Properties values, size_t place, bool *more)
{
    const Property *picked = NULL;
    EACH(const Property, value, &values) {
        if (!property_has_value(value) || (picked && strcmp(picked->value, value->value) == 0))
            continue;
        if (picked && place-- == 0) {
            *more = true;
            break;
        }
        picked = value;
    }
    return picked;
}

// Leaves the text, with each {word} filled in, in the legend's `filled`. A property with several
// values gives the one at `place`, and that is an error unless `more` is given.
static bool fill(Trial *trial, Span text, size_t place, bool *more)
{
    Buffer *out = &trial->legend->filled;
    bool is_selector = selector_is_meant(text);
    out->count = 0;
    for (Span braced; text.size > 0; text = span_from(text, braced.size)) {
        braced = find_braced(text);
        buffer_add(out, text.data, (size_t)(braced.data - text.data));
        text = span_from(text, (size_t)(braced.data - text.data));
        Properties values = {0};
        if (braced.size > 0 && !look_up(trial, braced, &values))
            return false;
        bool has_more = false;
        const Property *value = pick_value(values, place, more ? more : &has_more);
        if (has_more)
            return thing_fail(trial->legend->reading, trial->thing,
                              "its '%.60s' has several values, but only one fits; keep one",
                              values.items->name);
        trial->is_missed |= braced.size > 0 && !value;
        if (value && is_selector)
            selector_write_plain(out, span_of(value->value));
        else if (value)
            buffer_text(out, value->value);
    }
    (void)buffer_string(out);
    return !out->failed;
}

static bool fill_span(Trial *trial, Span *text)
{
    if (text->size == 0)
        return true;
    if (!fill(trial, *text, 0, NULL))
        return false;
    *text = buffer_span(&trial->legend->filled);
    text->data = arena_text(&trial->legend->arena, *text);
    return text->data != NULL;
}

static bool fill_name(Trial *trial, char *name)
{
    if (!strchr(name, '{'))
        return true;
    return fill(trial, span_of(name), 0, NULL) &&
           (thing_name_from(name, buffer_string(&trial->legend->filled)) ||
            thing_fail(trial->legend->reading, trial->thing,
                       "its %s is too long for a name; keep it within %d bytes", name,
                       MAX_NAME_BYTES));
}

// A selector is filled in once for each value.
static bool fill_selectors(Trial *trial, Span selector, Properties *targets)
{
    ThingLegend *legend = trial->legend;
    ARRAY(Property) list = {0};
    bool done = true;
    for (bool more = true; done && more;) {
        more = false;
        done = fill(trial, selector, list.count, &more);
        Property filled = {"", arena_text(&legend->arena, buffer_span(&legend->filled)),
                           PROPERTY_SELECTOR};
        done = done && filled.value && array_push(&list, filled);
    }
    *targets = (Properties){arena_copy(&legend->arena, list.items, list.count * sizeof(Property)),
                            list.count};
    array_free(&list);
    return done && targets->items;
}

// Leaves the targets empty if the meaning's name is only a name.
static bool find_targets(Trial *trial, const Meaning *meaning, Properties *targets)
{
    Span name = span_of(meaning->name);
    Feature feature = meaning->kind.feature;
    if (!meaning->opens && feature != LINK && feature != WARP)
        return true;
    if (selector_is_meant(name) && span_has(name, ':'))
        return fill_selectors(trial, name, targets);
    if (find_braced(name).size != name.size)
        return !meaning->opens ||
               fail(trial->legend->reading->error, ERROR_INPUT,
                    "the legend's 'opens %s' is not valid; give a {property} or a selector",
                    meaning->name);
    Properties values;
    if (!look_up(trial, name, &values))
        return false;
    bool has_target = false;
    EACH(const Property, value, &values)
        has_target |= property_is_set(value) && (meaning->opens || value->type != PROPERTY_TEXT);
    trial->is_missed |= meaning->opens && !has_target;
    if (has_target)
        *targets = (Properties){
            arena_copy(&trial->legend->arena, values.items, values.count * sizeof(Property)),
            values.count};
    return !has_target || targets->items;
}

static bool fill_meaning(Trial *trial, Meaning *meaning, Properties *targets)
{
    if (!find_targets(trial, meaning, targets) ||
        (!targets->count && !fill_name(trial, meaning->name)) ||
        !fill_name(trial, meaning->lock_name) || !fill_span(trial, &meaning->to_map) ||
        !fill_span(trial, &meaning->to_place))
        return false;
    return !targets->count || trial->is_missed || trial->thing->id ||
           thing_fail(trial->legend->reading, trial->thing,
                      "only an object can refer to others; make it one");
}

// How far the search for one thing's meaning has come, from the last entry to the first.
typedef struct {
    ThingMeaning *found;
    Moves sides;
    bool has_winner;
    bool knows_ground; // whether it is solid
} Verdict;

static bool wants(const Verdict *verdict, const Meaning *meaning)
{
    if (meaning->sides)
        return !verdict->has_winner || !verdict->found->meaning.ignored;
    bool is_ground = meaning->kind.feature == WALL || meaning->ignored || is_plain_ground(meaning);
    return !verdict->has_winner || (!verdict->knows_ground && is_ground);
}

// `entry` is NULL for the thing's own property.
static bool apply(Trial *trial, Verdict *verdict, const Meaning *meaning, const ThingEntry *entry)
{
    ThingMeaning *found = verdict->found;
    Meaning filled = *meaning;
    Properties targets = {0};
    if (!fill_meaning(trial, &filled, &targets))
        return false;
    if (trial->is_missed)
        return true;
    bool is_built_in = entry && entry->scope == SCOPE_BUILT_IN;
    if (!found->source ||
        (!verdict->has_winner && !meaning->sides && filled.kind.feature != WALL)) {
        found->source = entry ? MEANT_BY_ENTRY : MEANT_BY_PROPERTY;
        found->entry = entry ? (size_t)(entry - trial->legend->entries.items) : 0;
    }
    for (Moves sides = meaning->sides; sides;)
        verdict->sides |= move_of(thing_flipped(trial->thing, moves_take(&sides)));
    if (meaning->sides)
        return true;

    // Sides that were given later take the place of a whole wall.
    found->is_solid = meaning->kind.feature == WALL && !verdict->sides;
    found->by_shapes = found->is_solid && is_built_in && thing_shapes(trial->thing).count > 0;
    verdict->knows_ground = !is_handled(meaning);
    if (!verdict->has_winner && (meaning->kind.feature != WALL || found->is_solid)) {
        if (filled.kind.feature == ONEWAY)
            filled.kind.way = thing_flipped(trial->thing, filled.kind.way);
        found->meaning = filled;
        found->targets = targets;
        found->is_spawn = is_built_in && strcmp(entry->selector.text, SPAWN) == 0;
    }
    verdict->has_winner = true;
    return true;
}

bool thing_entry_is_special(const ThingEntry *entry)
{
    return entry->meaning.kind.feature == WALL || strcmp(entry->selector.text, SPAWN) == 0;
}

// A layer called Collisions says nothing of an IntGrid value that has a name of its own.
static bool is_exempt(const ThingEntry *entry, const Thing *thing)
{
    return entry->scope == SCOPE_BUILT_IN && entry->selector.items->type == SELECT_LAYER &&
           thing->layer->type == LAYER_INT_GRID && thing_label(thing)[0];
}

static bool try_entries(ThingLegend *legend, size_t first, size_t end, const Thing *thing,
                        Verdict *verdict)
{
    Trial trial = {legend, thing};
    for (size_t i = end; i-- > first;) {
        ThingEntry *entry = &legend->entries.items[i];
        bool is_wanted = wants(verdict, &entry->meaning);
        bool is_watched = entry->scope == SCOPE_THIS_MAP && !entry->has_selected;
        if ((!is_wanted && !is_watched) || is_exempt(entry, thing) ||
            !selector_matches(&entry->selector, thing, &trial.captures))
            continue;
        trial.is_missed = false;
        if (is_wanted && !apply(&trial, verdict, &entry->meaning, entry))
            return false;
        entry->has_selected |= !trial.is_missed;
    }
    return true;
}

static bool try_own_property(ThingLegend *legend, const Thing *thing, Verdict *verdict)
{
    Properties own = thing_property(thing, "doorpath");
    if (!own.count || !property_has_value(own.items))
        return true;
    Meaning meaning;
    Error fault;
    if (!meaning_parse(span_of(own.items->value), &meaning, &fault))
        return verdict->has_winner ||
               thing_fail(legend->reading, thing, "in its property 'doorpath', %.800s", fault.text);
    return !wants(verdict, &meaning) || apply(&(Trial){legend, thing}, verdict, &meaning, NULL);
}

bool thing_legend_find(ThingLegend *legend, const Thing *thing, ThingMeaning *found)
{
    *found = (ThingMeaning){.meaning = {{FLOOR, .cost = 1}, .ignored = true}};
    Verdict verdict = {found};
    bool done =
        try_entries(legend, legend->built_in_count, legend->entries.count, thing, &verdict) &&
        try_own_property(legend, thing, &verdict) &&
        try_entries(legend, 0, legend->built_in_count, thing, &verdict);
    found->meaning.sides = verdict.sides;
    return done;
}

void thing_legend_note_unused(const ThingLegend *legend)
{
    EACH(const ThingEntry, entry, &legend->entries) {
        const Meaning *meaning = &entry->meaning;
        Span word =
            find_braced(meaning_is_portal(meaning) ? meaning->to_map : span_of(meaning->name));
        if (entry->scope == SCOPE_THIS_MAP && !entry->has_selected)
            note_at(legend->reading->notes, place_in(legend->reading, 0, 0),
                    "the legend's '%.200s' selects nothing here%s%.*s; " SETTING_INSPECT
                    " lists what there is",
                    entry->selector.text, word.size ? " that has " : "", SPAN_SHOWN(word));
    }
}
