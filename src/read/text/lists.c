// A grid as source code or JSON has it: a list of lists, or a list of strings. The longest such
// list in the file is copied out as the rows of a table or of a text map, and read as that.
#include "read/text/readers.h"

#include <ctype.h>

// A map may have brackets for symbols, so a list counts only if it starts early on.
enum { LONGEST_PREAMBLE = 1 << 14 };

typedef struct {
    Span text;
    size_t at;
} CodeScan;

static char peek(const CodeScan *scan)
{
    return (char)(scan->at < scan->text.size ? scan->text.data[scan->at] : '\0');
}

static bool is_among(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool is_opener(char byte)
{
    return byte == '[' || byte == '{' || byte == '(';
}

// Skips blanks, line ends and comments.
static void skip_space(CodeScan *scan)
{
    for (;;) {
        while (is_among(peek(scan), " \t\n"))
            scan->at++;
        Span rest = span_from(scan->text, scan->at);
        bool block = span_starts_with(rest, "/*");
        if (!block && !span_starts_with(rest, "//") && !span_starts_with(rest, "# ") &&
            !span_starts_with(rest, "-- "))
            return;
        const char *end = memmem(rest.data, rest.size, block ? "*/" : "\n", block ? 2 : 1);
        scan->at = end ? (size_t)(end - scan->text.data) + (block ? 2 : 1) : scan->text.size;
    }
}

// A number, a name such as np.inf or float('inf'), or a string. Empty if there is none.
static Span take_value(CodeScan *scan)
{
    size_t start = scan->at;
    char quote = peek(scan);
    if (quote == '"' || quote == '\'') {
        for (scan->at++; peek(scan) != quote; scan->at += peek(scan) == '\\' ? 2 : 1)
            if (peek(scan) == '\n' || peek(scan) == '\0')
                return (Span){0};
        scan->at++;
    } else {
        while (isalnum((uint8_t)peek(scan)) || is_among(peek(scan), "+-._"))
            scan->at++;
        Span rest = span_from(scan->text, scan->at);
        if (scan->at > start &&
            (span_starts_with(rest, "('inf')") || span_starts_with(rest, "(\"inf\")")))
            scan->at += strlen("('inf')");
    }
    return (Span){scan->text.data + start, scan->at - start};
}

static bool is_string(Span value)
{
    return value.data[0] == '"' || value.data[0] == '\'';
}

// Skips to the next item of a list, and returns whether there was a comma.
static bool skip_comma(CodeScan *scan)
{
    skip_space(scan);
    bool comma = peek(scan) == ',';
    scan->at += comma;
    skip_space(scan);
    return comma;
}

typedef struct {
    size_t count;
    size_t string_length; // that all its items share, if they are strings; else 0
} FlatList;

// Takes a list with no list in it, or gives a count of 0.
static FlatList take_flat_list(CodeScan *scan)
{
    char opener = peek(scan);
    if (!is_opener(opener))
        return (FlatList){0};
    char closer = (char)(opener == '(' ? ')' : opener + 2);
    FlatList list = {0};
    scan->at++;
    for (skip_space(scan); peek(scan) != closer; list.count++) {
        Span value = take_value(scan);
        if (value.size == 0)
            return (FlatList){0};
        size_t length = is_string(value) ? utf8_count(value) - 2 : 0;
        list.string_length = list.count == 0 || length == list.string_length ? length : 0;
        (void)skip_comma(scan);
    }
    scan->at++;
    return list;
}

typedef struct {
    size_t start; // of its first row
    size_t end;
    size_t rows;
    size_t width;
    bool of_strings;
    size_t rival; // where another of the same size starts, or 0
} ListedGrid;

// The flat lists from here on, or the strings in one. The scan ends past what it could take.
static ListedGrid take_grid(CodeScan *scan)
{
    ListedGrid grid = {.start = scan->at};
    FlatList first = {0};
    for (FlatList list; (list = take_flat_list(scan)).count > 0; grid.rows++) {
        first = grid.rows ? first : list;
        grid.width = MAX(grid.width, list.count);
        grid.end = scan->at;
        (void)skip_comma(scan);
    }
    if (grid.rows == 1 && first.count >= 2 && first.string_length >= 2)
        return (ListedGrid){grid.start + 1, grid.end - 1, first.count, first.string_length, true};
    size_t before = grid.start;
    while (before > 0 && isspace((uint8_t)scan->text.data[before - 1]))
        before--;
    bool enclosed = is_among(peek(scan), "]})") && before > 0;
    bool whole_file = before == 0 && scan->at == scan->text.size && grid.rows > 1;
    bool one_row = grid.rows == 1 && !(before > 0 && is_among(scan->text.data[before - 1], "[{"));
    return (enclosed || whole_file) && grid.width >= 2 && !one_row ? grid : (ListedGrid){0};
}

static Span whole_text(Rows rows)
{
    const Span *last = &array_last(&rows).text;
    return (Span){rows.items->text.data, (size_t)(last->data + last->size - rows.items->text.data)};
}

// A short list is a map only in what looks like code or data.
static bool is_likely_map(Span text, ListedGrid grid)
{
    bool in_object = text.data[0] == '{' && text.data[1] != '{';
    if (in_object && grid.width == 2 && grid.rows > 2)
        return false; // pairs among other data are more likely places than rows
    return 2 * (grid.end - grid.start) > text.size || is_among(text.data[0], "{[") ||
           memchr(text.data, '=', MIN(grid.start, LONGEST_PREAMBLE));
}

// The largest; or with `any`, the first that will do.
static ListedGrid find_grid(Span text, bool any)
{
    ListedGrid best = {0};
    Span opening = {text.data, MIN(text.size, LONGEST_PREAMBLE)};
    if (!span_has(opening, '[') && !span_has(opening, '{') && !span_has(opening, '('))
        return best; // as for most maps
    for (CodeScan scan = {text};
         scan.at < text.size && (best.rows ? !any : scan.at < LONGEST_PREAMBLE);) {
        size_t start = scan.at;
        ListedGrid grid = is_opener(peek(&scan)) ? take_grid(&scan) : (ListedGrid){0};
        if (grid.rows * grid.width > best.rows * best.width && is_likely_map(text, grid))
            best = grid;
        else if (grid.rows == best.rows && grid.width == best.width && grid.rows > 2 &&
                 grid.width > 2)
            best.rival = grid.start;
        scan.at = MAX(scan.at, start + 1);
    }
    return best;
}

bool lists_test(const Reading *reading, Rows rows)
{
    (void)reading;
    return rows.count > 0 && find_grid(whole_text(rows), true).rows > 0;
}

// Finds lines and columns for offsets that only grow.
typedef struct {
    const Row *line;
    const Row *last;
    const char *counted_to;
    size_t column;
} LineFinder;

static Row row_at(LineFinder *finder, const char *at)
{
    while (finder->line < finder->last && finder->line[1].text.data <= at) {
        finder->counted_to = (++finder->line)->text.data;
        finder->column = 0;
    }
    finder->column += utf8_count((Span){finder->counted_to, (size_t)(at - finder->counted_to)});
    finder->counted_to = at;
    return (Row){.line = finder->line->line, .indent = finder->column};
}

// Writes a row over its own place in a copy of the text, so that its cells keep their columns.
static Span rewrite_cells(CodeScan *scan, char *copy)
{
    size_t start = ++scan->at;
    size_t end = start;
    skip_space(scan);
    while (!is_among(peek(scan), "]})")) {
        memset(copy + end, ' ', scan->at - end);
        if (end > start)
            copy[end] = ',';
        size_t first = scan->at;
        if (is_string(take_value(scan)))
            copy[first] = copy[scan->at - 1] = '"';
        end = scan->at;
        (void)skip_comma(scan);
    }
    scan->at++;
    return (Span){copy + start, end - start};
}

static Span rewrite_string(CodeScan *scan, char *copy)
{
    char *start = copy + scan->at + 1;
    Span value = take_value(scan);
    size_t size = 0;
    for (size_t i = 1; i + 1 < value.size; i++) {
        i += value.data[i] == '\\';
        start[size++] = value.data[i];
    }
    return (Span){start, size};
}

static void note_rest(Reading *reading, Rows lines, Rows rows)
{
    EACH(const Row, line, &lines) {
        Span rest = line->text;
        bool outside = line->line < rows.items->line || line->line > array_last(&rows).line;
        if (outside && span_next_word(&rest, " \t[]{}(),;").size > 0) {
            reading_note_skipped(reading, line->text, line->line,
                                 "code, with all else that is not in the list of rows");
            return;
        }
    }
}

bool lists_read(Reading *reading, Rows lines)
{
    Span text = whole_text(lines);
    ListedGrid grid = find_grid(text, false);
    if (!map_check_size(grid.width, grid.rows, "tiles", reading->error))
        return false;
    LineFinder finder = {lines.items, &array_last(&lines), text.data};
    if (grid.rival)
        return fail_at(reading->error, ERROR_INPUT,
                       place_in(reading, row_at(&finder, text.data + grid.rival).line, 0),
                       "this is a second list of rows, as large as the first; keep only the one "
                       "that is the map");
    char *copy = memory_copy(text.data, text.size, 1);
    Rows rows = {memory_alloc(grid.rows, sizeof(Row)), grid.rows, lines.ascii,
                 grid.of_strings ? '\0' : ','};
    bool done = copy && rows.items;
    CodeScan scan = {text, grid.start};
    skip_space(&scan);
    for (size_t y = 0; done && y < rows.count; y++) {
        rows.items[y] = row_at(&finder, text.data + scan.at + 1);
        rows.items[y].text =
            grid.of_strings ? rewrite_string(&scan, copy) : rewrite_cells(&scan, copy);
        (void)skip_comma(&scan);
    }
    if (done) {
        note_rest(reading, lines, rows);
        if (!grid.of_strings)
            done = table_read(reading, rows);
        else
            done = !reading->forced && walls_test(reading, rows) ? walls_read(reading, rows)
                                                                 : text_read(reading, rows);
    }
    free(copy);
    free(rows.items);
    return done;
}
