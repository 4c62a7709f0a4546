#include "cli/options/help.h"

#include "cli/options/option_values.h"

enum { HELP_COLUMN = 25, SCREEN_WIDTH = 80 };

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

static void name_other_options(Buffer *out)
{
    size_t column = SCREEN_WIDTH;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->common)
            continue;
        size_t width = strlen(" --") + strlen(option->name);
        if (column + width >= SCREEN_WIDTH) {
            buffer_text(out, "\n ");
            column = 1;
        }
        buffer_printf(out, " --%s", option->name);
        column += width;
    }
    buffer_char(out, '\n');
}

static void describe_results(Buffer *out, const Command *command)
{
    buffer_printf(out, "\nFormats: %s (default: %s)\nExit: %s, 2 error\n",
                  option_list_formats(command->formats).text, format_name(command->default_format),
                  command->exits);
}

void help_overview(Buffer *out)
{
    buffer_text(out,
                "doorpath finds the cheapest route on a text or PNG map with doors and keys.\n\n");
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++) {
        bool is_default = command == &COMMANDS[COMMAND_SOLVE];
        buffer_printf(out, is_default ? "  doorpath [%s] %-17s%s\n" : "  doorpath %-5s %-19s%s\n",
                      command->name, command->operands, command->summary);
    }
    buffer_text(out,
                "\nA map: # wall  . floor  1-9 cost  ~ water  S start  G goal\n"
                "       + door  L locked door  K key     Try: echo 'K.S.L.G' | doorpath -\n\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->common)
            describe_option(out, option);
    buffer_text(out, "\nExplained by doorpath COMMAND --help, and by man doorpath:");
    name_other_options(out);
    describe_results(out, &COMMANDS[COMMAND_SOLVE]);
}

void help_command(Buffer *out, const Command *command)
{
    buffer_printf(out, "Usage: doorpath %s [OPTIONS] %s\n\n%s", command->name, command->operands,
                  command->description);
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
    describe_results(out, command);
    buffer_text(out, "More: man doorpath, and man 5 doorpath for maps and legends\n");
}
