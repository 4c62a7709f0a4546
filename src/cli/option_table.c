#include "cli/option_table.h"

#include "cli/option_values.h"

enum {
    SOLVE = 1 << COMMAND_SOLVE,
    WALK = 1 << COMMAND_WALK,
    CHECK = 1 << COMMAND_CHECK,
    CHASE = 1 << COMMAND_CHASE,
    FIELD = 1 << COMMAND_FIELD,
    ALL = SOLVE | WALK | CHECK | CHASE | FIELD,
};

#define AT(field) offsetof(Options, field)

const Option OPTIONS[] = {
    {"from", 0, "X,Y", ALL & ~FIELD, add_point, AT(from),
     "a start, in place of the map's; 0,0 is top left", .common = true, .heading = "Ends"},
    {"to", 0, "X,Y", ALL, add_point, AT(to), "a goal, in place of the map's; -1,-1 is bottom right",
     .common = true},
    {"queries", 0, "FILE|-", SOLVE, set_path, AT(queries), "many routes: SX SY GX GY a line",
     .common = true},

    {"moves", 0, "8|4", ALL, set_switch, AT(rules.four_moves),
     "with diagonal steps (the default), or without", .common = true, .heading = "Rules"},
    {"cut-corners", 0, "never|one|both", ALL, set_choice, AT(rules.corners),
     "how many walls a diagonal step may brush"},
    {"step-cost", 0, "enter|mean", ALL, set_choice, AT(rules.step_cost),
     "pay for the tile entered, or the mean of the two"},
    {"keys", 0, "NAME,...", ALL, add_word, AT(keys), "keys held from the start", .common = true},
    {"fallback", 0, "doors,closest|doors|closest|none", SOLVE | CHASE, set_fallback,
     AT(skipped_stages), "what to try when no route respects the locks"},
    {"search", 0, "auto|astar", SOLVE | CHASE, set_switch, AT(plain_astar),
     "the fastest search, or plain A*; costs are the same"},

    {"tile", 't', "ENTRY", ALL, add_word, AT(tiles),
     "what a symbol or colour means: '~=4.5', 'R=locked red'", .common = true,
     .heading = "Reading maps"},
    {"legend", 0, "FILE|PRESET", ALL, add_word, AT(legends),
     "a file of entries, or binary, letters, nethack, pacman", .common = true},
    {"input", 0, "text|walls|table|movingai|png", ALL, set_input, AT(read.input),
     "the kind of file, if its content misleads"},
    {"cell", 0, "N", ALL, set_whole, AT(read.cell), "PNG: make one tile of N by N pixels", 1,
     MAX_SIDE, .common = true},
    {"threshold", 0, "N", ALL, set_whole, AT(read.threshold),
     "PNG: greys darker than N are walls (128)", 0, 256},
    {"tolerance", 0, "N", ALL, set_whole, AT(read.tolerance),
     "PNG: match legend colours within N a channel (0)", 0, 255},
    {"grey-cost", 0, "N", ALL, set_number, AT(read.grey_cost),
     "PNG: greys cost from 1 (white) to N; black is wall", MIN_COST, MAX_COST},

    {"via", 0, "X,Y", SOLVE, add_point, AT(vias), "pass this tile; repeat for more, in order",
     .heading = "Shaping the route"},
    {"clearance", 0, "R", SOLVE, set_number, AT(clearance), "keep more than R tiles from walls", 0,
     MAX_SIDE},
    {"smooth", 0, NULL, SOLVE, set_flag, AT(smooth), "join waypoints at any angle"},

    {"ignore", 0, "KIND,...", CHECK, add_findings, AT(ignored), "leave out these kinds of finding",
     .heading = "Findings"},

    {"target-moves", 0, "FILE|-", CHASE, set_path, AT(target_moves),
     "the target's moves: a direction or wait a tick", .heading = "The chase"},
    {"flee", 0, NULL, CHASE, set_flag, AT(flee), "the target runs from the pursuers"},
    {"replan", 0, "N", CHASE, set_whole, AT(replan), "ticks from one plan to the next (5)", 1, 1e9},
    {"no-stagger", 0, NULL, CHASE, set_flag, AT(no_stagger), "all pursuers plan in the same tick"},
    {"no-overlap", 0, NULL, CHASE, set_flag, AT(no_overlap), "pursuers never share or swap tiles"},
    {"ticks", 0, "N", CHASE, set_whole, AT(ticks), "give up after N ticks (1000)", 0, 1e9},
    {"delay", 0, "MS", CHASE, set_whole, AT(delay), "milliseconds a frame on a terminal (100)", 0,
     60000},

    {"format", 'f', "FORMAT", ALL, set_format, AT(format), "what to print; see Formats below",
     .common = true, .heading = "Output"},
    {"output", 'o', "FILE", ALL, set_path, AT(output),
     "write here; .png .json .jsonl .tsv pick the format", .common = true},
    {"out-dir", 0, "DIR", SOLVE | CHECK, set_path, AT(out_dir),
     "write one file a map (png unless -f) under DIR"},
    {"directions", 0, "compass|screen|relative", ALL & ~FIELD, set_choice, AT(narrator.style),
     "name steps N, up or forward"},
    {"facing", 0, "DIRECTION", ALL & ~FIELD, set_direction, AT(narrator.facing),
     "which way is forward at first (N)"},
    {"color", 0, "auto|always|never", ALL, set_choice, AT(color), "colour in ascii output"},
    {"scale", 0, "N", ALL, set_whole, AT(scale), "pixels a tile in png output", 1, 1024},
    {"show-search", 0, NULL, SOLVE, set_flag, AT(show_search), "tint the tiles that were searched"},

    {"jobs", 'j', "N", ALL, set_whole, AT(jobs), "use at most N threads (one a processor)", 1, 1024,
     .heading = "Running"},
    {"quiet", 'q', NULL, ALL, set_flag, AT(quiet), "print no notes, only errors"},
    {"stats", 0, NULL, ALL, set_flag, AT(stats), "print counts and times to standard error"},
    {"help", 'h', NULL, ALL, set_flag, AT(help), "print this help"},
    {"version", 0, NULL, ALL, set_flag, AT(version), "print the version"},
};

_Static_assert(LENGTH(OPTIONS) == OPTION_COUNT, "OPTION_COUNT counts the table's rows");
