#include "read/editors/legend/selector.h"

#include "base/number.h"

#define SPECIAL "*{\\"
#define CAPTURE_ENDS ",:# "

static const char *const PREFIXES[] = {
    [SELECT_LAYER] = "layer:", [SELECT_NAME] = "name:", [SELECT_PROPERTY] = "prop:",
    [SELECT_TILE] = "tile:",   [SELECT_ID] = "id:",
};

// The type of the term that the text starts with.
static bool find_type(Span text, SelectorType *type)
{
    for (*type = 0; *type < LENGTH(PREFIXES); ++*type) {
        Span prefix = {text.data, MIN(text.size, strlen(PREFIXES[*type]))};
        if (span_is_any_case(prefix, PREFIXES[*type]))
            return true;
    }
    return span_is_any_case(span_next_word(&text, "+"), "shape");
}

bool selector_is_meant(Span symbol)
{
    SelectorType type;
    return !span_starts_with(symbol, "+") && find_type(symbol, &type);
}

// A + joins only where a term follows it, so that name:C++ is one. NULL if there is no such mark.
static char *find_mark(char *text, char mark)
{
    for (; *text; text += *text == '\\' && text[1] ? 2 : 1)
        if (*text == mark && (mark != '+' || selector_is_meant(span_of(text + 1))))
            return text;
    return NULL;
}

