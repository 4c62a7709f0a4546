// Parses the command line. Options that come back have been checked, alone and against each other.
#pragma once

#include "cli/commands/commands.h"
#include "map/rules.h"
#include "plan/planner.h"
#include "read/read.h"

typedef ARRAY(const char *) Strings;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

// Bits, in the order of the choices of --fallback.
enum { SKIP_CLOSEST = 1, SKIP_DOORS = 2 };

// The strings are those of argv.
typedef struct {
    const Command *command;
    Strings operands;
    bool command_typed;
    bool help;
    bool version;
    bool quiet;
    bool stats;

    Points from;
    Points to;
    const char *queries;

    Strings keys; // each a list with commas
    Rules rules;
    unsigned skipped_stages;
    bool plain_astar;

    ReadOptions read;
    Strings legends;
    Strings tiles;

    const char *output;
    const char *out_dir;
    Format format;
    Notation notation;
    ColorChoice color;
    int scale; // 0 lets the picture choose
    bool show_search;

    Points vias;
    double clearance;
    bool smooth;

    unsigned ignored; // a bit for each FindingKind

    const char *target_moves;
    bool flee;
    bool no_stagger;
    bool no_overlap;
    int replan;
    int ticks;
    int delay;

    int jobs; // 0 for the processors available
} Options;

// Free the options even after a failure.
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

static inline Fallback options_fallback(const Options *options)
{
    return (Fallback){.doors = !(options->skipped_stages & SKIP_DOORS),
                      .closest = !(options->skipped_stages & SKIP_CLOSEST)};
}
