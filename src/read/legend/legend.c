#include "read/legend/legend.h"

#include "base/number.h"
#include "base/utf8.h"
#include "read/stream/encoding.h"

#include <ctype.h>

#define BLANKS " \t"

typedef struct {
    Span line;
    Place place; // with no file for --tile
    Error *error;
} EntryLine;

typedef struct {
    const char *word;
    Feature feature;
    Marker marker;
} Keyword;

static const Keyword KEYWORDS[] = {
    {"wall", WALL},
    {"floor", FLOOR},
    {"start", FLOOR, START_MARKER},
    {"goal", FLOOR, GOAL_MARKER},
    {"door", DOOR},
    {"locked", LOCK},
    {"key", KEY},
    {"oneway", ONEWAY},
};

static bool fail_word(const EntryLine *source, Span word, const char *fault)
{
    Place place = source->place;
    place.column =
        utf8_count((Span){source->line.data, (size_t)(word.data - source->line.data)}) + 1;
    const char *before = word.size ? "'" : "something is missing: ";
    const char *after = word.size ? "' will not do: " : "";
    if (place.file)
        return fail_at(source->error, ERROR_INPUT, place, "%s%.*s%s%s", before, SPAN_SHOWN(word),
                       after, fault);
    return fail(source->error, ERROR_INPUT, SETTING_LEGEND_ENTRY " '%.*s': %s%.*s%s%s",
                SPAN_SHOWN(source->line), before, SPAN_SHOWN(word), after, fault);
}

static bool parse_cost(const EntryLine *source, Span word, double *cost)
{
    return (number_parse(word, '.', cost) && *cost >= MIN_COST && *cost <= MAX_COST) ||
           fail_word(source, word, "a cost is a number from 0.001 to 1000000, such as 2.5");
}

static bool parse_toll(const EntryLine *source, Span word, double *toll)
{
    return (number_parse(word, '.', toll) && *toll >= 0 && *toll <= MAX_COST) ||
           fail_word(source, word, "a toll is a number from 0 to 1000000, such as 2.5");
}

static bool parse_key_name(const EntryLine *source, Span *rest, Meaning *meaning)
{
    Span after = *rest;
    Span name = span_next_word(&after, BLANKS);
    bool amount_follows = span_trim(after).size > 0 &&
                          (span_is_any_case(name, "cost") || span_is_any_case(name, "toll"));
    if (name.size == 0 || amount_follows)
        name = span_of("plain");
    else
        *rest = after;
    if (name.size > MAX_NAME_BYTES || span_has(name, ','))
        return fail_word(source, name, "a key's name is one word of up to 63 bytes, with no comma");
    memcpy(meaning->key_name, name.data, name.size);
    return true;
}

// What a meaning starts with: a cost, or a keyword and its name or direction.
static bool parse_head(const EntryLine *source, Span *rest, Meaning *meaning)
{
    Kind *kind = &meaning->kind;
    Span word = span_next_word(rest, BLANKS);
    if (span_is_any_case(word, "cost"))
        return parse_cost(source, span_next_word(rest, BLANKS), &kind->cost);
    if (word.size > 0 && (is_digit(word.data[0]) || span_has(span_of("+-."), word.data[0])))
        return parse_cost(source, word, &kind->cost);
    for (const Keyword *keyword = KEYWORDS; keyword < KEYWORDS + LENGTH(KEYWORDS); keyword++) {
        if (!span_is_any_case(word, keyword->word))
            continue;
        kind->feature = keyword->feature;
        meaning->marker = keyword->marker;
        if (kind->feature == KEY || kind->feature == LOCK)
            return parse_key_name(source, rest, meaning);
        if (kind->feature != ONEWAY)
            return true;
        word = span_next_word(rest, BLANKS);
        return (direction_parse(word, &kind->way) && !is_diagonal(kind->way)) ||
               fail_word(source, word, "oneway takes N, E, S or W");
    }
    return fail_word(source, word,
                     "a meaning is wall, floor, a cost, start, goal, door, locked [NAME], "
                     "key [NAME] or oneway N|E|S|W");
}

static bool parse_meaning(const EntryLine *source, Span rest, Meaning *meaning)
{
    *meaning = (Meaning){.kind = {.feature = FLOOR, .cost = 1}};
    Kind *kind = &meaning->kind;
    bool valid = parse_head(source, &rest, meaning);
    for (Span word; valid && (word = span_next_word(&rest, BLANKS)).size;) {
        if (span_is_any_case(word, "cost") && kind->feature != WALL)
            valid = parse_cost(source, span_next_word(&rest, BLANKS), &kind->cost);
        else if (span_is_any_case(word, "toll") && is_door(kind))
            valid = parse_toll(source, span_next_word(&rest, BLANKS), &kind->toll);
        else
            valid = fail_word(source, word,
                              "only 'cost N' may follow a meaning that is not wall, and 'toll N' "
                              "a door");
    }
    return valid;
}

