// --help, made from the tables of commands and options.
#pragma once

#include "cli/commands/commands.h"

// One screen for a newcomer.
void help_overview(Buffer *out);

// Every option of one command.
void help_command(Buffer *out, const Command *command);
