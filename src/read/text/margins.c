#include "read/text/margins.h"

#include "base/number.h"
#include "read/text/cells.h"

// With more, the file is prose rather than a map.
enum { MOST_TITLE_LINES = 32 };

// Three letters in a row, one of them with no meaning. Since `other` gives every letter one, it
// then takes three different letters.
static bool has_word(const SymbolTable *symbols, Span line)
{
    uint32_t previous[2] = {0};
    size_t letters = 0;
    size_t since_unknown = 3;
    while (line.size > 0) {
        Span character = utf8_next(&line);
        uint32_t code = character.size == 1 ? (uint8_t)character.data[0] : utf8_code(character);
        letters = utf8_is_letter(code) ? letters + 1 : 0;
        since_unknown = letters && !symbol_table_find(symbols, character) ? 0 : since_unknown + 1;
        bool varied = code != previous[0] && code != previous[1] && previous[0] != previous[1];
        if (letters >= 3 && since_unknown < 3 && (varied || !symbols->other))
            return true;
        previous[1] = previous[0];
        previous[0] = code;
    }
    return false;
}

// `inward` is 1 from the top row and -1 from the bottom one. There are at least two rows with text.
static bool is_title(const Reading *reading, Rows rows, const Row *outer, ptrdiff_t inward)
{
    bool is_fence = span_starts_with(outer->text, "```") && !reading->symbols.ascii['`'];
    if (is_fence && !reading->symbols.other)
        return true; // pasted from Markdown
    if (!has_word(&reading->symbols, outer->text))
        return false;
    const Row *next = outer + inward;
    while (row_is_blank(next))
        next += inward;
    if (cells_is_table_row(&reading->symbols, outer->text, next->text))
        return false;

    Point size;
    if (inward > 0 && margins_parse_size(next->text, &size))
        return true;
    const Row *far_end = inward > 0 ? &array_last(&rows) : rows.items;
    bool set_apart = outer[inward].text.size == 0 && next != far_end && next[inward].text.size > 0;
    return set_apart ||
           (utf8_count(outer->text) != utf8_count(next->text) &&
            utf8_count(span_trim_end(outer->text)) != utf8_count(span_trim_end(next->text)));
}

static void note_title(Reading *reading, const Row *row, const char *what)
{
    Span text = span_trim(row->text);
    Span rest = text;
    while (rest.size > 0 && text.size - rest.size < 40)
        (void)utf8_next(&rest);
    text.size -= rest.size;
    bool entry = span_has(row->text, '=') && legend_resembles_line(row->text);
    note_at(
        reading->notes, place_in(reading, row->line, 1), "skipped '%.*s%s' as a %s; %s",
        SPAN_SHOWN(text), rest.size ? "..." : "", what,
        entry ? "legend entries go above the map, and above a line of ---"
              : "if it is a row of the map, give its letters a meaning with " SETTING_LEGEND_ENTRY);
}

void margins_skip_titles(Reading *reading, Rows *rows)
{
    for (int skipped = 0; skipped < MOST_TITLE_LINES; skipped++) {
        Rows inner = rows_trimmed(*rows);
        if (inner.count < 2)
            return;
        const Row *last = &array_last(&inner);
        if (is_title(reading, inner, inner.items, 1)) {
            note_title(reading, inner.items, "title");
            *rows = rows_from(*rows, (size_t)(inner.items - rows->items) + 1);
        } else if (is_title(reading, inner, last, -1)) {
            note_title(reading, last, "caption");
            rows->count = (size_t)(last - rows->items);
        } else {
            return;
        }
    }
}

static bool parse_side(Span *rest, int *side)
{
    long long value = 0;
    Span word = span_next_word(rest, " \t,;x×");
    if (!number_parse_whole(word, &value) || !is_digit(word.data[0]) || value < 1)
        return false;
    *side = (int)MIN(value, INT32_MAX);
    return true;
}

bool margins_parse_size(Span line, Point *size)
{
    line = span_trim(line);
    return line.size > 0 && is_digit(line.data[0]) && parse_side(&line, &size->x) &&
           parse_side(&line, &size->y) && span_next_word(&line, " \t,;").size == 0;
}
