// Every option, once. Parsing and --help both read this table, and a test holds the manual and the
// shell completions to it.
#pragma once

#include "cli/options/options.h"

typedef struct Option Option;

// Checks `text`, which is NULL for a flag, and stores it in `field`.
typedef bool Setter(const Option *option, const char *text, void *field, Error *error);

struct Option {
    const char *name;
    const char *value; // as --help shows it: a placeholder, or choices separated by `|`
    Setter *set;
    size_t offset; // of the field in Options
    const char *help;
    unsigned commands; // a bit for each CommandId
    char letter;
    bool in_legend; // it describes the level, so a legend or a header may hold it
    double least;
    double most;
    const char *setting; // its token in messages, if they offer it
    const char *heading; // on the first option of a group
};

extern const Option OPTIONS[];

static inline bool option_applies(const Option *option, const Command *command)
{
    return option->commands >> (command - COMMANDS) & 1;
}
