#include "read/legend/legend.h"

#include "base/number.h"
#include "base/utf8.h"
#include "read/stream/lines.h"

#include <ctype.h>
#include <errno.h>

#define BLANKS " \t"

typedef struct {
    Span line;
    Place place; // with no file for an entry from the command line
    Error *error;
} EntryLine;

static bool fail_word(const EntryLine *source, Span word, const char *fault)
{
    Place place = source->place;
    place.column =
        utf8_count((Span){source->line.data, (size_t)(word.data - source->line.data)}) + 1;
    if (place.file)
        return meaning_fail(word, fault, place, source->error);
    Error unplaced;
    (void)meaning_fail(word, fault, place, &unplaced);
    return fail(source->error, ERROR_INPUT, SETTING_LEGEND_ENTRY " '%.*s': %s",
                SPAN_SHOWN(source->line), unplaced.text);
}

static bool add_symbol(Legend *legend, const EntryLine *source, Span word, LegendEntry entry)
{
    if (word.size > (span_has(word, ':') ? MAX_SELECTOR_BYTES : MAX_SYMBOL_BYTES))
        return fail_word(
            source, word,
            "a symbol has up to 63 bytes, and a selector 255; separate symbols with spaces");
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

// Splits a line at its last '=', so that '=' can be a symbol. A comment may follow the meaning.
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

// Points the span at a copy that lasts as long as the legend.
static bool keep_text(Legend *legend, Span *text)
{
    char *copy = array_reserve(&legend->texts, 1) ? memory_copy(text->data, text->size, 1) : NULL;
    text->data = copy;
    return copy && array_push(&legend->texts, copy);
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
    Span word;
    const char *fault = meaning_try_parse(meaning, &entry.meaning, &word);
    if (fault)
        return fail_word(source, word, fault);
    if (meaning_is_portal(&entry.meaning) &&
        !(keep_text(legend, &entry.meaning.to_map) && keep_text(legend, &entry.meaning.to_place)))
        return false;
    entry.gives_cost = number_parse(span_trim(meaning), '.', &(double){0});
    if (span_trim(symbols).size == 0)
        symbols = span_of("space");
    for (; (word = span_next_word(&symbols, BLANKS)).size; entry.continues = true)
        if (!add_symbol(legend, source, word, entry))
            return false;
    return true;
}

static bool is_comment(Span line)
{
    return span_starts_with(span_trim(line), "//");
}

// Two dashes and a word, unless that is the symbol of an entry: "--ab = wall".
static bool is_option(Span line)
{
    Span rest = span_trim(line);
    Span name = span_next_word(&rest, BLANKS "=");
    if (name.size < 4 || name.data != span_trim(line).data || !span_starts_with(name, "--") ||
        !islower((uint8_t)name.data[2]) || !islower((uint8_t)name.data[name.size - 1]))
        return false;
    return span_next_word(&name, "-abcdefghijklmnopqrstuvwxyz").size == 0 &&
           !span_is(span_next_word(&rest, BLANKS), "=");
}

static bool add_option(Legend *legend, Span line, Place place)
{
    const char *comment = memmem(line.data, line.size, " //", 3);
    line = span_trim((Span){line.data, comment ? (size_t)(comment - line.data) : line.size});
    Buffer copy = {0}; // the text, then the file's name
    buffer_printf(&copy, "%.*s%c%s", (int)line.size, line.data, '\0', place.file);
    (void)buffer_string(&copy);
    if (!copy.failed) {
        place.file = copy.items + line.size + 1;
        if (array_push(&legend->options, (OptionLine){copy.items, place}))
            return true;
    }
    buffer_free(&copy);
    return false;
}

static void drop_options(Legend *legend, size_t kept)
{
    while (legend->options.count > kept)
        free(legend->options.items[--legend->options.count].text);
}

bool legend_resembles_line(Span line)
{
    Span symbols;
    Span meaning;
    if (is_comment(line) || is_option(line))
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
    if (is_option(line))
        return add_option(legend, line, place);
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

bool legend_read_header_options(Legend *legend, Span bytes, const char *name)
{
    LineReader reader;
    lines_from_memory(&reader, bytes, name);
    size_t had = legend->options.count;
    bool done = true;
    bool closed = false;
    Error ignored;
    size_t seen = 0;
    for (Span line; done && !closed && lines_next(&reader, &line, &ignored) == LINE_READ;) {
        if (legend_is_rule(line))
            closed = seen > 0;
        else if (is_option(line))
            done = add_option(legend, line, reader.place);
        else if (span_trim(line).size > 0 && !legend_resembles_line(line))
            break;
        seen += line.size > 0;
    }
    if (!closed)
        drop_options(legend, had);
    done &= reader.failure != ENOMEM;
    lines_free(&reader);
    return done;
}

void legend_free(Legend *legend)
{
    drop_options(legend, 0);
    array_free(&legend->options);
    EACH(char *, text, &legend->texts)
        free(*text);
    array_free(&legend->texts);
    array_free(legend);
}
