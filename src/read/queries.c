#include "read/queries.h"

#include "base/number.h"
#include "base/utf8.h"
#include "read/change_line.h"
#include "read/stream/encoding.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>

#define PLAIN_FORM "write a query as four whole numbers, SX SY GX GY, or in a game MAP:X,Y MAP:X,Y"
#define SETTINGS_FORM \
    "a query may end in keys=A,B and id=TEXT, and a change in id=TEXT; quote a value with spaces"
#define HEADED_FORM "fill in the columns that the header names"
#define RANGE_FORM "ask for a range as range X Y N, where N is the most that a tile may cost"
#define SCENARIO_FORM "a scenario line is BUCKET MAP WIDTH HEIGHT SX SY GX GY LENGTH"

enum { SCENARIO_NUMBERS = 7 };

typedef struct {
    Span line;
    Place place;
    const char *form;
    Error *error;
    const Frame *frame;
} QueryLine;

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
    Metres place;
    if (source->frame && metres_parse(fields[0], &place.x)) {
        if (!metres_parse(fields[1], &place.y))
            return fail_field(source, fields[1], "is not in metres, as the field before it is");
        *point = frame_tile(source->frame, place);
        return true;
    }
    return parse_coordinate(source, fields[0], &point->x) &&
           parse_coordinate(source, fields[1], &point->y);
}

// Cuts the MAP: off a field.
static Span take_map(Span *field)
{
    const char *colon = field->size ? memrchr(field->data, ':', field->size) : NULL;
    Span map = {field->data, colon ? (size_t)(colon - field->data) : 0};
    *field = span_from(*field, map.size + (map.size > 0));
    return map;
}

// Where `keys=` or `id=` next starts a field; the text's size if neither does.
static size_t find_setting(Span text)
{
    if (!span_has(text, '='))
        return text.size;
    size_t at = 1;
    for (; at < text.size; at++) {
        Span rest = span_from(text, at);
        if (span_has(span_of(" \t,;|"), text.data[at - 1]) &&
            (span_starts_with(rest, "keys=") || span_starts_with(rest, "id=")))
            break;
    }
    return at;
}

// A value is in quotes, or else ends at a blank or at the next setting.
static Span take_value(Span *rest)
{
    const char *closing =
        span_starts_with(*rest, "\"") ? memchr(rest->data + 1, '"', rest->size - 1) : NULL;
    if (closing) {
        Span value = {rest->data + 1, (size_t)(closing - rest->data) - 1};
        *rest = span_from(*rest, value.size + 2);
        return value;
    }
    size_t next = find_setting(*rest);
    size_t end = next < rest->size ? next - 1 : next;
    Span value = {rest->data, 0};
    while (value.size < end && !is_blank(value.data[value.size]))
        value.size++;
    *rest = span_from(*rest, value.size);
    return value;
}

// Cuts `keys=` and `id=` off the line. Returns the first thing among them that is neither.
static Span take_settings(Span *line, ListedQuery *query)
{
    Span rest = span_from(*line, find_setting(*line));
    line->size -= rest.size;
    Span stray = {0};
    while (rest.size > 0) {
        Span field = query_next_cell(&rest, 0);
        bool is_id = span_starts_with(field, "id=");
        Span *value = is_id ? &query->id : &query->keys;
        if ((is_id || span_starts_with(field, "keys=")) && !value->data) {
            rest = span_from((Span){field.data, field.size + rest.size},
                             strlen(is_id ? "id=" : "keys="));
            *value = take_value(&rest);
        } else if (stray.size == 0) {
            stray = field;
        }
    }
    return stray;
}

static bool parse_plain(const QueryLine *source, const QueryHeader *header, Span rest,
                        ListedQuery *query)
{
    // A row may have been typed with other separators than its header.
    char delimiter = header->delimiter;
    if (!span_has(rest, delimiter))
        delimiter = 0;
    Span cells[COLUMN_OTHER + 1] = {0};
    for (size_t i = 0; i < MAX(header->count, QUERY_COORDINATES); i++)
        cells[header->count ? header->columns[i] : i] = query_next_cell(&rest, delimiter);
    if (cells[COLUMN_KEYS].size > 0 && !query->keys.data)
        query->keys = cells[COLUMN_KEYS];
    if (cells[COLUMN_ID].size > 0 && !query->id.data)
        query->id = cells[COLUMN_ID];
    Span extra = query_next_cell(&rest, 0);
    if (span_has(source->line, ':')) {
        query->from_map = take_map(&cells[COLUMN_START_X]);
        query->to_map = take_map(&cells[COLUMN_GOAL_X]);
    }
    return parse_point(source, &cells[COLUMN_START_X], &query->from) &&
           parse_point(source, &cells[COLUMN_GOAL_X], &query->to) &&
           (extra.size == 0 || fail_field(source, extra, "is a field too many"));
}