// Ends the text at the mark, and returns what follows it, or NULL.
static char *cut_at(char *mark)
{
    if (mark)
        *mark++ = '\0';
    return mark;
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
static bool parse_tiles(SelectorTerm *term, char *text)
{
    char *ids = cut_at(strrchr(text, ':'));
    term->word = ids ? text : NULL;
    ids = ids ? ids : text;
    const char *last = cut_at(strchr(ids, '-'));
    return parse_id(span_of(ids), &term->first_id) &&
           parse_id(span_of(last ? last : ids), &term->last_id) && term->first_id <= term->last_id;
}

// Returns what is wrong, or NULL.
static const char *parse_term(SelectorTerm *term, char *text)
{
    *term = (SelectorTerm){0};
    (void)find_type(span_of(text), &term->type);
    if (term->type == SELECT_SHAPE)
        return text[strlen("shape")] ? "a selector must follow the +" : NULL;
    text += strlen(PREFIXES[term->type]);
    if (term->type == SELECT_TILE)
        return parse_tiles(term, text) ? NULL : "write tile:12, tile:3-9 or tile:TILESET:4";
    term->word = text;
    if (term->type == SELECT_PROPERTY)
        term->value = cut_at(find_mark(text, ':'));
    return text[0] ? NULL : "a name must follow the colon";
}

bool selector_parse(Selector *selector, Span symbol, Arena *arena, Error *error)
{
    char *rest = arena_text(arena, symbol);
    if (!rest)
        return false;
    size_t most_terms = 1;
    for (char *at = rest; (at = find_mark(at, '+')); at++)
        most_terms++;
    size_t captures = 0;
    for (char *at = rest; (at = find_mark(at, '{')); at++)
        captures++;
    SelectorTerm *terms = arena_alloc(arena, most_terms * sizeof *terms);
    *selector = (Selector){arena_text(arena, symbol), terms};
    if (!terms || !selector->text)
        return false;
    const char *fault = captures > MAX_CAPTURES ? "a selector captures up to 8 words" : NULL;
    while (rest && !fault) {
        char *term = rest;
        rest = cut_at(find_mark(term, '+'));
        fault = parse_term(&terms[selector->count++], term);
    }
    return !fault || fail(error, ERROR_INPUT, "the legend's '%.*s' is not valid; %s",
                          SPAN_SHOWN(symbol), fault);
}

// With NEVER, no earlier `*` need try to take more: a later one has been through all that is left.
typedef enum { MISMATCH, MATCH, NEVER } Outcome;

static Outcome match(const char *pattern, const char *text, Captures *captures);

static bool starts_character(const char *text)
{
    return (*text & 0xc0) != 0x80;
}

static Outcome match_star(const char *rest, const char *text, Captures *captures)
{
    for (;; text++) {
        Outcome outcome = starts_character(text) ? match(rest, text, captures) : MISMATCH;
        if (outcome != MISMATCH)
            return outcome;
        if (!*text)
            return NEVER;
    }
}

// Gaps in a pattern are ignored, except beside a capture, where they say where it starts or ends.
static Outcome match_capture(const char *pattern, bool after_gap, const char *text,
                             Captures *captures)
{
    if (after_gap && !is_word_gap(*text))
        return MISMATCH;
    text += after_gap;
    text += strspn(text, " _");
    const char *rest = strchr(pattern, '}') + 1;
    size_t number = captures->count++;
    for (size_t size = strcspn(text, CAPTURE_ENDS); size > 0; size--) {
        if (!starts_character(text + size) || (is_word_gap(*rest) && !is_word_gap(text[size])))
            continue;
        captures->items[number] =
            (Capture){{pattern + 1, (size_t)(rest - pattern) - 2}, {text, size}};
        if (match(rest, text + size, captures) == MATCH)
            return MATCH;
    }
    captures->count = number;
    return MISMATCH;
}

static Outcome match(const char *pattern, const char *text, Captures *captures)
{
    for (;;) {
        bool after_gap = is_word_gap(*pattern);
        while (is_word_gap(*pattern))
            pattern++;
        if (*pattern == '*')
            return match_star(pattern + 1, text, captures);
        if (*pattern == '{' && strchr(pattern, '}') && captures->count < MAX_CAPTURES)
            return match_capture(pattern, after_gap, text, captures);
        pattern += *pattern == '\\' && pattern[1];
        int32_t letter = words_next_letter(&pattern);
        if (letter != words_next_letter(&text))
            return MISMATCH;
        if (letter == 0)
            return MATCH;
    }
}

static bool matches(const char *pattern, const char *text, Captures *captures)
{
    return match(pattern, text, captures) == MATCH;
}

static bool is_in_layer(const Thing *thing, const char *name, Captures *captures)
{
    if (thing->layer->type == LAYER_INT_GRID_SKIN)
        return false;
    for (const LayerInfo *layer = thing->layer; layer; layer = layer->group)
        if (matches(name, layer->name, captures))
            return true;
    return false;
}

typedef struct {
    const char *pattern;
    Captures *captures;
} NameSearch;

static bool is_name(void *context, const char *name)
{
    const NameSearch *search = context;
    return matches(search->pattern, name, search->captures);
}

// Numbers are compared as numbers, so that 2 is 2.0 and is not -2.
static bool has_value(const Property *property, const char *wanted, Captures *captures)
{
    if (!wanted)
        return property_is_set(property);
    double first = 0;
    double second = 0;
    if (number_parse(span_of(wanted), '.', &first) &&
        number_parse(span_of(property->value), '.', &second))
        return first == second;
    return matches(wanted, property->value, captures);
}

static bool has_property(const Thing *thing, const SelectorTerm *term, Captures *captures)
{
    size_t before = captures->count;
    for (int owner = OF_OBJECT; owner >= OF_LAYER; owner--) {
        Properties all = thing_properties_of(thing, (PropertyOwner)owner);
        EACH(const Property, property, &all) {
            if (matches(term->word, property->name, captures) &&
                has_value(property, term->value, captures) && thing_has_in_force(thing, property))
                return true;
            captures->count = before;
        }
    }
    return false;
}

static bool has_tile(const Thing *thing, const SelectorTerm *term, Captures *captures)
{
    if (term->word ? !thing->tileset || !matches(term->word, thing->tileset->name, captures)
                   : !thing->global_id)
        return false;
    uint32_t id = term->word ? thing->local_id : thing->global_id;
    return id >= term->first_id && id <= term->last_id;
}

static bool term_holds(const SelectorTerm *term, const Thing *thing, Captures *captures)
{
    switch (term->type) {
    case SELECT_LAYER:
        return is_in_layer(thing, term->word, captures);
    case SELECT_NAME:
        return thing_any_name(thing, is_name, &(NameSearch){term->word, captures});
    case SELECT_PROPERTY:
        return has_property(thing, term, captures);
    case SELECT_TILE:
        return has_tile(thing, term, captures);
    case SELECT_ID:
        return thing->id && matches(term->word, thing->id, captures);
    case SELECT_SHAPE:
        return thing_shapes(thing).count > 0;
    }
    return false;
}

bool selector_matches(const Selector *selector, const Thing *thing, Captures *captures)
{
    captures->count = 0;
    EACH(const SelectorTerm, term, selector)
        if (!term_holds(term, thing, captures))
            return false;
    return true;
}

void selector_write_plain(Buffer *out, Span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (span_has(span_of(SPECIAL "+"), text.data[i]))
            buffer_char(out, '\\');
        buffer_char(out, text.data[i]);
    }
}

