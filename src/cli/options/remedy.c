#include "cli/options/remedy.h"

#include "cli/options/option_table.h"

// Appends as much as there is room for, keeping a byte for the NUL. It never allocates.
static void put(Buffer *out, Span text)
{
    buffer_add(out, text.data, MIN(text.size, out->room - 1 - out->count));
}

// Words the token or the byte that starts `rest`, and returns how long it is.
static size_t put_next(Buffer *out, Span rest, bool *quoting)
{
    if (span_starts_with(rest, *quoting ? SETTING_QUOTE_END : SETTING_QUOTE_BEGIN)) {
        *quoting = !*quoting;
        put(out, span_of("'"));
        return strlen(SETTING_QUOTE_BEGIN);
    }
    if (!*quoting && span_starts_with(rest, SETTING_BEGIN)) {
        for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
            if (option->setting && span_starts_with(rest, option->setting)) {
                put(out, span_of("--"));
                put(out, span_of(option->name));
                return strlen(option->setting);
            }
        }
        if (span_starts_with(rest, SETTING_INSPECT)) {
            put(out, span_of("doorpath inspect"));
            return strlen(SETTING_INSPECT);
        }
    }
    put(out, *quoting && rest.data[0] == '\'' ? span_of("'\\''") : (Span){rest.data, 1});
    return 1;
}

bool remedy_is_needed(const char *text)
{
    return strstr(text, SETTING_BEGIN) || strstr(text, SETTING_QUOTE_BEGIN);
}

void remedy_word(char *text, size_t size)
{
    if (!remedy_is_needed(text))
        return;
    char worded[LONGEST_REMEDY];
    Buffer out = {worded, .room = MIN(size, sizeof worded)};
    bool quoting = false;
    for (Span rest = span_of(text); rest.size > 0;)
        rest = span_from(rest, put_next(&out, rest, &quoting));
    memcpy(text, worded, out.count);
    text[out.count] = '\0';
}

const char *remedy_word_error(Error *error, const char *file)
{
    error_finish(error, (Place){.file = file});
    remedy_word(error->text, sizeof error->text);
    return error->text;
}
