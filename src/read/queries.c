#include "read/queries.h"

#include "base/number.h"
#include "base/utf8.h"
#include "read/stream/encoding.h"

#include <limits.h>
#include <math.h>

#define PLAIN_FORM "write a query as four whole numbers, SX SY GX GY"
#define SCENARIO_FORM "a scenario line is BUCKET MAP WIDTH HEIGHT SX SY GX GY LENGTH"

enum { SCENARIO_NUMBERS = 7 };

typedef struct {
    Span line;
    Place place;
    const char *form;
    Error *error;
} QueryLine;

// Quotes and brackets separate fields too, as do the two bytes of a no-break space.
static const bool SEPARATES[256] = {
    [' '] = true, ['\t'] = true, [','] = true,  [';'] = true,  ['"'] = true,
    ['('] = true, [')'] = true,  [0xc2] = true, [0xa0] = true,
};

static Span next_field(Span *rest)
{
    size_t start = 0;
    while (start < rest->size && SEPARATES[(uint8_t)rest->data[start]])
        start++;
    size_t end = start;
    while (end < rest->size && !SEPARATES[(uint8_t)rest->data[end]])
        end++;
    Span field = {rest->data + start, end - start};
    *rest = span_from(*rest, end);
    return field;
}

static Span last_word(Span *rest)
{
    Span whole = span_trim_end(*rest);
    for (*rest = whole; rest->size > 0 && !is_blank(rest->data[rest->size - 1]);)
        rest->size--;
    return span_from(whole, rest->size);
}

static bool fail_field(const QueryLine *source, Span field, const char *fault)
{
    Place place = source->place;
    Span before = {source->line.data, (size_t)(field.data - source->line.data)};
    place.column = utf8_count(before) + 1;
    if (field.size == 0)
        return fail_at(source->error, ERROR_INPUT, place, "a field is missing; %s", source->form);
    return fail_at(source->error, ERROR_INPUT, place, "'%.*s' %s; %s", SPAN_SHOWN(field), fault,
                   source->form);
}

static bool parse_coordinate(const QueryLine *source, Span field, int *coordinate)
{
    // Spreadsheets and data frames may write 3 as 3.0.
    double value = 0;
    if (!number_parse(field, '.', &value))
        return fail_field(source, field, "is not a number");
    if (fabs(value) > INT_MAX)
        return fail_field(source, field, "is beyond any map");
    *coordinate = (int)value;
    return *coordinate == value || fail_field(source, field, "is not a whole number");
}

static bool parse_point(const QueryLine *source, const Span fields[2], Point *point)
{
    return parse_coordinate(source, fields[0], &point->x) &&
           parse_coordinate(source, fields[1], &point->y);
}

static bool parse_plain(const QueryLine *source, ListedQuery *query)
{
    Span rest = source->line;
    Span fields[5];
    for (size_t i = 0; i < LENGTH(fields); i++)
        fields[i] = next_field(&rest);
    return parse_point(source, fields, &query->from) &&
           parse_point(source, fields + 2, &query->to) &&
           (fields[4].size == 0 || fail_field(source, fields[4], "is a field too many"));
}

// The numbers are taken from the end, since the map's name may hold spaces.
static bool parse_scenario(const QueryLine *source, ListedQuery *query)
{
    Span rest = source->line;
    Span fields[SCENARIO_NUMBERS];
    (void)span_next_word(&rest, " \t");
    for (size_t i = SCENARIO_NUMBERS; i-- > 0;)
        fields[i] = last_word(&rest);
    query->map_name = span_trim(rest);
    if (query->map_name.size == 0)
        return fail_field(source, span_from(source->line, source->line.size), "");
    return parse_point(source, fields, &query->map_size) &&
           parse_point(source, fields + 2, &query->from) &&
           parse_point(source, fields + 4, &query->to) &&
           ((number_parse(fields[6], '.', &query->expected) && query->expected >= 0) ||
            fail_field(source, fields[6], "is not a length"));
}

static bool is_version(Span line)
{
    double version = 0;
    return span_is(span_next_word(&line, " \t"), "version") &&
           number_parse(span_trim(line), '.', &version);
}

// A spreadsheet's #N/A or #REF! is a bad field, and must not take its line's answer with it.
static bool is_comment(Span line)
{
    bool capital_follows = line.size > 1 && line.data[1] >= 'A' && line.data[1] <= 'Z';
    return (line.data[0] == '#' && !capital_follows) || span_starts_with(line, "//");
}

// A name may hold a digit, as x1 does, but does not start with one.
static bool is_header(Span line)
{
    for (Span field; (field = next_field(&line)).size;)
        if (is_digit(field.data[0]) ||
            (field.data[0] == '-' && field.size > 1 && is_digit(field.data[1])))
            return false;
    return true;
}

QueryStatus query_parse(QueryParser *parser, Span line, Place place, ListedQuery *query,
                        Error *error)
{
    Span content = span_trim(line);
    if (content.size == 0)
        return QUERY_SKIPPED;
    if (!is_digit(content.data[0])) {
        Span rest = content;
        if (is_comment(content) || !next_field(&rest).size)
            return QUERY_SKIPPED;
        bool version = is_version(content);
        parser->scenario |= version;
        if (version || (!parser->past_first_line && is_header(content))) {
            parser->past_first_line = true;
            return QUERY_SKIPPED;
        }
    }
    parser->past_first_line = true;
    *query = (ListedQuery){.map_name = {line.data, 0}};
    QueryLine source = {line, place, parser->scenario ? SCENARIO_FORM : PLAIN_FORM, error};
    bool parsed = parser->scenario ? parse_scenario(&source, query) : parse_plain(&source, query);
    return parsed ? QUERY_READ : QUERY_BAD;
}

bool query_is_scenario(Span bytes)
{
    // Its start is ASCII, so dropping the NULs decodes UTF-16 well enough.
    char start[256];
    size_t size = 0;
    (void)encoding_detect(&bytes);
    for (size_t i = 0; i < MIN(bytes.size, sizeof start); i++)
        if (bytes.data[i])
            start[size++] = bytes.data[i];
    Span rest = {start, size};
    if (!is_version(span_next_word(&rest, "\r\n")))
        return false;

    // A map may have "version 2" for a title, but its rows do not start with a number and a name.
    long long number = 0;
    Span bucket = span_next_word(&rest, " \t\r\n");
    Span name = span_next_word(&rest, " \t");
    return bucket.size == 0 || (number_parse_whole(bucket, &number) && name.size > 1 &&
                                !span_has(name, '\n') && !number_parse_whole(name, &number));
}