const char *selector_term_pattern(const SelectorTerm *term)
{
    return term->value ? term->value : term->word;
}

bool selector_is_plain(const char *pattern)
{
    return !strpbrk(pattern, SPECIAL);
}

static bool any_property_text(const SelectorTerm *term, const Thing *thing, NameVisitor *visit,
                              void *context)
{
    for (PropertyOwner owner = OF_LAYER; owner <= OF_OBJECT; owner++) {
        Properties all = thing_properties_of(thing, owner);
        EACH(const Property, property, &all)
            if (term->value ? matches(term->word, property->name, &(Captures){0}) &&
                                  visit(context, property->value)
                            : visit(context, property->name))
                return true;
    }
    return false;
}

bool selector_any_text(const SelectorTerm *term, const Thing *thing, NameVisitor *visit,
                       void *context)
{
    switch (term->type) {
    case SELECT_LAYER:
        for (const LayerInfo *layer = thing->layer; layer; layer = layer->group)
            if (visit(context, layer->name))
                return true;
        return false;
    case SELECT_NAME:
        return thing_any_name(thing, visit, context);
    case SELECT_PROPERTY:
        return any_property_text(term, thing, visit, context);
    case SELECT_TILE:
        return thing->tileset && visit(context, thing->tileset->name);
    case SELECT_ID:
        return thing->id && visit(context, thing->id);
    case SELECT_SHAPE:
        break;
    }
    return false;
}

static bool consider_text(void *suggestion, const char *text)
{
    suggestion_consider(suggestion, text);
    return false;
}

void selector_suggest(const Selector *selector, const Thing *thing, Suggestion *near)
{
    const SelectorTerm *wrong = NULL;
    EACH(const SelectorTerm, term, selector) {
        if (term_holds(term, thing, &(Captures){0}))
            continue;
        if (wrong)
            return;
        wrong = term;
    }
    const char *typed = wrong ? selector_term_pattern(wrong) : NULL;
    // One number is no nearer to another for sharing its digits.
    if (!typed || wrong->type == SELECT_TILE || number_parse(span_of(typed), '.', &(double){0}))
        return;
    near->typed = span_of(typed);
    (void)selector_any_text(wrong, thing, consider_text, near);
}

uint64_t selector_hash_letters(const char *text, size_t count)
{
    uint64_t hash = 0;
    for (int32_t letter; count > 0; count--) {
        if (!(letter = words_next_letter(&text)))
            return 0;
        hash = (hash + (uint32_t)letter) * 0x100000001b3;
    }
    return hash;
}

const char *selector_longest_run(const char *pattern, size_t *letters)
{
    const char *longest = pattern;
    *letters = 0;
    while (*pattern) {
        const char *end = pattern + strcspn(pattern, SPECIAL);
        size_t count = 0;
        for (const char *at = pattern; words_next_letter(&at) && at <= end;)
            count++;
        if (count > *letters) {
            longest = pattern;
            *letters = count;
        }
        pattern = *end == '{' && strchr(end, '}') ? strchr(end, '}') + 1 : end + (*end != 0);
    }
    return longest;
}

uint64_t selector_hash(const char *text)
{
    double number = 0;
    NumberText plain;
    if (number_parse(span_of(text), '.', &number) && span_has(span_of(text), '.')) {
        plain = number_text(number);
        text = plain.text;
    }
    uint64_t hash = 0;
    for (int32_t letter; (letter = words_next_letter(&text));)
        hash = hash || letter != '0' ? (hash + (uint32_t)letter) * 0x100000001b3 : 0;
    return hash;
}
