#include "cli/options/help.h"

#include "cli/options/option_table.h"

enum { HELP_COLUMN = 25 };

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

// Those of one command, or all of them for NULL.
static void describe_options(Buffer *out, const Command *command)
{
    const char *heading = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->heading)
            heading = option->heading;
        if (command && !option_applies(option, command))
            continue;
        if (heading)
            buffer_printf(out, "\n%s:\n", heading);
        heading = NULL;
        describe_option(out, option);
    }
}

static void describe_results(Buffer *out, const Command *command)
{
    buffer_printf(out,
                  "\nFormats of %s: %s\nDefault format: %s\nExit status: %s, 2 error\n"
                  "More: man doorpath, man 5 doorpath (maps and legends), man doorpath-tutorial\n",
                  command->name, option_list_formats(command->formats).text,
                  format_name(command->default_format), command->exits);
}

void help_overview(Buffer *out)
{
    buffer_text(out, "doorpath finds routes and checks levels on grid maps with doors and keys.\n"
                     "It reads text, tables, PNG pictures, and Tiled and LDtk projects.\n\n");
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++) {
        bool is_default = command == &COMMANDS[COMMAND_SOLVE];
        buffer_printf(out, is_default ? "  doorpath [%s] %-17s%s\n" : "  doorpath %-7s %-17s%s\n",
                      command->name, command->operands, command->summary);
    }
    buffer_text(out,
                "  doorpath help    [COMMAND]        list just that command's options and formats\n"
                "\nIn a text map: # wall  . floor  1-9 cost  ~ water  S start  G goal\n"
                "               + door  L locked door  K key\n"
                "Try:           echo 'K.S.L.G' | doorpath -\n");
    describe_options(out, NULL);
    describe_results(out, &COMMANDS[COMMAND_SOLVE]);
}

void help_command(Buffer *out, const Command *command)
{
    buffer_printf(out, "Usage: doorpath %s [OPTIONS] %s\n\n%s", command->name, command->operands,
                  command->description);
    describe_options(out, command);
    describe_results(out, command);
}
