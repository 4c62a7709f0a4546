#include "read/text/sheet.h"

#include "base/number.h"
#include "read/text/cells.h"

static bool is_separator(char byte)
{
    return byte == ',' || byte == ';' || byte == '\t';
}

static bool has_odd_quotes(Span text)
{
    if (!span_has(text, '"'))
        return false;
    bool odd = false;
    for (size_t i = 0; i < text.size; i++)
        odd ^= text.data[i] == '"';
    return odd;
}

// Whether the quote that `first` leaves open starts a cell, and the first in `last` ends it.
static bool quotes_one_cell(Span first, Span last)
{
    const char *open = memrchr(first.data, '"', first.size);
    const char *close = memchr(last.data, '"', last.size);
    bool starts_row = open == first.data;
    bool ends_row = close == last.data + last.size - 1;
    return (starts_row || is_separator(open[-1])) && (ends_row || is_separator(close[1])) &&
           !(starts_row && ends_row);
}

bool sheet_join_quoted_lines(const SymbolTable *symbols, Rows *rows)
{
    enum { MOST_LINES_A_CELL = 8 };
    if (symbols->ascii['"'] || symbols->ascii[','])
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        Row row = rows->items[i];
        for (size_t last = i + 1;
             last < MIN(rows->count, i + MOST_LINES_A_CELL) && has_odd_quotes(row.text); last++) {
            Span end = rows->items[last].text;
            if (!span_has(end, '"'))
                continue;
            Rows next = {rows->items + last + 1, MIN(rows->count - last - 1, 4), rows->ascii};
            if (!quotes_one_cell(row.text, end) ||
                (symbols->other && !cells_separator(symbols, next)))
                break;
            row.text.size = (size_t)(end.data + end.size - row.text.data);
            i = last;
        }
        rows->items[kept++] = row;
    }
    bool joined = kept < rows->count;
    rows->count = kept;
    return joined;
}

static void drop_empty_lines(Rows *rows, char separator)
{
    size_t kept = 0;
    EACH(Row, row, rows) {
        Span *text = &row->text;
        while (text->size > 0 && is_blank(text->data[text->size - 1]) &&
               (separator != '\t' || text->data[text->size - 1] == ' '))
            text->size--;
        if (text->size > 0)
            rows->items[kept++] = *row;
    }
    rows->count = kept;
}

static bool has_only_empty_cells(const Row *row, char separator)
{
    Span rest = row->text;
    return span_next_word(&rest, (char[]){separator, '"', ' ', 0}).size == 0 &&
           !has_odd_quotes(row->text);
}

static bool has_empty_cell(Rows rows, char separator)
{
    EACH(const Row, row, &rows) {
        Cells cells = cells_of(row->text, separator);
        for (Span cell; cells_next(&cells, &cell);)
            if (cell.size == 0)
                return true;
    }
    return false;
}

// Where empty cells are used for floor, a whole row of them may be floor too.
static Rows drop_blank_rows(Reading *reading, Rows rows, char separator)
{
    Rows inner = rows;
    while (inner.count > 0 && has_only_empty_cells(inner.items, separator))
        inner = rows_from(inner, 1);
    while (inner.count > 0 && has_only_empty_cells(&array_last(&inner), separator))
        inner.count--;
    if (inner.count == 0 || inner.count == rows.count)
        return rows;
    if (has_empty_cell(inner, separator)) {
        if (inner.items > rows.items && rows.items->line > 1)
            note_at(
                reading->notes, place_in(reading, rows.items->line, 1),
                "this row of empty cells is read as floor; remove it if it is not part of the map");
        return rows;
    }
    const Row *end = inner.items + inner.count;
    const Row *firsts[] = {rows.items, end};
    size_t counts[] = {(size_t)(inner.items - rows.items), (size_t)(rows.items + rows.count - end)};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < MIN(counts[side], 3); i++)
            reading_note_skipped(reading, firsts[side][i].text, firsts[side][i].line,
                                 i == 2 && counts[side] > 3 ? "a blank row, like those after it"
                                                            : "a blank row",
                                 "write . in its cells if it is floor");
    return inner;
}

