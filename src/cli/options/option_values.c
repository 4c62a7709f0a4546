#include "cli/options/option_values.h"

#include "audit/audit.h"
#include "base/number.h"

#include <limits.h>

enum { LONGEST_NAME = 31 };

static bool refuse(const Option *option, const char *text, const char *wanted, Error *error)
{
    return fail(error, ERROR_USAGE, "--%s takes %s, not '%.*s'", option->name, wanted,
                SPAN_SHOWN(span_of(text)));
}

// The same for a text that had to be put together, which this frees.
static bool refuse_with(const Option *option, const char *text, Buffer *wanted, Error *error)
{
    const char *words = buffer_string(wanted);
    if (!wanted->failed)
        refuse(option, text, words, error);
    buffer_free(wanted);
    return false;
}

static bool refuse_range(const Option *option, const char *text, const char *noun, Error *error)
{
    Buffer wanted = {0};
    buffer_printf(&wanted, "%s from %s to %s", noun, number_text(option->least).text,
                  number_text(option->most).text);
    return refuse_with(option, text, &wanted, error);
}

bool set_flag(const Option *option, const char *text, void *field, Error *error)
{
    (void)option, (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool set_whole(const Option *option, const char *text, void *field, Error *error)
{
    long long value;
    if (!number_parse_whole(span_of(text), &value) || (double)value < option->least ||
        (double)value > option->most)
        return refuse_range(option, text, "a whole number", error);
    *(int *)field = (int)value;
    return true;
}

bool set_number(const Option *option, const char *text, void *field, Error *error)
{
    double value;
    if (!number_parse(span_of(text), '.', &value) || value < option->least || value > option->most)
        return refuse_range(option, text, "a number", error);
    *(double *)field = value;
    return true;
}

bool set_path(const Option *option, const char *text, void *field, Error *error)
{
    const char **path = field;
    if (!text[0])
        return refuse(option, text, "a name", error);
    if (*path)
        return fail(error, ERROR_USAGE, "--%s is given twice; keep one", option->name);
    *path = text;
    return true;
}

bool add_word(const Option *option, const char *text, void *field, Error *error)
{
    (void)option, (void)error;
    return array_push((Words *)field, text);
}

static bool parse_coordinate(Span text, int *coordinate)
{
    long long value;
    if (!number_parse_whole(span_trim(text), &value) || llabs(value) > INT_MAX / 2)
        return false;
    *coordinate = (int)value;
    return true;
}

bool add_point(const Option *option, const char *text, void *field, Error *error)
{
    const char *comma = strchr(text, ',');
    Point point;
    if (!comma || !parse_coordinate((Span){text, (size_t)(comma - text)}, &point.x) ||
        !parse_coordinate(span_of(comma + 1), &point.y))
        return refuse(option, text, "a tile as X,Y, such as 3,0 or -1,-1", error);
    return array_push((Points *)field, point);
}

bool set_choice(const Option *option, const char *text, void *field, Error *error)
{
    Span choices = span_of(option->value);
    for (unsigned position = 0; choices.size > 0; position++) {
        if (span_is_any_case(span_next_word(&choices, "|"), text)) {
            memcpy(field, &position, sizeof position);
            return true;
        }
    }
    return refuse(option, text, option->value, error);
}

bool set_switch(const Option *option, const char *text, void *field, Error *error)
{
    unsigned position = 0;
    bool known = set_choice(option, text, &position, error);
    *(bool *)field = position == 1;
    return known;
}

bool set_input(const Option *option, const char *text, void *field, Error *error)
{
    unsigned position = 0;
    bool known = set_choice(option, text, &position, error);
    *(Input *)field = (Input)(INPUT_TEXT + position);
    return known;
}

bool set_fallback(const Option *option, const char *text, void *field, Error *error)
{
    bool reversed = strcmp(text, "closest,doors") == 0;
    return set_choice(option, reversed ? "doors,closest" : text, field, error);
}

bool set_format(const Option *option, const char *text, void *field, Error *error)
{
    for (int format = 0; format < FORMAT_COUNT; format++) {
        if (span_is_any_case(span_of(text), format_name((Format)format))) {
            *(Format *)field = (Format)format;
            return true;
        }
    }
    Buffer wanted = {0};
    list_formats(&wanted, (1U << FORMAT_COUNT) - 1);
    return refuse_with(option, text, &wanted, error);
}

bool set_direction(const Option *option, const char *text, void *field, Error *error)
{
    return direction_parse(span_of(text), field) ||
           refuse(option, text, "N, NE, E, SE, S, SW, W or NW", error);
}

static unsigned finding_bit(Span name)
{
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (span_is(name, finding_kind_name((FindingKind)kind)))
            return 1U << kind;
    return 0;
}

bool add_findings(const Option *option, const char *text, void *field, Error *error)
{
    Span rest = span_of(text);
    for (Span name; (name = span_next_word(&rest, ", ")).size > 0;) {
        if (!finding_bit(name)) {
            Buffer wanted = {0};
            for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
                list_add(&wanted, finding_kind_name((FindingKind)kind),
                         kind + 1 == FINDING_KIND_COUNT);
            return refuse_with(option, name.data, &wanted, error);
        }
        *(unsigned *)field |= finding_bit(name);
    }
    return true;
}

// How many letters must be added, dropped or changed to make one word of the other.
static size_t edit_distance(Span typed, Span name)
{
    size_t row[LONGEST_NAME + 1];
    name.size = MIN(name.size, LONGEST_NAME);
    for (size_t j = 0; j <= name.size; j++)
        row[j] = j;
    for (size_t i = 0; i < typed.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < name.size; j++) {
            size_t changed = diagonal + (typed.data[i] != name.data[j]);
            diagonal = row[j + 1];
            row[j + 1] = MIN(changed, MIN(row[j], row[j + 1]) + 1);
        }
    }
    return row[name.size];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    Span typed = suggestion->typed;
    bool is_part = typed.size > 1 && memmem(name, strlen(name), typed.data, typed.size);
    size_t distance = is_part ? name[0] != typed.data[0] : edit_distance(typed, span_of(name));
    if (distance <= MIN(typed.size / 2, 2) &&
        (!suggestion->best || distance < suggestion->distance))
        *suggestion = (Suggestion){typed, name, distance};
}
