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

// Checks the value and stores it. A distance in metres is kept as text, until a map gives the side
// of a tile to convert it by. That is 0 for a map with no scale.
bool option_apply(const Option *option, const char *text, Options *options, Error *error);
bool options_convert_metres(Options *options, double tile, Error *error);

#define NO_METRES \
    "but only a ROS map's YAML file says how large a tile is; give that file, or tiles"
