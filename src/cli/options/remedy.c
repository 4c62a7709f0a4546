#include "cli/options/remedy.h"

#include "cli/options/option_table.h"

void remedy_word(char *text, size_t size)
{
    for (char *at = text; (at = strstr(at, SETTING_BEGIN)); at++) {
        for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
            if (!option->setting || !span_starts_with(span_of(at), option->setting))
                continue;
            const char *rest = at + strlen(option->setting);
            size_t length = strlen(option->name);
            if ((size_t)(at - text) + 2 + length + strlen(rest) >= size)
                return;
            memmove(at + 2 + length, rest, strlen(rest) + 1);
            at[0] = at[1] = '-';
            memcpy(at + 2, option->name, length);
        }
    }
}

const char *remedy_word_error(Error *error, const char *file)
{
    error_finish(error, (Place){.file = file});
    remedy_word(error->text, sizeof error->text);
    return error->text;
}
