#include "read/text/margins.h"

#include "base/number.h"
#include "read/draft/conventions.h"
#include "read/text/cells.h"
#include "read/text/readers.h"

// With more, the file is prose rather than a map.
enum { MOST_TITLE_LINES = 32 };

// Three letters in a row, not all alike, and one of them with no meaning. Since `other` gives every
// letter one, it then takes three different letters.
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
        bool alike = code == previous[0] && code == previous[1];
        if (letters >= 3 && since_unknown < 3 && (symbols->other ? varied : !alike))
            return true;
        previous[1] = previous[0];
        previous[0] = code;
    }
    return false;
}

// The character that a line repeats and nothing else, as in a banner; or 0.
static uint32_t ruled_with(Span line)
{
    while (line.size > 0 && span_has(span_of(" \t,;"), line.data[line.size - 1]))
        line.size--;
    line = span_trim(line);
    Span first = utf8_next(&line);
    size_t count = 1;
    for (; line.size > 0; count++)
        if (!span_equals(utf8_next(&line), first))
            return 0;
    uint32_t code = utf8_code(first);
    bool rules = first.size == 1
                     ? span_has(span_of("-=_*~#+/"), first.data[0])
                     : code == 0x2500 || code == 0x2501 || code == 0x2550 || code == 0x2014;
    return rules && count >= 3 ? code : 0;
}

static bool is_meaningless_ruler(const Reading *reading, Span line)
{
    Span rest = span_trim(line);
    return ruled_with(line) && !reading_find(reading, utf8_next(&rest));
}

static const Row *next_inward(const Row *outer, ptrdiff_t inward)
{
    const Row *next = outer + inward;
    while (row_is_blank(next))
        next += inward;
    return next;
}

// Whether an empty line follows it, in a file that does not put one after every row.
static bool is_set_apart(Rows rows, const Row *outer, ptrdiff_t inward)
{
    const Row *next = next_inward(outer, inward);
    const Row *far_end = inward > 0 ? &array_last(&rows) : rows.items;
    return outer[inward].text.size == 0 && next != far_end && next[inward].text.size > 0;
}

static bool lengths_differ(Span a, Span b)
{
    return utf8_count(a) != utf8_count(b) &&
           utf8_count(span_trim_end(a)) != utf8_count(span_trim_end(b));
}

static bool is_comment(const Reading *reading, Span line)
{
    return (span_starts_with(line, "; ") || span_starts_with(line, "// ")) &&
           !reading_find(reading, (Span){line.data, 1});
}

// Lines such as "rows: 3" and "cols: 5" are as long as each other, but not as the map's rows.
static bool is_in_block_of_text(const Reading *reading, Rows rows, const Row *outer,
                                ptrdiff_t inward)
{
    const Row *row = outer;
    const Row *far_end = inward > 0 ? &array_last(&rows) : rows.items;
    for (size_t i = 0; row != far_end && i < MOST_TITLE_LINES; i++, row += inward) {
        if (!has_word(&reading->symbols, row->text))
            break;
        if (!span_has(span_trim(row->text), ' ') && !span_has(row->text, ':'))
            return false;
    }
    return !has_word(&reading->symbols, row->text) && !reading->symbols.other &&
           lengths_differ(outer->text, row->text);
}

