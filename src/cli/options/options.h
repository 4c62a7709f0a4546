// What the user asked for: the command, its operands and the value of every option.
#pragma once

#include "audit/audit.h"
#include "cli/commands/commands.h"
#include "map/atlas.h"
#include "map/rules.h"
#include "plan/ends.h"
#include "plan/options.h"
#include "plan/placements.h"
#include "read/read.h"
#include "write/png/picture_options.h"

typedef ARRAY(const char *) Strings;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

// Bits, in the order of the choices of --fallback.
enum { SKIP_CLOSEST = 1, SKIP_DOORS = 2 };

enum { OPTION_COUNT = 65 };

// The strings are those of argv, or of a legend. Each of a Strings of names is a list with commas.
typedef struct {
    const Command *command;
    Strings operands;
    bool given[OPTION_COUNT];            // on the command line, by row of the option table
    const char *in_metres[OPTION_COUNT]; // the values that are, likewise
    bool command_typed;
    bool help;
    bool version;
    bool quiet;
    bool stats;

    Locations from;
    Locations to;
    const char *queries;
    double within;
    double range; // INFINITY unless given

    Strings keys;
    Rules rules;
    Body body;
    unsigned skipped_stages;
    bool plain_astar;
    bool smooth;
    bool approximate;
    Margin margin;

    ReadOptions read;
    Strings legends;
    Strings tiles;
    bool join;
    Strings include;
    Strings exclude;

    const char *output;
    const char *out_dir;
    Format format;
    bool draws; // the format is png, or --out-dir takes pictures while -o takes the results
    bool with_name;
    bool no_header;
    bool show_search;
    Notation notation;
    ColorChoice color;
    PictureOptions picture;

    Locations vias;
    Strings collect;
    double clearance;

    Locations ignored_at[FINDING_KIND_COUNT];
    Strings require;
    Strings order;
    double min_cost;
    double max_cost;  // INFINITY unless given
    unsigned ignored; // a bit for each FindingKind
    bool strict;
    bool fail_on_error;
    bool summary;

    const char *target_moves;
    bool flee;
    bool no_stagger;
    bool no_overlap;
    int replan;
    int ticks;
    int delay;

    int jobs; // 0 for the processors available
} Options;

// Whether each map's results go to a file of their own.
static inline bool options_split_results(const Options *options)
{
    return options->out_dir && !options->output;
}

static inline Fallback options_fallback(const Options *options)
{
    return (Fallback){.doors = !(options->skipped_stages & SKIP_DOORS),
                      .closest = !(options->skipped_stages & SKIP_CLOSEST)};
}