static bool parse_range(QueryLine *source, Span rest, ListedQuery *query)
{
    source->form = RANGE_FORM;
    Span cells[5];
    for (size_t i = 0; i < LENGTH(cells); i++)
        cells[i] = query_next_cell(&rest, 0);
    query->is_range = true;
    query->from_map = query->to_map = take_map(&cells[1]);
    if (!parse_point(source, &cells[1], &query->from))
        return false;
    query->to = query->from;
    if (source->frame && metres_parse(cells[3], &query->range))
        query->range /= source->frame->tile;
    else if (!number_parse(cells[3], '.', &query->range))
        query->range = -1;
    if (query->range < 0)
        return fail_field(source, cells[3], "is not a cost of 0 or more");
    return cells[4].size == 0 || fail_field(source, cells[4], "is a field too many");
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

typedef struct {
    size_t numbers;
    size_t words;
} FieldCounts;

// A word may hold a digit, as x1 does, but does not start with one.
static FieldCounts count_fields(Span line)
{
    FieldCounts counts = {0};
    for (Span field; (field = query_next_cell(&line, 0)).size > 0;) {
        if (field.data[field.size - 1] != ':')
            (void)take_map(&field);
        bool is_signed = field.size > 1 && (field.data[0] == '-' || field.data[0] == '+');
        ++*(is_digit(field.data[is_signed]) ? &counts.numbers : &counts.words);
    }
    return counts;
}

// Judges a line above the first query: QUERY_SKIPPED, QUERY_TITLE, or QUERY_READ to parse it.
static QueryStatus judge_top_line(QueryParser *parser, Span line)
{
    Span rest = line;
    if (span_starts_with(query_next_cell(&rest, 0), "sep="))
        return QUERY_SKIPPED;
    bool is_first = !parser->past_first_line;
    parser->past_first_line = true;
    parser->has_header = query_header_parse(&parser->header, line);
    if (parser->has_header)
        return QUERY_SKIPPED;

    FieldCounts counts = count_fields(line);
    // "Edge cases" is a title, though "edge cases" is a bad change.
    bool is_change = change_line_resembles(line) &&
                     (islower((uint8_t)line.data[0]) || counts.words + counts.numbers == 1);
    bool is_mostly_words = counts.words > 0 && counts.numbers <= MAX(counts.words - 1, 1);
    if (is_change || !is_mostly_words || find_setting(line) < line.size)
        return QUERY_READ;
    // Four words below a title are a header, whatever they are.
    parser->has_header = !is_first && counts.numbers == 0 && counts.words == QUERY_COORDINATES;
    return parser->has_header || (is_first && counts.numbers == 0) ? QUERY_SKIPPED : QUERY_TITLE;
}

typedef enum { ROW_ROUTE, ROW_RANGE, ROW_CHANGE } RowType;

static RowType type_of_row(const QueryParser *parser, const QueryLine *source)
{
    Span rest = source->line;
    RowType type = change_line_resembles(source->line)                    ? ROW_CHANGE
                   : span_is_any_case(query_next_cell(&rest, 0), "range") ? ROW_RANGE
                                                                          : ROW_ROUTE;
    // A query may start with a name such as "edge case", if the header has a column for it.
    Error ignored;
    QueryLine trial = {source->line, source->place, source->form, &ignored, source->frame};
    return type != ROW_ROUTE && parser->header.delimiter &&
                   parse_plain(&trial, &parser->header, source->line, &(ListedQuery){0})
               ? ROW_ROUTE
               : type;
}

static QueryStatus parse_row(const QueryParser *parser, QueryLine *source, RowType type,
                             ListedQuery *query)
{
    bool is_change = type == ROW_CHANGE;
    if (parser->scenario && type == ROW_ROUTE)
        return parse_scenario(source, query) ? QUERY_READ : QUERY_BAD;
    Span row = source->line;
    Span stray = take_settings(&row, query);
    if (type == ROW_RANGE ? !parse_range(source, row, query)
                          : !is_change && !parse_plain(source, &parser->header, row, query))
        return QUERY_BAD;
    query->change = row;
    if (stray.size == 0 && !(is_change && query->keys.data))
        return is_change ? QUERY_CHANGE : QUERY_READ;
    source->form = SETTINGS_FORM;
    (void)fail_field(source, stray.size > 0 ? stray : query->keys, "is a field too many");
    return QUERY_BAD;
}

QueryStatus query_parse(QueryParser *parser, Span line, Place place, ListedQuery *query,
                        Error *error)
{
    Span content = span_trim(line);
    bool is_wordy = content.size == 0 || !is_digit(content.data[0]);
    if (is_wordy) {
        Span rest = content;
        if (query_next_cell(&rest, 0).size == 0 || is_comment(content))
            return QUERY_SKIPPED;
        if (is_version(content)) {
            parser->scenario = parser->past_titles = true;
            return QUERY_SKIPPED;
        }
    }
    bool is_at_top = !parser->past_titles && !parser->has_header;
    QueryStatus guess = is_at_top ? judge_top_line(parser, content) : QUERY_READ;
    if (guess == QUERY_SKIPPED)
        return guess;

    *query = (ListedQuery){.map_name = {line.data, 0}};
    const char *form = parser->header.count > QUERY_COORDINATES ? HEADED_FORM : PLAIN_FORM;
    QueryLine source = {line, place, parser->scenario ? SCENARIO_FORM : form, error, parser->frame};
    RowType type = is_wordy && guess == QUERY_READ ? type_of_row(parser, &source) : ROW_ROUTE;
    QueryStatus status = parse_row(parser, &source, type, query);
    parser->past_titles = guess != QUERY_TITLE;
    return guess == QUERY_TITLE ? guess : status;
}

static bool starts_scenario(Span rest)
{
    if (!is_version(span_next_word(&rest, "\r\n")))
        return false;

    // A map may have "version 2" for a title, but its rows do not start with a number and a name.
    long long number = 0;
    Span bucket = span_next_word(&rest, " \t\r\n");
    Span name = span_next_word(&rest, " \t");
    return bucket.size == 0 || (number_parse_whole(bucket, &number) && name.size > 1 &&
                                !span_has(name, '\n') && !number_parse_whole(name, &number));
}

bool query_is_scenario(Span bytes)
{
    Buffer storage = {0};
    bool is =
        starts_scenario(text_decode_bytes((Span){bytes.data, MIN(bytes.size, 256)}, &storage));
    buffer_free(&storage);
    return is;
}
