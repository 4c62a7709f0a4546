// --help, the manual and the completions name just the options of the option table.
#include "cli/options/option_table.h"
#include "cli/shell.h"

#define MAN "\"$DOORPATH_SOURCE\"/man/"
#define SORTED_NAMES " | grep -o -e '--[a-z][a-z-]*' | sort -u"

// Compares, as sets, the words that the script prints with those in `wanted`, which this frees.
static void expect_words(const char *script, Buffer *wanted)
{
    Buffer whole = {0};
    buffer_printf(&whole, "diff <({ %s; } | sort -u) <(printf '%%s\\n' %s | sort -u)", script,
                  buffer_string(wanted));
    expect((Example){buffer_string(&whole), 0, ""});
    buffer_free(&whole);
    buffer_free(wanted);
}

// Of one command, or of all for NULL.
static void expect_options(const char *script, const Command *command)
{
    Buffer names = {0};
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (!command || option_applies(option, command))
            buffer_printf(&names, " --%s", option->name);
    expect_words(script, &names);
}

static const char *const LISTINGS[] = {
    "doorpath --help" SORTED_NAMES,
    "sed 's/\\\\-/-/g' " MAN "doorpath.1 | grep -A1 '^[.]TP' | grep '^[.]B'" SORTED_NAMES,
    "cat " MAN "completions/doorpath.zsh" SORTED_NAMES,
    "grep '^complete' " MAN "completions/doorpath.fish | sed 's/ -l / --/'" SORTED_NAMES,
};

TEST_EACH(every_option_is_listed_and_no_other, LENGTH(LISTINGS))
{
    expect_options(LISTINGS[_i], NULL);
}

static const char *completion_of(Buffer *script, const char *first, const char *second,
                                 const char *typed)
{
    script->count = 0;
    buffer_printf(script,
                  ". " MAN "completions/doorpath.bash; COMP_WORDS=(doorpath %s %s '%s');"
                  "COMP_CWORD=3; _doorpath; printf '%%s\\n' \"${COMPREPLY[@]}\"",
                  first, second, typed);
    return buffer_string(script);
}

TEST_EACH(each_command_offers_its_own_options_and_formats, COMMAND_COUNT)
{
    const Command *command = &COMMANDS[_i];
    Buffer script = {0};
    buffer_printf(&script, "doorpath %s --help | grep -oE '^  (-., )?--[a-z-]+'" SORTED_NAMES,
                  command->name);
    expect_options(buffer_string(&script), command);
    expect_options(completion_of(&script, command->name, "map", "--"), command);

    Buffer formats = {0};
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
        if (command->formats >> format & 1)
            buffer_printf(&formats, " %s", format_name((Format)format));
    script.count = 0;
    buffer_printf(&script, "grep -l \"%s.*'%s'\" " MAN "completions/*.{zsh,fish} | wc -l",
                  command->name, buffer_string(&formats) + 1);
    expect((Example){buffer_string(&script), 0, "2\n"});
    expect_words(completion_of(&script, command->name, "-f", ""), &formats);
    buffer_free(&script);
}

TEST_EACH(choices_are_listed_in_full, OPTION_COUNT)
{
    const Option *option = &OPTIONS[_i];
    // A placeholder, such as FILE|-, starts with a capital.
    if (!option->value || (option->value[0] >= 'A' && option->value[0] <= 'Z'))
        return;
    Buffer script = {0};
    buffer_printf(&script,
                  "choices='%s'; cd " MAN
                  "; sed 's/\\\\-/-/g' doorpath.1 | grep -c -e \"--%s.*$choices\";"
                  "grep -l -e \"%s.*${choices//|/ }\" completions/* | wc -l",
                  option->value, option->name, option->name);
    expect((Example){buffer_string(&script), 0, "1\n3\n"});
    buffer_free(&script);
}
