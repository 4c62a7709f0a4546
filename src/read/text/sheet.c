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

// The row without its last cell, if that is empty; else the row as it is.
static Span without_empty_end(Span row, char separator)
{
    Span rest = row;
    if (span_ends_with_any_case(rest, "\"\""))
        rest.size -= 2;
    while (rest.size > 0 && rest.data[rest.size - 1] == ' ')
        rest.size--;
    return rest.size > 0 && rest.data[rest.size - 1] == separator ? (Span){row.data, rest.size - 1}
                                                                  : row;
}

static size_t count_cells(Span row, char separator)
{
    size_t count = 0;
    for (Cells cells = cells_of(row, separator); cells_next(&cells, &(Span){0});)
        count++;
    return count;
}

// Tiled, and source code, end each row but the last with a separator.
static void drop_linking_separators(Rows rows, char separator)
{
    Span last = array_last(&rows).text;
    if (without_empty_end(last, separator).size < last.size ||
        count_cells(rows.items->text, separator) != count_cells(last, separator) + 1)
        return;
    EACH(Row, row, &rows)
        row->text = without_empty_end(row->text, separator);
}

// How many cells are empty at the start and at the end of every row.
typedef struct {
    size_t left;
    size_t right;
} EmptyColumns;

static EmptyColumns count_empty_columns(Rows rows, char separator)
{
    EmptyColumns columns = {SIZE_MAX, SIZE_MAX};
    EACH(const Row, row, &rows) {
        if (has_only_empty_cells(row, separator))
            continue;
        EmptyColumns own = {0};
        Cells cells = cells_of(row->text, separator);
        for (Span cell; own.left < columns.left && cells_next(&cells, &cell) && cell.size == 0;)
            own.left++;
        for (Span rest = row->text; without_empty_end(rest, separator).size < rest.size;
             own.right++)
            rest = without_empty_end(rest, separator);
        columns = (EmptyColumns){own.left, MIN(columns.right, own.right)};
    }
    return columns.left == SIZE_MAX ? (EmptyColumns){0} : columns;
}

static bool is_cost(const SymbolTable *symbols, Span cell, char separator)
{
    double number = 0;
    if (!cells_number(cell, separator, &number))
        return false;
    const TileSpec *named = symbol_table_find_number(symbols, number);
    return !named || named->kind.feature != WALL;
}

bool sheet_has_blank_floor(const SymbolTable *symbols, Rows rows, char separator, bool seen)
{
    enum { SAMPLED_BYTES = 1 << 16 };
    EmptyColumns margin = count_empty_columns(rows, separator);
    size_t blanks = 0;
    size_t filled = 0;
    size_t costs = 0;
    size_t step = 1 + rows.count * rows.items->text.size / SAMPLED_BYTES;
    for (size_t y = 0; y < rows.count; y += step) {
        size_t own_blanks = 0;
        Cells cells = cells_of(rows.items[y].text, separator);
        for (Span cell; cells_next(&cells, &cell);) {
            own_blanks += cell.size == 0;
            filled += cell.size > 0;
            costs += is_cost(symbols, cell, separator);
        }
        blanks += own_blanks - MIN(own_blanks, margin.left + margin.right);
    }
    bool are_rare = 2 * costs > filled && costs > 3 * blanks;
    return (seen || blanks > 0) && !are_rare;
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

static void note_blank_rows(Reading *reading, const Row *first, size_t count)
{
    for (size_t i = 0; i < MIN(count, 3); i++)
        reading_note_skipped(reading, first[i].text, first[i].line,
                             i == 2 && count > 3 ? "a blank row, like those after it"
                                                 : "a blank row");
}

// Empty rows and columns around a table are tiles only if empty cells are its floor.
static Rows drop_empty_margins(Reading *reading, Rows rows, char separator)
{
    Rows inner = rows;
    while (inner.count > 0 && has_only_empty_cells(inner.items, separator))
        inner = rows_from(inner, 1);
    while (inner.count > 0 && has_only_empty_cells(&array_last(&inner), separator))
        inner.count--;
    if (inner.count == 0)
        return rows;
    drop_linking_separators(inner, separator);
    EmptyColumns columns = count_empty_columns(inner, separator);
    if ((inner.count == rows.count && columns.left + columns.right == 0) ||
        sheet_has_blank_floor(&reading->symbols, inner, separator, false))
        return rows;

    size_t above = (size_t)(inner.items - rows.items);
    note_blank_rows(reading, rows.items, above);
    note_blank_rows(reading, inner.items + inner.count, rows.count - inner.count - above);
    if (columns.left > 0)
        note_at(reading->notes, place_in(reading, inner.items->line, 1),
                "skipped %zu blank column%s on the left", columns.left, plural(columns.left));
    for (size_t i = 0; i < columns.left; i++)
        drop_first_column(inner, separator);
    EACH(Row, row, &inner)
        for (size_t i = 0; i < columns.right; i++)
            row->text = without_empty_end(row->text, separator);
    return inner;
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
        reading_note_skipped(reading, top->text, top->line, "the headings of the columns");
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
                "the headings of the columns, and the first column as those of the rows");
            drop_first_column(below, separator);
            return below;
        }
    }
    return rows;
}

Rows sheet_trim(Reading *reading, Rows rows, char separator)
{
    drop_empty_lines(&rows, separator);
    return rows.count
               ? drop_headings(reading, drop_empty_margins(reading, rows, separator), separator)
               : rows;
}
