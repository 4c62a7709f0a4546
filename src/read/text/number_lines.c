#include "read/text/number_lines.h"

#include "base/number.h"
#include "read/text/cells.h"

#include <ctype.h>

enum { MOST_NUMBERS = 6, MOST_LINES = 64 };

typedef struct {
    size_t count; // 0 if the line has anything but numbers, or too many
    long long values[MOST_NUMBERS];
    bool labelled; // by one letter, as in "S 1 1"
} LineNumbers;

static LineNumbers parse_numbers(Span line)
{
    LineNumbers numbers = {0};
    line = span_trim(line);
    numbers.labelled =
        line.size > 4 && isalpha((uint8_t)line.data[0]) && span_has(span_of(" :="), line.data[1]);
    if (numbers.labelled)
        line = span_trim(span_from(line, 2));
    if (line.size == 0 || line.size > 80 ||
        !(is_digit(line.data[0]) || line.data[0] == '(' || line.data[0] == '['))
        return numbers;
    for (Span word; (word = span_next_word(&line, " \t,;:()[]")).size > 0; numbers.count++) {
        bool padded = word.size > 2 && word.data[0] == '0';
        if (numbers.count == MOST_NUMBERS || word.size > 7 || padded ||
            !number_parse_whole(word, &numbers.values[numbers.count]))
            return (LineNumbers){0};
    }
    return numbers;
}

// What the rows of the map itself look like, going by one of them.
typedef struct {
    Rows rows;
    char separator; // of a table, or 0
    size_t width;   // in cells or characters
    bool numeric;   // a row of it could be taken for a line of numbers
} RowShape;

static size_t width_of(const RowShape *shape, Span line)
{
    if (!shape->separator)
        return rows_measure(&shape->rows, span_trim_end(line));
    size_t count = 0;
    size_t filled = 0;
    Cells cells = cells_of(line, shape->separator);
    for (Span cell; cells_next(&cells, &cell); count++)
        filled = cell.size > 0 ? count + 1 : filled;
    return filled;
}

static size_t rank_as_row(const Row *row)
{
    size_t size = span_trim(row->text).size;
    return parse_numbers(row->text).count ? size : 3 * size;
}

// It goes by a long row near the middle, and if it can by one that is not a line of numbers.
static RowShape find_shape(const Reading *reading, Rows rows)
{
    size_t middle = rows.count / 2;
    Row *model = &rows.items[middle];
    for (size_t i = middle - MIN(middle, MOST_LINES); i < MIN(rows.count, middle + MOST_LINES); i++)
        if (rank_as_row(&rows.items[i]) > rank_as_row(model))
            model = &rows.items[i];
    RowShape shape = {rows, cells_separator(&reading->symbols, (Rows){model, 1, rows.ascii})};
    shape.width = width_of(&shape, model->text);
    size_t digits = 0;
    for (size_t i = 0; i < model->text.size; i++)
        digits += is_digit(model->text.data[i]);
    shape.numeric = shape.separator || 4 * digits > model->text.size;
    return shape;
}

// Digits and blanks are tiles too, so a line as long as the rows is one of them.
static bool is_stray(const RowShape *shape, const Row *row)
{
    if ((shape->separator != ' ' && is_blank(row->text.data[0])) ||
        (!shape->separator && rows_measure(&shape->rows, row->text) == shape->width))
        return false;
    LineNumbers numbers = parse_numbers(row->text);
    if (numbers.labelled && (shape->numeric || numbers.count != 2))
        return false;
    size_t width = numbers.count ? width_of(shape, row->text) : shape->width;
    return shape->separator ? width < shape->width : width != shape->width;
}

// The stray lines from one end on, with the blank lines among them.
static size_t count_strays(const RowShape *shape, const Row *outer, ptrdiff_t inward)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(shape->rows.count - 1, MOST_LINES); i++, outer += inward) {
        if (row_is_blank(outer))
            continue;
        if (is_stray(shape, outer))
            count = i + 1;
        else
            break;
    }
    return count;
}

static bool has_number(Rows lines, size_t wanted)
{
    EACH(const Row, line, &lines) {
        LineNumbers numbers = parse_numbers(line->text);
        for (size_t i = 0; i < MIN(numbers.count, 2); i++)
            if ((size_t)numbers.values[i] == wanted)
                return true;
    }
    return false;
}

// A maze's size may be given in cells, each of which has a wall beside it.
static bool gives_size(const RowShape *shape, Rows lines, size_t height)
{
    return has_number(lines, height) || has_number(lines, shape->width) ||
           (!shape->numeric && height % 2 == 1 && has_number(lines, height / 2));
}

