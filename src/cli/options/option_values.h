// What an option is, and a Setter for each kind of value, listed with the type of its field.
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
    bool in_legend;   // it describes the level, so a legend or a header may hold it
    bool is_distance; // so it may be given in metres
    double least;
    double most;
    const char *setting; // its token in messages, if they offer it
    const char *heading; // on the first option of a group
};

Setter option_set_flag;   // bool
Setter option_set_least;  // an enum, which a flag sets to `least`
Setter option_set_whole;  // int, from `least` to `most`
Setter option_set_number; // double, likewise
Setter option_set_size;   // Point, each side likewise
Setter option_set_path;   // const char *
Setter option_add_word;   // Strings
Setter option_add_point;  // Locations

// The position of the text among the option's choices.
Setter option_set_choice;   // an enum
Setter option_set_switch;   // bool: whether it is the second of two
Setter option_set_word;     // const char *: the text itself
Setter option_set_fallback; // SKIP_ bits

Setter option_set_format; // Format

// These fill several fields, so theirs is the whole of Options.
Setter option_set_facing;
Setter option_add_findings;

// Frees the option's field if it is a Strings or a Locations.
void option_clear_list(const Option *option, Options *options);

typedef struct {
    char text[512];
} ListText;

// "a, b or c", from a bit for each Format.
ListText option_list_formats(unsigned formats);