static bool add_symbol(Legend *legend, const EntryLine *source, Span word, LegendEntry entry)
{
    if (word.size > MAX_SYMBOL_BYTES)
        return fail_word(source, word, "a symbol has up to 63 bytes; part symbols with spaces");
    if (span_is(word, "space") || span_is(word, "\xc2\xa0"))
        word = span_of(" ");
    else if (span_is(word, "tab"))
        word = span_of("\t");
    memcpy(entry.text, word.data, word.size);

    if (span_is(word, "other")) {
        entry.type = SYMBOL_OTHER;
    } else if (span_is(word, "transparent")) {
        entry.type = SYMBOL_TRANSPARENT;
    } else if (word.size == 7 && word.data[0] == '#' &&
               strspn(entry.text + 1, "0123456789abcdefABCDEF") == 6) {
        entry.type = SYMBOL_COLOUR;
        entry.colour = (uint32_t)strtoul(entry.text + 1, NULL, 16);
    }
    return array_push(legend, entry);
}

// Parts a line at its last '=', so that '=' can be a symbol. A comment may follow the meaning.
static bool split_entry(Span line, Span *symbols, Span *meaning)
{
    const char *equals = line.size ? memchr(line.data, '=', line.size) : NULL;
    if (!equals)
        return false;
    const char *comment = memmem(equals, line.size - (size_t)(equals - line.data), " //", 3);
    if (comment)
        line.size = (size_t)(comment - line.data);
    equals = memrchr(line.data, '=', line.size);
    *symbols = (Span){line.data, (size_t)(equals - line.data)};
    *meaning = span_from(line, symbols->size + 1);
    return true;
}

static bool add_entry(Legend *legend, const EntryLine *source, LegendScope scope)
{
    Span symbols;
    Span meaning;
    if (!split_entry(source->line, &symbols, &meaning) || symbols.size == 0)
        return fail_word(source, span_trim(source->line),
                         source->place.file
                             ? "an entry is SYMBOLS = MEANING, and a comment starts with //"
                             : "an entry is SYMBOLS=MEANING, such as '~=5'");
    LegendEntry entry = {.type = SYMBOL_TEXT, .scope = scope};
    if (!parse_meaning(source, meaning, &entry.meaning))
        return false;
    if (span_trim(symbols).size == 0)
        symbols = span_of("space");
    for (Span word; (word = span_next_word(&symbols, BLANKS)).size;)
        if (!add_symbol(legend, source, word, entry))
            return false;
    return true;
}

static bool is_comment(Span line)
{
    return span_starts_with(span_trim(line), "//");
}

bool legend_resembles_line(Span line)
{
    Span symbols;
    Span meaning;
    if (is_comment(line))
        return true;
    if (!split_entry(line, &symbols, &meaning) || symbols.size == 0)
        return false;
    double cost = 0;
    Span word = span_next_word(&meaning, BLANKS);
    return number_parse(word, ',', &cost) ||
           (word.size >= 3 && isalpha((uint8_t)word.data[0]) && isalpha((uint8_t)word.data[1]));
}

bool legend_add_line(Legend *legend, Span line, Place place, LegendScope scope, Error *error)
{
    return span_trim(line).size == 0 || is_comment(line) ||
           add_entry(legend, &(EntryLine){line, place, error}, scope);
}

bool legend_add_entry(Legend *legend, Span entry, Error *error)
{
    return add_entry(legend, &(EntryLine){.line = entry, .error = error}, SCOPE_THIS_MAP);
}

bool legend_add_text(Legend *legend, Span text, const char *name, LegendScope scope, Error *error)
{
    for (Place place = {name, 1}; text.size > 0; place.line++) {
        // A header that was cut from a map may still have its last line.
        Span line = text_next_line(&text);
        if (!span_is(span_trim(line), "---") && !legend_add_line(legend, line, place, scope, error))
            return false;
    }
    return true;
}

bool legend_add_file(Legend *legend, Span bytes, const char *name, Error *error)
{
    Text text;
    bool valid = text_decode(&text, bytes, name, error) &&
                 legend_add_text(legend, text.span, name, SCOPE_SHARED, error);
    buffer_free(&text.storage);
    return valid;
}

void legend_free(Legend *legend)
{
    array_free(legend);
}
