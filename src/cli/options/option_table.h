// Every option, once. Parsing and --help both read this table, and a test holds the manual and the
// shell completions to it.
#pragma once

#include "cli/options/option_values.h"

extern const Option OPTIONS[];

static inline bool option_applies(const Option *option, const Command *command)
{
    return option->commands >> (command - COMMANDS) & 1;
}

// Finds the option that a word such as "--moves=4" starts with. It takes no abbreviations, as
// getopt_long does, since those would break scripts whenever an option is added.
const Option *option_find_long(const char *word, Error *error);
