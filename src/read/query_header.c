#include "read/query_header.h"

#include "base/compiler.h"
#include "read/stream/csv.h"

#include <ctype.h>
#include <stdint.h>

enum { LONGEST_NAME = 24 };

typedef enum { END_UNKNOWN, END_START, END_GOAL, END_EITHER } RouteEnd;

// The last two are the bytes of a no-break space.
static const bool SEPARATES[256] = {
    [' '] = true, ['\t'] = true, [','] = true, [';'] = true,  ['|'] = true,
    ['"'] = true, ['('] = true,  [')'] = true, [0xc2] = true, [0xa0] = true,
};

// How the names of a header are taken.
typedef struct {
    bool counts_from_zero; // x1 is the goal's, as it follows x0
    bool any_end;          // an unknown word with an axis will do, as in px,py,qx,qy
} Naming;

static const struct {
    const char *name;
    bool is_y;
} AXES[] = {{"column"}, {"col"}, {"row", true}, {"x"}, {"y", true}};

static Span next_loose_cell(Span *rest)
{
    size_t start = 0;
    while (start < rest->size && SEPARATES[(uint8_t)rest->data[start]])
        start++;
    size_t end = start;
    while (end < rest->size && !SEPARATES[(uint8_t)rest->data[end]])
        end++;
    Span cell = {rest->data + start, end - start};
    *rest = span_from(*rest, end);
    return cell;
}

Span query_next_cell(Span *rest, char delimiter)
{
    if (!delimiter)
        return next_loose_cell(rest);
    Cells cells = cells_of(*rest, delimiter);
    Span cell = {rest->data, 0};
    (void)cells_next(&cells, &cell);
    *rest = cells.rest;
    return cell;
}

static bool is_among(Span word, const char *words)
{
    Span rest = span_of(words);
    for (Span known; (known = span_next_word(&rest, " ")).size > 0;)
        if (span_equals(word, known))
            return true;
    return false;
}

static RouteEnd end_named(Span word, Naming naming)
{
    if (word.size == 0)
        return END_EITHER;
    if (span_is(word, "1"))
        return naming.counts_from_zero ? END_GOAL : END_START;
    if (is_among(word, "s start from src source o origin begin a 0"))
        return END_START;
    if (is_among(word, "g goal to t target d dst dest destination e end finish b 2"))
        return END_GOAL;
    return naming.any_end ? END_EITHER : END_UNKNOWN;
}

// Only its letters, in lower case, and its digits.
static Span simplify(Span name, char text[LONGEST_NAME])
{
    size_t size = 0;
    for (size_t i = 0; i < name.size && size < LONGEST_NAME; i++)
        if (isalnum((uint8_t)name.data[i]))
            text[size++] = (char)tolower((uint8_t)name.data[i]);
    return (Span){text, size};
}

static bool has_column(const QueryHeader *header, QueryColumn column)
{
    for (size_t i = 0; i < header->count; i++)
        if (header->columns[i] == column)
            return true;
    return false;
}

// A coordinate's name is an axis before or after the name of an end. With no end, the first that
// comes is the start's.
static QueryColumn column_named(const QueryHeader *header, Span name, Naming naming)
{
    if (span_is(name, "keys"))
        return COLUMN_KEYS;
    if (span_is(name, "id"))
        return COLUMN_ID;
    for (size_t i = 0; i < LENGTH(AXES); i++) {
        size_t size = strlen(AXES[i].name);
        RouteEnd end = END_UNKNOWN;
        if (span_ends_with_any_case(name, AXES[i].name))
            end = end_named((Span){name.data, name.size - size}, naming);
        if (!end && span_starts_with(name, AXES[i].name))
            end = end_named(span_from(name, size), naming);
        QueryColumn start = AXES[i].is_y ? COLUMN_START_Y : COLUMN_START_X;
        QueryColumn goal = AXES[i].is_y ? COLUMN_GOAL_Y : COLUMN_GOAL_X;
        if (end)
            return end == END_START || (end == END_EITHER && !has_column(header, start)) ? start
                                                                                         : goal;
    }
    return COLUMN_OTHER;
}

static bool name_columns(QueryHeader *header, Span line, char delimiter, bool any_end)
{
    *header = (QueryHeader){0};
    Naming naming = {span_has(line, '0') && !span_has(line, '2'), any_end};
    size_t named = 0;
    while (line.size > 0 && header->count < MOST_QUERY_COLUMNS) {
        char text[LONGEST_NAME];
        Span name = simplify(query_next_cell(&line, delimiter), text);
        QueryColumn column = column_named(header, name, naming);
        column = has_column(header, column) ? COLUMN_OTHER : column;
        header->columns[header->count++] = column;
        named = name.size > 0 ? header->count : named;
    }
    header->count = named;
    if (header->count > QUERY_COORDINATES)
        header->delimiter = delimiter;
    for (QueryColumn column = COLUMN_START_X; column <= COLUMN_GOAL_Y; column++)
        if (!has_column(header, column))
            return false;
    return !any_end || header->count == QUERY_COORDINATES;
}

// Each of two columns holds a point, as under "goal,start".
static bool name_points(QueryHeader *header, Span line)
{
    char text[LONGEST_NAME];
    RouteEnd first = end_named(simplify(next_loose_cell(&line), text), (Naming){0});
    RouteEnd second = end_named(simplify(next_loose_cell(&line), text), (Naming){0});
    *header = (QueryHeader){{COLUMN_GOAL_X, COLUMN_GOAL_Y, COLUMN_START_X, COLUMN_START_Y},
                            first == END_GOAL ? QUERY_COORDINATES : 0};
    return next_loose_cell(&line).size == 0 && ((first == END_START && second == END_GOAL) ||
                                                (first == END_GOAL && second == END_START));
}

bool query_header_parse(QueryHeader *header, Span line)
{
    static const char DELIMITERS[] = "\t;,|"; // and its NUL, for none
    for (int any_end = 0; any_end < 2; any_end++)
        for (size_t i = 0; i < sizeof DELIMITERS; i++)
            if (name_columns(header, line, DELIMITERS[i], any_end))
                return true;
    if (name_points(header, line))
        return true;
    *header = (QueryHeader){0};
    return false;
}