// `inward` is 1 from the top row and -1 from the bottom one. There are at least two rows with text.
static bool is_title(const Reading *reading, Rows rows, const Row *outer, ptrdiff_t inward)
{
    bool is_fence = span_starts_with(outer->text, "```") && !reading->symbols.ascii['`'];
    if (is_fence && !reading->symbols.other)
        return true; // pasted from Markdown
    if (span_starts_with(outer->text, "sep=") && outer->text.size == strlen("sep=,"))
        return true; // for Excel
    const Row *next = next_inward(outer, inward);
    if (is_comment(reading, outer->text) && !span_has(next->text, outer->text.data[0]))
        return true;
    if (!has_word(&reading->symbols, outer->text))
        return false;
    if (cells_is_table_row(&reading->symbols, outer->text, next->text))
        return false;
    if (inward > 0 && number_lines_parse_size(next->text, &(Point){0}))
        return true;
    // A row of wall looks like an underline too, but then the next row has its symbol.
    Span rule = span_trim(next->text);
    bool underlined = next != (inward > 0 ? &array_last(&rows) : rows.items) && ruled_with(rule) &&
                      (is_set_apart(rows, next, inward) ||
                       (is_meaningless_ruler(reading, rule) &&
                        !span_has(next_inward(next, inward)->text, rule.data[0])));
    if (is_in_block_of_text(reading, rows, outer, inward))
        return true;
    return underlined || is_set_apart(rows, outer, inward) ||
           lengths_differ(outer->text, next->text);
}

// A line that could be a wall counts only where it goes with a title.
static bool is_ruler(const Reading *reading, Rows rows, const Row *outer, ptrdiff_t inward,
                     bool after_title)
{
    const Row *next = next_inward(outer, inward);
    const Row *far_end = inward > 0 ? &array_last(&rows) : rows.items;
    if (!ruled_with(outer->text) || underscores_test(reading, rows) || dashes_test(reading, rows))
        return false;
    Span rest = span_trim(outer->text);
    Span character = utf8_next(&rest);
    bool unknown = is_meaningless_ruler(reading, outer->text);
    bool in_next = memmem(next->text.data, next->text.size, character.data, character.size);
    bool apart = is_set_apart(rows, outer, inward);
    if (next != far_end && is_title(reading, rows, next, inward) &&
        (unknown || !reading->symbols.other)) {
        const Row *beyond = next_inward(next, inward);
        if (!in_next || (beyond != far_end && span_equals(beyond->text, outer->text) &&
                         is_set_apart(rows, beyond, inward)))
            return true;
    }
    if (!unknown)
        return after_title && (apart || (!in_next && lengths_differ(outer->text, next->text)));
    bool tops_bars = span_has(next->text, '|') && !after_title;
    return apart ||
           (!in_next && !tops_bars &&
            (after_title || lengths_differ(outer->text, next->text) || ruled_with(next->text)));
}

// Whether a line is an option, or an entry that gives its symbol another meaning than it has.
static bool would_change_legend(const Reading *reading, const Row *row, bool *changes)
{
    Legend legend = {0};
    Error error = {0};
    bool parsed = legend_resembles_line(row->text) &&
                  legend_add_line(&legend, row->text, place_in(reading, row->line, 1),
                                  SCOPE_THIS_MAP, &error);
    *changes = legend.options.count > 0;
    EACH(const LegendEntry, entry, &legend) {
        const TileSpec *spec = symbol_table_find(&reading->symbols, span_of(entry->text));
        const Meaning *meaning = &entry->meaning;
        *changes |= parsed && spec && spec->entry->scope == SCOPE_BUILT_IN &&
                    !is_digit(entry->text[0]) &&
                    (spec->kind.feature != meaning->kind.feature ||
                     spec->kind.cost != meaning->kind.cost || spec->marker != meaning->marker);
    }
    legend_free(&legend);
    return parsed || error.code != ERROR_NONE || !legend_resembles_line(row->text);
}

// Whether each column has a name of its own, and not just a number, as in a table of records.
static bool names_columns(const Reading *reading, const Row *line, Row *next)
{
    char separator = cells_separator(&reading->symbols, (Rows){next, 1});
    if (!separator)
        return false;
    Cells names = cells_of(line->text, separator);
    Cells cells = cells_of(next->text, separator);
    for (Span name; cells_next(&names, &name);)
        if (!cells_next(&cells, &(Span){0}) || name.size == 0 || is_digit(name.data[name.size - 1]))
            return false;
    return !cells_next(&cells, &(Span){0});
}

// One end of the rows, and what has been skipped there.
typedef struct {
    ptrdiff_t inward;
    bool after_title;
} Margin;

