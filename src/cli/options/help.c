#include "cli/options/help.h"

#include "cli/options/option_table.h"

enum { HELP_COLUMN = 25 };

// What most runs need, and as many as fit on a screen of 24 lines with the commands.
static const char COMMON_OPTIONS[] =
    "from to queries moves keys join tile legend format output out-dir quiet";

static void describe_option(Buffer *out, const Option *option)
{
    size_t start = out->count;
    if (option->letter)
        buffer_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        buffer_printf(out, "  --%s", option->name);
    if (option->value)
        buffer_printf(out, " %s", option->value);
    if (out->count - start + 2 > HELP_COLUMN) {
        buffer_char(out, '\n');
        start = out->count;
    }
    buffer_printf(out, "%*s%s\n", (int)(HELP_COLUMN - (out->count - start)), "", option->help);
}

static void describe_options(Buffer *out, const Command *command)
{
    const char *heading = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->heading)
            heading = option->heading;
        if (!option_applies(option, command))
            continue;
        if (heading)
            buffer_printf(out, "\n%s:\n", heading);
        heading = NULL;
        describe_option(out, option);
    }
}

static bool is_common(const Option *option)
{
    for (Span rest = span_of(COMMON_OPTIONS); rest.size > 0;)
        if (span_is(span_next_word(&rest, " "), option->name))
            return true;
    return false;
}

void help_overview(Buffer *out)
{
    buffer_text(out,
                "doorpath finds routes and checks levels in text, pictures, Tiled and LDtk.\n\n");
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++) {
        bool is_default = command == &COMMANDS[COMMAND_SOLVE];
        buffer_printf(out, is_default ? "  doorpath [%s] %-17s%s\n" : "  doorpath %-7s %-17s%s\n",
                      command->name, command->operands, command->summary);
    }
    buffer_char(out, '\n');
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (is_common(option))
            describe_option(out, option);
    buffer_text(out,
                "Try: echo 'K.S.L.G' | doorpath -   (S start, G goal, K key, L lock, # wall)\n"
                "For all of a command's options: doorpath help COMMAND. Or see man doorpath.\n");
}

void help_command(Buffer *out, const Command *command)
{
    buffer_printf(out, "Usage: doorpath %s [OPTIONS] %s\n\n%s", command->name, command->operands,
                  command->description);
    buffer_text(out, "\nIn a text map: # wall  . floor  1-9 cost  ~ water  S start  G goal\n"
                     "               + door  L locked door  K key\n");
    describe_options(out, command);
    buffer_printf(out,
                  "\nFormats of %s: %s\nDefault format: %s\nExit status: %s, 2 error\n"
                  "More: man doorpath, man 5 doorpath (maps and legends), man doorpath-tutorial\n",
                  command->name, option_list_formats(command->formats).text,
                  format_name(command->default_format), command->exits);
}
