// One Setter for each kind of value that an option takes.
#pragma once

#include "cli/options/option_table.h"

Setter set_flag;   // bool
Setter set_whole;  // int, from `least` to `most`
Setter set_number; // double, likewise
Setter set_path;   // const char *
Setter add_word;   // Words
Setter add_point;  // Points

// The position of the text among the option's choices.
Setter set_choice;   // an enum
Setter set_switch;   // bool: whether it is the second of two
Setter set_input;    // Input
Setter set_fallback; // SKIP_ bits

Setter set_format;    // Format
Setter set_direction; // Direction
Setter add_findings;  // a bit for each FindingKind

// Finds the name that somebody most likely meant to type.
typedef struct {
    Span typed;
    const char *best; // NULL while nothing is near
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
