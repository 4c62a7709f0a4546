// --help, made from the tables of commands and options.
#pragma once

#include "cli/commands/commands.h"

// The commands, and the options that most runs need, on one screen.
void help_overview(Buffer *out);

// Every option of one command.
void help_command(Buffer *out, const Command *command);
