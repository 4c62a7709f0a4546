// A line such as "5 7" beside a map drawn with # and . is no row, and is skipped. The difficulty
// is with maps that are made of numbers too, where it may be a row that is too short. There it is
// skipped only if it is at most half as wide as the rows, or if the lines above the map give its
// size. Otherwise the file is refused, since a wrong choice would move every tile.
#include "read/text/margins.h"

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

// What the rows of the map look like, going by one of them.
typedef struct {
    char separator; // of a table, or 0
    size_t width;   // in cells or characters
    bool numeric;   // a row of it could be taken for a line of numbers
} RowShape;

static size_t width_of(const RowShape *shape, Span line)
{
    if (!shape->separator)
        return utf8_count(span_trim_end(line));
    size_t count = 0;
    size_t filled = 0;
    Cells cells = cells_of(line, shape->separator);
    for (Span cell; cells_next(&cells, &cell); count++)
        filled = cell.size > 0 ? count + 1 : filled;
    return filled;
}

// The model is a long row near the middle, and if possible one that is no line of numbers.
static size_t rank_as_model(const Row *row)
{
    size_t size = span_trim(row->text).size;
    return parse_numbers(row->text).count ? size : 3 * size;
}

static RowShape find_shape(const Reading *reading, Rows rows)
{
    size_t middle = rows.count / 2;
    Row *model = &rows.items[middle];
    for (size_t i = middle - MIN(middle, MOST_LINES); i < MIN(rows.count, middle + MOST_LINES); i++)
        if (rank_as_model(&rows.items[i]) > rank_as_model(model))
            model = &rows.items[i];
    RowShape shape = {cells_separator(&reading->symbols, (Rows){model, 1, rows.ascii})};
    shape.width = width_of(&shape, model->text);
    size_t digits = 0;
    for (size_t i = 0; i < model->text.size; i++)
        digits += is_digit(model->text.data[i]);
    shape.numeric = shape.separator || 4 * digits > model->text.size;
    return shape;
}

// A line of numbers that is not as wide as a row. Digits and blanks are tiles too.
static bool is_number_line(const RowShape *shape, Span line)
{
    LineNumbers numbers = parse_numbers(line);
    if (numbers.count == 0 || (shape->separator != ' ' && is_blank(line.data[0])))
        return false;
    if (shape->separator)
        return !numbers.labelled && width_of(shape, line) < shape->width;
    return numbers.count > numbers.labelled && width_of(shape, line) != shape->width &&
           utf8_count(line) != shape->width;
}

// How many lines from one end on are lines of numbers, or blank lines among those.
static size_t count_number_lines(const RowShape *shape, const Row *outer, ptrdiff_t inward,
                                 size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(most, MOST_LINES); i++, outer += inward) {
        if (row_is_blank(outer))
            continue;
        if (!is_number_line(shape, outer->text))
            break;
        count = i + 1;
    }
    return count;
}

static size_t count_filled(Rows rows)
{
    size_t count = 0;
    EACH(const Row, row, &rows)
        count += !row_is_blank(row);
    return count;
}

static bool is_rectangle(const RowShape *shape, Rows rows)
{
    for (size_t i = 0; i < MIN(rows.count, MOST_LINES); i++)
        if (!row_is_blank(&rows.items[i]) && width_of(shape, rows.items[i].text) != shape->width)
            return false;
    return true;
}

// Whether one of the lines has this for its first or second number.
static bool gives_side(Rows lines, size_t side)
{
    EACH(const Row, line, &lines) {
        LineNumbers numbers = parse_numbers(line->text);
        for (size_t i = 0; i < MIN(numbers.count, 2); i++)
            if ((size_t)numbers.values[i] == side)
                return true;
    }
    return false;
}

// Among tiles of one character, a comma or a label gives a line away.
static bool is_punctuated(const RowShape *shape, Span line)
{
    return !shape->separator && span_next_word(&line, "0123456789 ").size > 0;
}

// The first of these lines that may as well be a short row of a map of numbers, or NULL.
static const Row *find_doubtful(const RowShape *shape, Rows lines)
{
    EACH(const Row, line, &lines) {
        bool narrow =
            2 * parse_numbers(line->text).count <= shape->width &&
            (shape->separator || 2 * line->text.size <= shape->width || span_has(line->text, ' '));
        if (!narrow && !is_punctuated(shape, line->text) &&
            (!shape->separator || span_has(line->text, shape->separator)))
            return line;
    }
    return NULL;
}

static bool are_punctuated(const RowShape *shape, Rows lines)
{
    EACH(const Row, line, &lines)
        if (!row_is_blank(line) && !is_punctuated(shape, line->text))
            return false;
    return true;
}

static void note_lines(Reading *reading, Rows lines)
{
    EACH(const Row, line, &lines)
        if (!row_is_blank(line))
            reading_note_skipped(reading, line->text, line->line, "a size, a count or a place");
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

bool number_lines_skip(Reading *reading, Rows *all)
{
    Rows rows = rows_trimmed(*all);
    if (rows.count < 3 ||
        (!parse_numbers(rows.items->text).count && !parse_numbers(array_last(&rows).text).count))
        return true;
    RowShape shape = find_shape(reading, rows);
    Rows above = {rows.items, count_number_lines(&shape, rows.items, 1, rows.count - 1)};
    Rows map = rows_from(rows, above.count);
    Rows below = rows_from(
        map, map.count - count_number_lines(&shape, &array_last(&map), -1, map.count - 1));
    map.count -= below.count;
    size_t height = count_filled(map);
    if (height < 2 || shape.width < 3)
        return true;

    // The rows of a ragged map of digits may be of any width.
    if (shape.numeric && !is_rectangle(&shape, map)) {
        above.count = are_punctuated(&shape, above) ? above.count : 0;
        below.count = are_punctuated(&shape, below) ? below.count : 0;
    }
    // A size that counts the lines below says that they are rows.
    if (shape.numeric && gives_side(above, height + count_filled(below)) &&
        !gives_side(above, height))
        below.count = 0;
    bool sized = gives_side(above, height) || gives_side(above, shape.width);
    if (count_filled(above) == 1 && number_lines_parse_size(above.items->text, &(Point){0}))
        above.count = 0;

    const Row *doubtful = find_doubtful(&shape, above);
    doubtful = doubtful ? doubtful : find_doubtful(&shape, below);
    if (shape.numeric && doubtful && !(sized && parse_numbers(doubtful->text).count <= 2))
        return reading->forced ||
               fail_at(reading->error, ERROR_INPUT, place_in(reading, doubtful->line, 1),
                       "this line is shorter than the rows of the map; remove it if it is no row, "
                       "or else fill it up");

    note_lines(reading, above);
    note_lines(reading, below);
    if (below.count > 0)
        all->count = (size_t)(below.items - all->items);
    if (above.count > 0)
        *all = rows_from(*all, (size_t)(above.items + above.count - all->items));
    return true;
}

size_t number_lines_count_coordinates(Span line, const Map *map, size_t *sides_left)
{
    LineNumbers numbers = parse_numbers(line);
    size_t count = 0;
    for (size_t i = 0; i < MIN(numbers.count, MOST_NUMBERS); i++) {
        long long value = numbers.values[i];
        // A maze's size may be given in cells, each of which has a wall beside it.
        bool is_side = *sides_left > 0 && (value == map->width || value == map->height ||
                                           value == map->width / 2 || value == map->height / 2);
        *sides_left -= is_side;
        count += !is_side && value <= MAX(map->width, map->height);
    }
    return count;
}
