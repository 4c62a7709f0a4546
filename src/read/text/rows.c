#include "read/text/rows.h"

#include "read/stream/file.h"

// Enough for the tallest thin-wall maze with empty lines between its rows.
enum { MOST_LINES = 5 * MAX_SIDE };

bool rows_split(RowArray *lines, Span text, const char *name, Error *error)
{
    while (text.size > 0 && text.data[text.size - 1] == '\n')
        text.size--;
    for (size_t line = 1; text.size > 0; line++) {
        Row row = {text_next_line(&text), line};
        if (lines->count == MOST_LINES)
            return fail_at(error, ERROR_INPUT, ((Place){name, line}),
                           "the map is past the limit of %d (2^20) tiles a side; split it",
                           MAX_SIDE);
        if ((row.text.size > 0 || lines->count > 0) && !array_push(lines, row))
            return false;
    }
    return true;
}

// A map's rows may be `---` too. A header is told by its lines, or by one unmistakable entry, so
// that a stray line in it is reported as such.
static bool is_header(const Row *rows, size_t count)
{
    size_t entries = 0;
    size_t strays = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        bool entry = legend_resembles_line(row->text);
        if (entry && memmem(row->text.data, row->text.size, " = ", 3))
            return true;
        entries += entry;
        strays += !entry && !row_is_blank(row);
    }
    return entries > 0 && strays == 0;
}

bool rows_take_header(Rows *rows, Legend *header, const char *name, Error *error)
{
    // A rule may open the header too, as in front matter.
    size_t first = rows->count > 0 && legend_is_rule(rows->items->text);
    size_t rule = first;
    while (rule < rows->count && !legend_is_rule(rows->items[rule].text))
        rule++;
    if (rule == rows->count || !is_header(rows->items + first, rule - first))
        return true;
    for (const Row *row = rows->items + first; row < rows->items + rule; row++)
        if (!legend_add_line(header, row->text, (Place){name, row->line}, SCOPE_THIS_MAP, error))
            return false;
    *rows = rows_from(*rows, rule + 1);
    return true;
}

Rows rows_trimmed(Rows rows)
{
    while (rows.count > 0 && row_is_blank(rows.items))
        rows = rows_from(rows, 1);
    while (rows.count > 0 && row_is_blank(&array_last(&rows)))
        rows.count--;
    return rows;
}

// The fewest empty lines between two rows.
static size_t least_gap(const Rows *rows)
{
    size_t least = SIZE_MAX;
    for (size_t i = 1, previous = 0; i < rows->count && least > 0; i++) {
        if (rows->items[i].text.size > 0) {
            least = MIN(least, i - previous - 1);
            previous = i;
        }
    }
    return least == SIZE_MAX ? 0 : least;
}

void rows_undouble(Rows *rows)
{
    size_t gap = least_gap(rows);
    if (gap == 0)
        return;
    // An empty row of the map itself has a gap on both sides.
    size_t kept = 0;
    size_t empties = 0;
    EACH(const Row, row, rows) {
        empties = row->text.size > 0 ? 0 : empties + 1;
        if (empties % (gap + 1) == 0)
            rows->items[kept++] = *row;
    }
    rows->count = kept;
}

bool drawing_reserve(Drawing *drawing, size_t width, size_t height, Error *error)
{
    if (width > MAX_FILE_BYTES || (uint64_t)width * height > MAX_FILE_BYTES)
        return fail(error, ERROR_INPUT,
                    "drawn as text, the map is past the limit of 1 GiB; use another format");
    return array_reserve(&drawing->text, (width + 1) * height);
}

bool drawing_copy_rows(Drawing *drawing, Rows rows, size_t left, size_t width, Error *error)
{
    if (!drawing_reserve(drawing, width, rows.count, error))
        return false;
    EACH(const Row, row, &rows) {
        Span text = utf8_skip(row->text, left);
        text.size -= utf8_skip(text, width).size;
        buffer_add(&drawing->text, text.data, text.size);
        buffer_repeat(&drawing->text, ' ', width - rows_measure(&rows, text));
        buffer_char(&drawing->text, '\n');
    }
    return !drawing->text.failed;
}