static bool skip_outer_line(Reading *reading, Rows *rows, Margin *margin)
{
    Rows inner = rows_trimmed(*rows);
    if (inner.count < 2)
        return true;
    bool on_top = margin->inward > 0;
    Row *outer = on_top ? inner.items : &array_last(&inner);
    if (is_title(reading, inner, outer, margin->inward)) {
        bool changes = false;
        if (!would_change_legend(reading, outer, &changes))
            return false;
        if (changes)
            return fail_at(reading->error, ERROR_INPUT, place_in(reading, outer->line, 1),
                           "this line belongs to a legend; put it above the map, with a line of "
                           "--- between them, or remove it");
        if (on_top && names_columns(reading, outer, outer + 1))
            reading->clues.column_names = true;
        reading_note_skipped(reading, outer->text, outer->line, on_top ? "a title" : "a caption");
        margin->after_title = true;
    } else if (is_ruler(reading, inner, outer, margin->inward, margin->after_title)) {
        reading_note_skipped(reading, outer->text, outer->line, "a ruled line");
        margin->after_title = false;
    } else {
        return true;
    }
    size_t at = (size_t)(outer - rows->items);
    if (on_top)
        *rows = rows_from(*rows, at + 1);
    else
        rows->count = at;
    return true;
}

bool margins_skip(Reading *reading, Rows *rows)
{
    Margin top = {1};
    Margin bottom = {-1};
    for (int skipped = 0; skipped < MOST_TITLE_LINES; skipped++) {
        size_t count = rows->count;
        if (!skip_outer_line(reading, rows, &top) ||
            (rows->count == count && !skip_outer_line(reading, rows, &bottom)) ||
            (rows->count == count && !number_lines_skip(reading, rows)))
            return false;
        if (rows->count == count)
            break;
    }
    return true;
}

// As in "start = (1, 1)".
static bool names_an_end(Span line)
{
    Span rest = line;
    bool has_number = false;
    bool has_end = false;
    for (Span word; (word = span_next_word(&rest, " \t,;:=_()[]{}\"'")).size > 0;) {
        const char *meaning = convention_for_word(word);
        has_end |= meaning && (strcmp(meaning, "start") == 0 || strcmp(meaning, "goal") == 0);
        has_number |= is_digit(word.data[0]);
    }
    return has_end && has_number;
}

bool margins_may_name_ends(const Reading *reading, Rows lines)
{
    const RowStart *rows = reading->source->layout.rows;
    size_t sides_left = 2;
    size_t coordinates = 0;
    EACH(const Row, line, &lines) {
        if (line->line >= rows[0].line && line->line <= rows[reading->map->height - 1].line)
            continue;
        if (names_an_end(line->text))
            return true;
        coordinates += number_lines_count_coordinates(line->text, reading->map, &sides_left);
    }
    return coordinates >= 2;
}

// A row of a map mostly ends with the wall that it starts with.
static bool is_prose(const Reading *reading, Span line)
{
    line = span_trim(line);
    return line.size > 0 && line.data[0] != line.data[line.size - 1] &&
           has_word(&reading->symbols, line) &&
           (span_has(line, ' ') || span_has(line, ':') || span_has(line, '='));
}

bool margins_are_prose(const Reading *reading, Rows rows)
{
    enum { SAMPLED = 200 };
    rows = rows_trimmed(rows);
    rows.count = MIN(rows.count, SAMPLED);
    size_t filled = 0;
    size_t prose = 0;
    size_t longest = 0;
    size_t characters = 0;
    EACH(const Row, row, &rows) {
        size_t length = rows_measure(&rows, row->text);
        filled += length > 0;
        prose += is_prose(reading, row->text);
        longest = MAX(longest, length);
        characters += length;
    }
    bool is_rectangle = filled > 1 && characters == filled * longest;
    return prose > 0 && !is_rectangle && (3 * prose >= filled || 4 * characters < filled * longest);
}