static bool is_even(const RowShape *shape, Rows rows)
{
    for (size_t i = 0; i < MIN(rows.count, MOST_LINES); i++)
        if (!row_is_blank(&rows.items[i]) && width_of(shape, rows.items[i].text) != shape->width)
            return false;
    return true;
}

static bool has_digits(Rows rows)
{
    for (size_t y = 0; y < MIN(rows.count, MOST_LINES); y++)
        for (size_t i = 0; i < rows.items[y].text.size; i++)
            if (is_digit(rows.items[y].text.data[i]))
                return true;
    return false;
}

static bool starts_with_wall(const Reading *reading, const Row *row)
{
    Span rest = span_trim(row->text);
    const TileSpec *corner = reading_find(reading, utf8_next(&rest));
    return !corner || corner->kind.feature == WALL || corner->kind.feature == DOOR;
}

static size_t most_numbers(Rows lines)
{
    size_t most = 0;
    EACH(const Row, line, &lines)
        most = MAX(most, parse_numbers(line->text).count);
    return most;
}

// Whether the lines are surely not short rows, which tables and text may have.
static bool are_unlike_rows(const Reading *reading, const RowShape *shape, Rows lines, Rows map)
{
    bool several = most_numbers(lines) > 1;
    if (shape->separator) {
        EACH(const Row, line, &lines)
            several &= !span_has(span_trim(line->text), shape->separator);
        return several;
    }
    if (shape->numeric)
        return false;
    if (starts_with_wall(reading, map.items) && starts_with_wall(reading, &array_last(&map)))
        return true;
    return several && is_even(shape, map);
}

static size_t count_filled(Rows rows)
{
    size_t count = 0;
    EACH(const Row, row, &rows)
        count += !row_is_blank(row);
    return count;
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

bool number_lines_parse_size(Span line, Point *size)
{
    line = span_trim(line);
    return line.size > 0 && is_digit(line.data[0]) && parse_side(&line, &size->x) &&
           parse_side(&line, &size->y) && span_next_word(&line, " \t,;").size == 0;
}

static void note_lines(Reading *reading, Rows lines)
{
    EACH(const Row, line, &lines)
        if (!row_is_blank(line))
            reading_note_skipped(reading, line->text, line->line, "a size, a count or a place", "");
}

bool number_lines_skip(Reading *reading, Rows *all)
{
    Rows rows = rows_trimmed(*all);
    if (rows.count < 2 ||
        (!parse_numbers(rows.items->text).count && !parse_numbers(array_last(&rows).text).count))
        return false;
    RowShape shape = find_shape(reading, rows);
    Rows above = {rows.items, count_strays(&shape, rows.items, 1)};
    size_t below_count =
        MIN(count_strays(&shape, &array_last(&rows), -1), rows.count - above.count - 1);
    Rows below = rows_from(rows, rows.count - below_count);
    Rows map = rows_trimmed(
        (Rows){rows.items + above.count, rows.count - above.count - below.count, rows.ascii});
    size_t height = count_filled(map);
    if (height < 2 || shape.width < 3 || (above.count == 0 && below.count == 0))
        return false;
    if (((shape.numeric || has_digits(map)) && !is_even(&shape, map)) ||
        (shape.numeric && cells_separator(&reading->symbols, map) != shape.separator))
        return false;

    // Among numbers, a line must be much shorter than the rows to be taken for anything else.
    bool sized = gives_size(&shape, above, height) && (!shape.numeric || most_numbers(above) <= 2 ||
                                                       2 * most_numbers(above) <= shape.width);
    bool is_size_line =
        count_filled(above) == 1 && number_lines_parse_size(above.items->text, &(Point){0});
    bool skip_above =
        above.count > 0 && !is_size_line && (sized || are_unlike_rows(reading, &shape, above, map));
    bool short_below =
        !shape.numeric || most_numbers(below) <= 2 || 2 * most_numbers(below) <= shape.width;
    bool places_below =
        shape.separator == ' ' && count_filled(below) > 1 && 2 * most_numbers(below) < shape.width;
    // A size above that counts the short lines below says that they are rows.
    bool counted = has_number(above, height + count_filled(below)) && !has_number(above, height);
    bool skip_below =
        below.count > 0 && !(counted && shape.numeric) &&
        ((sized && short_below) || places_below || are_unlike_rows(reading, &shape, below, map));

    if (skip_above)
        note_lines(reading, above);
    if (skip_below) {
        note_lines(reading, below);
        all->count = (size_t)(below.items - all->items);
    }
    if (skip_above)
        *all = rows_from(*all, (size_t)(above.items + above.count - all->items));
    return skip_above || skip_below;
}