// Drops the separators that only lead on to the next row.
static void drop_last_separators(Reading *reading, Rows rows, char separator)
{
    const Row *last = &array_last(&rows);
    if (last->text.data[last->text.size - 1] == separator) {
        note_at(reading->notes, place_in(reading, last->line, rows_measure(&rows, last->text)),
                "the last row ends in a separator, so each that ends a row starts an empty cell, "
                "which is floor; remove this one if they do not");
        return;
    }
    EACH(Row, row, &rows)
        row->text.size -= row->text.data[row->text.size - 1] == separator;
}

static bool is_number(Span cell, long long expected)
{
    long long value = 0;
    return number_parse_whole(cell, &value) && value == expected;
}

// How many cells there are, if they count up from `first`; else 0.
static size_t count_up(Cells cells, long long first)
{
    size_t count = 0;
    for (Span cell; cells_next(&cells, &cell); count++)
        if (!is_number(cell, first + (long long)count))
            return 0;
    return count;
}

static bool are_numbered(Rows rows, char separator, long long first)
{
    EACH(const Row, row, &rows) {
        Cells cells = cells_of(row->text, separator);
        Span cell;
        if (!cells_next(&cells, &cell) || !is_number(cell, first++) || cells.rest.size == 0)
            return false;
    }
    return true;
}

// As a spreadsheet heads its columns: A, B, C... Only the first 26 are looked at.
static bool are_lettered(const Reading *reading, Cells cells)
{
    char letter = 'A';
    for (Span cell; letter <= 'Z' && cells_next(&cells, &cell); letter++)
        if (!span_equals(cell, (Span){&letter, 1}))
            return false;
    return letter > 'C' && !reading_find(reading, span_of("A"));
}

static void drop_first_column(Rows rows, char separator)
{
    EACH(Row, row, &rows) {
        Cells cells = cells_of(row->text, separator);
        (void)cells_next(&cells, &(Span){0});
        row->indent += row->text.size - cells.rest.size;
        row->text = cells.rest;
    }
}

// Data libraries head the columns 0, 1, 2... and, after an empty corner, number the rows too.
static Rows drop_headings(Reading *reading, Rows rows, char separator)
{
    if (rows.count < 3)
        return rows;
    const Row *top = rows.items;
    Rows below = rows_from(rows, 1);
    Cells cells = cells_of(top->text, separator);
    size_t numbers = count_up(cells, 0);
    bool may_be_ids =
        numbers <= 10 && (reading->symbols.other || symbol_table_find_number(&reading->symbols, 3));
    if (are_lettered(reading, cells) ||
        (numbers >= 4 && !may_be_ids && !are_numbered(rows, separator, 0))) {
        reading_note_skipped(reading, top->text, top->line, "the headings of the columns", "");
        return below;
    }
    Span corner = {0};
    bool has_corner = separator == ' ' ? is_blank(top->text.data[0])
                                       : cells_next(&cells, &corner) && corner.size == 0;
    for (long long first = 0; has_corner && first <= 1; first++) {
        if ((count_up(cells, first) >= 3 || are_lettered(reading, cells)) &&
            are_numbered(below, separator, first)) {
            reading_note_skipped(
                reading, top->text, top->line,
                "the headings of the columns, and the first column as those of the rows", "");
            drop_first_column(below, separator);
            return below;
        }
    }
    return rows;
}

Rows sheet_trim(Reading *reading, Rows rows, char separator)
{
    drop_empty_lines(&rows, separator);
    rows = drop_blank_rows(reading, rows, separator);
    if (rows.count == 0)
        return rows;
    drop_last_separators(reading, rows, separator);
    return drop_headings(reading, rows, separator);
}
