#include "cli/options/option_values.h"

#include "audit/audit.h"
#include "base/number.h"

#include <limits.h>
#include <stdio.h>

static bool refuse(const Option *option, const char *text, const char *wanted, Error *error)
{
    return fail(error, ERROR_USAGE, "--%s takes %s, not '%.*s'", option->name, wanted,
                SPAN_SHOWN(span_of(text)));
}

static bool refuse_range(const Option *option, const char *text, const char *noun, Error *error)
{
    return fail(error, ERROR_USAGE, "--%s takes %s from %s to %s, not '%.*s'", option->name, noun,
                number_text(option->least).text, number_text(option->most).text,
                SPAN_SHOWN(span_of(text)));
}

static void list_add(ListText *list, const char *item, bool is_last)
{
    size_t used = strlen(list->text);
    const char *separator = used == 0 ? "" : is_last ? " or " : ", ";
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", separator, item);
}

ListText option_list_formats(unsigned formats)
{
    ListText list = {""};
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
        if (formats >> format & 1)
            list_add(&list, format_name((Format)format), formats >> format == 1);
    return list;
}

bool option_set_flag(const Option *option, const char *text, void *field, Error *error)
{
    (void)option, (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool option_set_least(const Option *option, const char *text, void *field, Error *error)
{
    (void)text, (void)error;
    memcpy(field, &(int){(int)option->least}, sizeof(int));
    return true;
}

bool option_set_whole(const Option *option, const char *text, void *field, Error *error)
{
    long long value;
    if (!number_parse_whole(span_of(text), &value) || (double)value < option->least ||
        (double)value > option->most)
        return refuse_range(option, text, "a whole number", error);
    *(int *)field = (int)value;
    return true;
}

bool option_set_number(const Option *option, const char *text, void *field, Error *error)
{
    double value;
    if (!number_parse(span_of(text), '.', &value) || value < option->least || value > option->most)
        return refuse_range(option, text, "a number", error);
    *(double *)field = value;
    return true;
}

bool option_set_size(const Option *option, const char *text, void *field, Error *error)
{
    size_t first = strcspn(text, "xX");
    Span sides[] = {{text, first}, text[first] ? span_of(text + first + 1) : (Span){text, first}};
    long long tiles[2];
    for (size_t i = 0; i < LENGTH(sides); i++)
        if (!number_parse_whole(sides[i], &tiles[i]) || (double)tiles[i] < option->least ||
            (double)tiles[i] > option->most)
            return refuse_range(option, text, "W or WxH, such as 2 or 3x2, each a whole number",
                                error);
    *(Point *)field = (Point){(int)tiles[0], (int)tiles[1]};
    return true;
}

bool option_set_path(const Option *option, const char *text, void *field, Error *error)
{
    const char **path = field;
    if (!text[0])
        return refuse(option, text, "a name", error);
    if (*path)
        return fail(error, ERROR_USAGE, "--%s is given twice; keep one", option->name);
    *path = text;
    return true;
}

bool option_add_word(const Option *option, const char *text, void *field, Error *error)
{
    (void)option, (void)error;
    return array_push((Strings *)field, text);
}

static bool add_point(const Option *option, Span text, Locations *locations, Error *error)
{
    Location location;
    if (!location_parse(text, &location))
        return refuse(
            option, text.data,
            "a tile as X,Y or MAP:X,Y, such as 3,0, -1,-1 or town:3,0, or metres as in 1.5m,-2m",
            error);
    return array_push(locations, location);
}

bool option_add_point(const Option *option, const char *text, void *field, Error *error)
{
    return add_point(option, span_of(text), field, error);
}

bool option_set_choice(const Option *option, const char *text, void *field, Error *error)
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

bool option_set_switch(const Option *option, const char *text, void *field, Error *error)
{
    unsigned position = 0;
    bool known = option_set_choice(option, text, &position, error);
    *(bool *)field = position == 1;
    return known;
}

bool option_set_word(const Option *option, const char *text, void *field, Error *error)
{
    unsigned position;
    *(const char **)field = text;
    return option_set_choice(option, text, &position, error);
}

bool option_set_fallback(const Option *option, const char *text, void *field, Error *error)
{
    bool reversed = strcmp(text, "closest,doors") == 0;
    return option_set_choice(option, reversed ? "doors,closest" : text, field, error);
}

bool option_set_format(const Option *option, const char *text, void *field, Error *error)
{
    for (int format = 0; format < FORMAT_COUNT; format++) {
        if (span_is_any_case(span_of(text), format_name((Format)format))) {
            *(Format *)field = (Format)format;
            return true;
        }
    }
    return refuse(option, text, option_list_formats((1U << FORMAT_COUNT) - 1).text, error);
}

bool option_set_facing(const Option *option, const char *text, void *field, Error *error)
{
    Options *options = field;
    if (!direction_parse(span_of(text), &options->rules.facing) || options->rules.facing == USE)
        return refuse(option, text, "N, NE, E, SE, S, SW, W or NW", error);
    options->rules.has_facing = true;
    options->notation.facing = options->rules.facing;
    return true;
}

static bool find_kind(const Option *option, Span name, FindingKind *kind, Error *error)
{
    ListText known = {""};
    for (int i = 0; i < FINDING_KIND_COUNT; i++) {
        *kind = (FindingKind)i;
        if (span_is(name, finding_kind_name(*kind)))
            return true;
        list_add(&known, finding_kind_name(*kind), i + 1 == FINDING_KIND_COUNT);
    }
    return fail(error, ERROR_USAGE, "--%s takes %s, not '%.*s'", option->name, known.text,
                SPAN_SHOWN(name));
}

bool option_add_findings(const Option *option, const char *text, void *field, Error *error)
{
    Options *options = field;
    Span rest = span_of(text);
    for (Span name; (name = span_next_word(&rest, ", @")).size > 0;) {
        FindingKind kind;
        if (!find_kind(option, name, &kind, error))
            return false;
        const char *after = name.data + name.size;
        if (*after != '@') {
            options->ignored |= 1U << kind;
            continue;
        }
        (void)span_next_word(&rest, ", ");
        Span y = span_next_word(&rest, ", ");
        Span place = {after + 1, y.size ? (size_t)(y.data + y.size - after - 1) : 0};
        if (!add_point(option, place, &options->ignored_at[kind], error))
            return false;
    }
    return true;
}

void option_clear_list(const Option *option, Options *options)
{
    void *field = (char *)options + option->offset;
    if (option->set == option_add_word)
        array_free((Strings *)field);
    else if (option->set == option_add_point)
        array_free((Locations *)field);
}
