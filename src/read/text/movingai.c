// The Moving AI benchmark format: `type`, `height` and `width` lines, `map`, then the rows.
#include "read/text/readers.h"

#include "base/number.h"

const char MOVINGAI_BUILT_INS[] = ". G S = floor\n@ O T W = wall";

#define HEADER_FORM "a Moving AI map starts with the lines: type octile, height N, width N, map"

static Span first_word(const Row *row, Span *rest)
{
    *rest = row->text;
    return span_next_word(rest, " \t");
}

bool movingai_test(const Reading *reading, Rows rows)
{
    (void)reading;
    size_t fields = 0;
    rows = rows_trimmed(rows);
    for (size_t i = 0; i < MIN(rows.count, 6); i++) {
        Span rest;
        Span word = first_word(&rows.items[i], &rest);
        bool field = span_is_any_case(word, "type") || span_is_any_case(word, "height") ||
                     span_is_any_case(word, "width") || span_is_any_case(word, "map");
        if (i == 0 && span_is_any_case(word, "type") && span_is(span_trim(rest), "octile"))
            return true;
        fields += field;
    }
    return fields >= 3;
}

static bool parse_side(Reading *reading, const Row *row, Span text, size_t *side)
{
    long long value = 0;
    text = span_trim(text);
    if (!number_parse_whole(text, &value) || value < 1)
        return fail_at(reading->error, ERROR_INPUT,
                       place_in(reading, row->line, (size_t)(text.data - row->text.data) + 1),
                       "'%.*s' is not a size; write a whole number of tiles from 1 to the limit "
                       "of %d",
                       SPAN_SHOWN(text), MAX_SIDE);
    *side = (size_t)value;
    return true;
}

// Leaves `rows` at what follows the header.
static bool parse_header(Reading *reading, Rows *rows, size_t *width, size_t *height)
{
    size_t line = 1;
    for (; rows->count > 0; *rows = rows_from(*rows, 1)) {
        const Row *row = rows->items;
        Span rest;
        Span word = first_word(row, &rest);
        line = row->line;
        if (span_is_any_case(word, "map") && *width && *height) {
            *rows = rows_trimmed(rows_from(*rows, 1));
            return true;
        }
        bool is_width = span_is_any_case(word, "width");
        if (is_width || span_is_any_case(word, "height")) {
            if (!parse_side(reading, row, rest, is_width ? width : height))
                return false;
        } else if (word.size > 0 && !span_is_any_case(word, "type")) {
            break;
        }
    }
    return fail_at(reading->error, ERROR_INPUT, place_in(reading, line, 1),
                   "the header is incomplete; " HEADER_FORM);
}

// The rows must back the header's claim before anything is allocated for it.
static bool check_rows(Reading *reading, Rows *rows, size_t width, size_t height)
{
    EACH(Row, row, rows) {
        if (rows_measure(rows, row->text) != width)
            row->text = span_trim_end(row->text);
    }
    rows_undouble(rows);
    EACH(const Row, row, rows) {
        size_t length = rows_measure(rows, row->text);
        if (length != width)
            return fail_at(
                reading->error, ERROR_INPUT, place_in(reading, row->line, MIN(length, width) + 1),
                "the row has %zu tile%s but the header says width %zu; fix one or the other",
                length, plural(length), width);
    }
    if (rows->count == height)
        return true;
    size_t line = rows->count ? rows->items[MIN(height, rows->count - 1)].line : 0;
    return fail_at(reading->error, ERROR_INPUT, place_in(reading, line, line > 0),
                   "the map has %zu row%s but the header says height %zu; fix the header, or get "
                   "the whole file",
                   rows->count, plural(rows->count), height);
}

bool movingai_read(Reading *reading, Rows rows)
{
    size_t width = 0;
    size_t height = 0;
    if (!parse_header(reading, &rows, &width, &height) ||
        !map_check_size(width, height, "tiles", reading->error) ||
        !check_rows(reading, &rows, width, height))
        return false;
    reading->source->taken_as_is = true;
    return text_paint_rows(reading, rows, (RowLayout){width, 0, 1});
}
