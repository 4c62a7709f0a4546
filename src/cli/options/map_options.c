#include "cli/options/map_options.h"

#include "cli/options/option_table.h"

// What follows the name, as a shell would pass it on.
static Span value_of(const char *line)
{
    Span rest = span_of(line + strcspn(line, "= \t"));
    Span value = span_trim(span_from(rest, 1));
    bool is_quoted = value.size >= 2 && (value.data[0] == '\'' || value.data[0] == '"') &&
                     value.data[value.size - 1] == value.data[0];
    return is_quoted ? (Span){value.data + 1, value.size - 2} : value;
}

static bool check_line(const Option *option, const char *line, Span value, Error *error)
{
    if (!option->in_legend)
        return fail(error, ERROR_INPUT,
                    "--%s cannot be set in a legend or a header, which take only options that "
                    "describe the level; give it on the command line",
                    option->name);
    if (strstr(line, " --"))
        return fail(error, ERROR_INPUT, "this line has several options; put each on its own line");
    if (option->value && value.size == 0)
        return fail(error, ERROR_INPUT, "--%s needs a value: --%s %s", option->name, option->name,
                    option->value);
    if (!option->value && value.size > 0)
        return fail(error, ERROR_INPUT, "--%s takes no value; leave out '%.*s'", option->name,
                    SPAN_SHOWN(value));
    return true;
}

// Opposites, such as --inside and --outside, share a field and override each other.
static bool is_typed(const Options *options, const Option *option)
{
    for (const Option *other = OPTIONS; other < OPTIONS + OPTION_COUNT; other++)
        if (options->given[other - OPTIONS] && other->offset == option->offset &&
            other->set == option->set)
            return true;
    return false;
}

// `seen` has the options that this source has set so far.
static bool apply_line(MapOptions *merged, const char *line, bool seen[OPTION_COUNT], Error *error)
{
    const Option *option = option_find_long(line, error);
    Span value = value_of(line);
    if (!option || !check_line(option, line, value, error))
        return false;
    Options *options = &merged->options;
    size_t row = (size_t)(option - OPTIONS);
    bool is_overridden = is_typed(options, option) && option->set != option_add_findings;
    if (is_overridden || !option_applies(option, options->command))
        return true;
    if (!seen[row])
        option_clear_list(option, options);
    seen[row] = true;

    const char *text = merged->values.items + merged->values.count;
    buffer_add(&merged->values, value.data, value.size);
    buffer_char(&merged->values, '\0');
    return option_apply(option, text, options, error);
}

static bool copy_typed(MapOptions *merged, const Options *typed)
{
    *merged = (MapOptions){*typed};
    memset(merged->options.ignored_at, 0, sizeof merged->options.ignored_at);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        EACH(const Location, at, &typed->ignored_at[kind])
            if (!array_push(&merged->options.ignored_at[kind], *at))
                return false;
    return true;
}

bool map_options_init(MapOptions *merged, const Options *typed, const OptionLines *sources,
                      size_t source_count, Error *error)
{
    // All the room is taken at once, since the values must not move.
    size_t room = 0;
    for (size_t i = 0; i < source_count; i++)
        EACH(const OptionLine, line, &sources[i])
            room += strlen(line->text);
    if (!copy_typed(merged, typed) || !array_reserve(&merged->values, room))
        return false;

    for (size_t i = 0; i < source_count; i++) {
        bool seen[OPTION_COUNT] = {0};
        EACH(const OptionLine, line, &sources[i]) {
            if (!apply_line(merged, line->text, seen, error)) {
                error_finish(error, line->place);
                return false;
            }
        }
    }
    return true;
}

void map_options_free(MapOptions *merged)
{
    if (!merged)
        return;
    Options *options = &merged->options;
    for (int row = 0; row < OPTION_COUNT; row++)
        if (!options->given[row])
            option_clear_list(&OPTIONS[row], options);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        array_free(&options->ignored_at[kind]);
    buffer_free(&merged->values);
    free(merged);
}
