#include "cli/options/option_table.h"

#include "cli/options/option_values.h"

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
    {"from", "X,Y", add_point, AT(from), "a start, in place of the map's; 0,0 is top left",
     ALL & ~FIELD, .common = true, .heading = "Ends", .setting = SETTING_START},
    {"to", "X,Y", add_point, AT(to), "a goal, in place of the map's; -1,-1 is bottom right", ALL,
     .common = true, .setting = SETTING_GOAL},
    {"queries", "FILE|-", set_path, AT(queries), "many routes: SX SY GX GY a line", SOLVE,
     .common = true, .setting = SETTING_QUERY_LIST},

    {"moves", "8|4", set_switch, AT(rules.four_moves),
     "with diagonal steps (the default), or without", ALL, .common = true, .heading = "Rules",
     .setting = SETTING_MOVE_COUNT},
    {"cut-corners", "never|one|both", set_choice, AT(rules.corners),
     "how many walls a diagonal step may brush", ALL},
    {"step-cost", "enter|mean", set_choice, AT(rules.step_cost),
     "pay for the tile entered, or the mean of the two", ALL},
    {"keys", "NAME,...", add_word, AT(keys), "keys held from the start", ALL, .common = true,
     .setting = SETTING_HELD_KEYS},
    {"fallback", "doors,closest|doors|closest|none", set_fallback, AT(skipped_stages),
     "what to try when no route respects the locks", SOLVE | CHASE},
    {"search", "auto|astar", set_switch, AT(plain_astar),
     "the fastest search, or plain A*; costs are the same", SOLVE | CHASE},

    {"tile", "ENTRY", add_word, AT(tiles), "what a symbol or colour means: '~=4.5', 'R=locked red'",
     ALL, 't', .common = true, .heading = "Reading maps", .setting = SETTING_LEGEND_ENTRY},
    {"legend", "FILE|PRESET", add_word, AT(legends),
     "a file of entries, or binary, letters, nethack, pacman", ALL, .common = true,
     .setting = SETTING_LEGEND},
    {"input", "text|walls|table|movingai|png", set_input, AT(read.input),
     "the kind of file, if its content misleads", ALL, .setting = SETTING_INPUT_FORMAT},
    {"cell", "N", set_whole, AT(read.cell), "PNG: make one tile of N by N pixels", ALL, .least = 1,
     .most = MAX_SIDE, .common = true, .setting = SETTING_CELL_SIZE},
    {"threshold", "N", set_whole, AT(read.threshold), "PNG: greys darker than N are walls (128)",
     ALL, .least = 0, .most = 256, .setting = SETTING_WALL_THRESHOLD},
    {"tolerance", "N", set_whole, AT(read.tolerance),
     "PNG: match legend colours within N a channel (0)", ALL, .least = 0, .most = 255,
     .setting = SETTING_COLOUR_TOLERANCE},
    {"grey-cost", "N", set_number, AT(read.grey_cost),
     "PNG: greys cost from 1 (white) to N; black is wall", ALL, .least = MIN_COST,
     .most = MAX_COST},

    {"via", "X,Y", add_point, AT(vias), "pass this tile; repeat for more, in order", SOLVE,
     .heading = "Shaping the route"},
    {"clearance", "R", set_number, AT(clearance), "keep more than R tiles from walls", SOLVE,
     .least = 0, .most = MAX_SIDE, .setting = SETTING_CLEARANCE},
    {"smooth", NULL, set_flag, AT(smooth), "join waypoints at any angle", SOLVE},

    {"ignore", "KIND,...", add_findings, AT(ignored), "leave out these kinds of finding", CHECK,
     .heading = "Findings", .setting = SETTING_IGNORED_FINDINGS},

    {"target-moves", "FILE|-", set_path, AT(target_moves),
     "the target's moves: a direction or wait a tick", CHASE, .heading = "The chase"},
    {"flee", NULL, set_flag, AT(flee), "the target runs from the pursuers", CHASE},
    {"replan", "N", set_whole, AT(replan), "ticks from one plan to the next (5)", CHASE, .least = 1,
     .most = 1e9},
    {"no-stagger", NULL, set_flag, AT(no_stagger), "all pursuers plan in the same tick", CHASE},
    {"no-overlap", NULL, set_flag, AT(no_overlap), "pursuers never share or swap tiles", CHASE,
     .setting = SETTING_NO_OVERLAP},
    {"ticks", "N", set_whole, AT(ticks), "give up after N ticks (1000)", CHASE, .least = 0,
     .most = 1e9},
    {"delay", "MS", set_whole, AT(delay), "milliseconds a frame on a terminal (100)", CHASE,
     .least = 0, .most = 60000},

    {"format", "FORMAT", set_format, AT(format), "what to print; see Formats below", ALL, 'f',
     .common = true, .heading = "Output"},
    {"output", "FILE", set_path, AT(output), "write here; .png .json .jsonl .tsv pick the format",
     ALL, 'o', .common = true},
    {"out-dir", "DIR", set_path, AT(out_dir), "write one file a map (png unless -f) under DIR",
     SOLVE | CHECK},
    {"directions", "compass|screen|relative", set_choice, AT(notation.style),
     "name steps N, up or forward", ALL & ~FIELD},
    {"facing", "DIRECTION", set_direction, AT(notation.facing), "which way is forward at first (N)",
     ALL & ~FIELD},
    {"color", "auto|always|never", set_choice, AT(color), "colour in ascii output", ALL},
    {"scale", "N", set_whole, AT(scale), "pixels a tile in png output", ALL, .least = 1,
     .most = 1024, .setting = SETTING_PICTURE_SCALE},
    {"show-search", NULL, set_flag, AT(show_search), "tint the tiles that were searched", SOLVE},

    {"jobs", "N", set_whole, AT(jobs), "use at most N threads (one a processor)", ALL, 'j',
     .least = 1, .most = 1024, .heading = "Running", .setting = SETTING_THREADS},
    {"quiet", NULL, set_flag, AT(quiet), "print no notes, only errors", ALL, 'q'},
    {"stats", NULL, set_flag, AT(stats), "print counts and times to standard error", ALL},
    {"help", NULL, set_flag, AT(help), "print this help", ALL, 'h'},
    {"version", NULL, set_flag, AT(version), "print the version", ALL},
};

_Static_assert(LENGTH(OPTIONS) == OPTION_COUNT, "OPTION_COUNT counts the table's rows");
