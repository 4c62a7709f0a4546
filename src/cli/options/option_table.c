#include "cli/options/option_table.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>

enum {
    SOLVE = 1 << COMMAND_SOLVE,
    WALK = 1 << COMMAND_WALK,
    CHECK = 1 << COMMAND_CHECK,
    CHASE = 1 << COMMAND_CHASE,
    FIELD = 1 << COMMAND_FIELD,
    INSPECT = 1 << COMMAND_INSPECT,
    WALKING = SOLVE | WALK | CHECK | CHASE,
    MOVING = WALKING | FIELD,
    JOINING = WALKING | INSPECT,
    ALL = MOVING | INSPECT,
};

#define AT(field) offsetof(Options, field)
#define WHOLE_OPTIONS 0

const Option OPTIONS[] = {
    {"from", "X,Y", option_add_point, AT(from), "start here instead; 0,0 is the top left", ALL,
     .in_legend = true, .heading = "Start and goal", .setting = SETTING_START},
    {"to", "X,Y", option_add_point, AT(to), "end here instead; -1,-1 is the bottom right", ALL,
     .in_legend = true, .setting = SETTING_GOAL},
    {"within", "R", option_set_number, AT(within), "arrive anywhere within R tiles of a goal",
     SOLVE | WALK | CHECK | FIELD, .in_legend = true, .most = 2 * MAX_SIDE,
     .setting = SETTING_WITHIN, .is_distance = true},
    {"range", "N", option_set_number, AT(range), "leave out the tiles that cost more than N", FIELD,
     .most = 1e15, .is_distance = true},
    {"inside", NULL, option_set_least, AT(margin), "never go around the outside of a maze", MOVING,
     .in_legend = true, .least = MARGIN_WALLED, .setting = SETTING_INSIDE},
    {"outside", NULL, option_set_least, AT(margin), "allow a route around the outside of a maze",
     MOVING, .in_legend = true, .least = MARGIN_OPEN, .setting = SETTING_OUTSIDE},
    {"queries", "FILE|-", option_set_path, AT(queries),
     "find many routes, one per line: SX SY GX GY", SOLVE, .setting = SETTING_QUERY_LIST},

    {"moves", "8|4", option_set_switch, AT(rules.four_moves),
     "with diagonal steps (the default) or without", MOVING, .in_legend = true,
     .heading = "Movement", .setting = SETTING_MOVE_COUNT},
    {"cut-corners", "never|one|both", option_set_choice, AT(rules.corners),
     "how many wall corners a diagonal step may touch", MOVING, .in_legend = true,
     .setting = SETTING_CORNERS},
    {"diagonal-cost", "N", option_set_number, AT(rules.diagonal_cost),
     "the length of a diagonal step, from 1 to 2 (1.414)", MOVING, .in_legend = true, .least = 1,
     .most = 2},
    {"size", "W[xH]", option_set_size, AT(body.size), "the walker covers W by H tiles", MOVING,
     .in_legend = true, .least = 1, .most = 1024, .setting = SETTING_SIZE, .is_distance = true},
    {"avoid-walls", "R", option_set_whole, AT(body.avoid_walls),
     "ground within R tiles of a wall costs more", MOVING, .in_legend = true, .most = 1024,
     .is_distance = true},
    {"step-cost", "enter|mean", option_set_choice, AT(rules.step_cost),
     "pay for the tile entered, or the mean of both tiles", MOVING, .in_legend = true},
    {"turn-cost", "N", option_set_number, AT(rules.turn_cost),
     "pay N for each 90 degrees of turning", WALKING, .in_legend = true, .most = MAX_COST,
     .setting = SETTING_TURN_COST},
    {"facing", "DIRECTION", option_set_facing, WHOLE_OPTIONS, "the direction faced at the start",
     WALKING, .in_legend = true, .setting = SETTING_FACING},
    {"keys", "NAME,...", option_add_word, AT(keys), "keys held from the start", MOVING,
     .in_legend = true, .setting = SETTING_HELD_KEYS},

    {"via", "X,Y", option_add_point, AT(vias), "pass this tile; repeat for more, in order", SOLVE,
     .in_legend = true, .heading = "The route", .setting = SETTING_VIA},
    {"collect", "NAME,...|all", option_add_word, AT(collect),
     "pick up every key with these names on the way", SOLVE | WALK | CHECK, .in_legend = true,
     .setting = SETTING_COLLECT},
    {"clearance", "R", option_set_number, AT(clearance), "keep more than R tiles away from walls",
     SOLVE | CHECK, .in_legend = true, .most = MAX_SIDE, .setting = SETTING_CLEARANCE,
     .is_distance = true},
    {"smooth", NULL, option_set_flag, AT(smooth), "join waypoints at any angle", SOLVE},
    {"fallback", "doors,closest|doors|closest|none", option_set_fallback, AT(skipped_stages),
     "what to try when the goal cannot be reached", SOLVE | CHASE},
    {"approximate", NULL, option_set_flag, AT(approximate),
     "accept a longer route if there are too many keys", SOLVE, .setting = SETTING_APPROXIMATE},
    {"search", "auto|astar", option_set_switch, AT(plain_astar),
     "the fastest search, or plain A*; costs are the same", SOLVE | CHASE},

    {"strict", NULL, option_set_flag, AT(strict), "also report keys that open nothing", CHECK,
     .in_legend = true, .heading = "Checking levels", .setting = SETTING_STRICT},
    {"require", "NAME,...", option_add_word, AT(require), "winning must need these keys", CHECK,
     .in_legend = true, .setting = SETTING_REQUIRE},
    {"order", "NAME,NAME,...", option_add_word, AT(order), "these keys must come in this order",
     CHECK, .in_legend = true, .setting = SETTING_ORDER},
    {"min-cost", "N", option_set_number, AT(min_cost), "the cheapest win must cost at least N",
     CHECK, .in_legend = true, .most = 1e15, .setting = SETTING_MIN_COST},
    {"max-cost", "N", option_set_number, AT(max_cost), "the cheapest win must cost at most N",
     CHECK, .in_legend = true, .most = 1e15, .setting = SETTING_MAX_COST},
    {"ignore", "KIND[@X,Y],...", option_add_findings, WHOLE_OPTIONS,
     "drop a kind of finding, or just the one at X,Y", CHECK, .in_legend = true,
     .setting = SETTING_IGNORED_FINDINGS},
    {"fail-on", "warning|error", option_set_switch, AT(fail_on_error),
     "with error, warnings alone exit 0", CHECK, .setting = SETTING_FAIL_ON},
    {"summary", NULL, option_set_flag, AT(summary), "print each level's cost and the keys it needs",
     CHECK, .setting = SETTING_SUMMARY},

    {"target-moves", "FILE|-", option_set_path, AT(target_moves),
     "read the target's moves, one per tick", CHASE, .heading = "The chase"},
    {"flee", NULL, option_set_flag, AT(flee), "the target runs from the pursuers", CHASE},
    {"replan", "N", option_set_whole, AT(replan), "ticks from one plan to the next (5)", CHASE,
     .least = 1, .most = 1e9},
    {"no-stagger", NULL, option_set_flag, AT(no_stagger), "all pursuers plan in the same tick",
     CHASE},
    {"no-overlap", NULL, option_set_flag, AT(no_overlap), "pursuers never share or swap tiles",
     CHASE, .setting = SETTING_NO_OVERLAP},
    {"ticks", "N", option_set_whole, AT(ticks), "give up after N ticks (1000)", CHASE, .most = 1e9},
    {"delay", "MS", option_set_whole, AT(delay), "milliseconds per frame on a terminal (100)",
     CHASE, .most = 60000},

    {"tile", "ENTRY", option_add_word, AT(tiles),
     "what a symbol or colour means: '~=4.5', 'R=locked red'", ALL, 't', .heading = "Reading maps",
     .setting = SETTING_LEGEND_ENTRY},
    {"legend", "FILE|PRESET", option_add_word, AT(legends),
     "a file of entries, or binary, letters, nethack, pacman", ALL, .setting = SETTING_LEGEND},
    {"input", "text|walls|table|movingai|png|tiled|ldtk", option_set_word, AT(read.format),
     "the kind of file, if it is guessed wrongly", ALL, .in_legend = true,
     .setting = SETTING_INPUT_FORMAT},
    {"level", "NAME", option_set_path, AT(read.level), "LDtk: read only this level", ALL,
     .setting = SETTING_LEVEL},
    {"cell", "N", option_set_whole, AT(read.cell), "one tile is N by N pixels", ALL, .least = 1,
     .most = MAX_SIDE, .in_legend = true, .setting = SETTING_CELL_SIZE},
    {"threshold", "N", option_set_whole, AT(read.threshold),
     "pictures: what is darker than N is wall", ALL, .in_legend = true, .most = 256,
     .setting = SETTING_WALL_THRESHOLD},
    {"tolerance", "N", option_set_whole, AT(read.tolerance),
     "pictures: match legend colours within N (0)", ALL, .in_legend = true, .most = 255,
     .setting = SETTING_COLOUR_TOLERANCE},
    {"grey-cost", "N", option_set_number, AT(read.grey_cost),
     "pictures: greys cost 1 (white) to N; black is wall", ALL, .in_legend = true,
     .least = MIN_COST, .most = MAX_COST, .setting = SETTING_GREY_COST},
    {"join", NULL, option_set_flag, AT(join), "make one game of all the maps; a tile is MAP:X,Y",
     JOINING, .in_legend = true, .setting = SETTING_JOIN},
    {"include", "GLOB", option_add_word, AT(include), "in folders, read the files that match",
     JOINING, .setting = SETTING_INCLUDE},
    {"exclude", "GLOB", option_add_word, AT(exclude), "in folders, skip the names that match",
     JOINING, .setting = SETTING_EXCLUDE},

    {"format", "FORMAT", option_set_format, AT(format), "what to print, such as json, ascii or png",
     ALL, 'f', .heading = "Output"},
    {"output", "FILE", option_set_path, AT(output), "write here; the extension picks the format",
     ALL, 'o'},
    {"out-dir", "DIR", option_set_path, AT(out_dir), "write a picture of each map under DIR",
     SOLVE | CHECK},
    {"with-name", NULL, option_set_flag, AT(with_name),
     "print the map's name even if there is only one", SOLVE, 'H'},
    {"no-header", NULL, option_set_flag, AT(no_header), "leave out the header of tsv", SOLVE},
    {"directions", "compass|screen|relative", option_set_choice, AT(notation.style),
     "call a step N, up or forward", WALKING},
    {"color", "auto|always|never", option_set_choice, AT(color), "colour in ascii output", ALL},
    {"scale", "N", option_set_whole, AT(picture.scale), "pixels per tile in a picture", ALL,
     .least = 1, .most = 1024, .setting = SETTING_PICTURE_SCALE},
    {"caption", NULL, option_set_least, AT(picture.caption),
     "always add a caption and rulers to a picture", ALL, .least = CAPTION_ON},
    {"no-caption", NULL, option_set_least, AT(picture.caption), "never add them", ALL,
     .least = CAPTION_OFF, .setting = SETTING_NO_CAPTION},
    {"show-search", NULL, option_set_flag, AT(show_search), "tint the tiles that were searched",
     SOLVE},

    {"jobs", "N", option_set_whole, AT(jobs), "use at most N threads (one per processor)", ALL, 'j',
     .least = 1, .most = 1024, .heading = "Running", .setting = SETTING_THREADS},
    {"quiet", NULL, option_set_flag, AT(quiet), "print no notes, only errors", ALL, 'q'},
    {"stats", NULL, option_set_flag, AT(stats), "print counts and times to standard error", ALL},
    {"help", NULL, option_set_flag, AT(help), "print this help", ALL, 'h'},
    {"version", NULL, option_set_flag, AT(version), "print the version", ALL},
};

_Static_assert(LENGTH(OPTIONS) == OPTION_COUNT, "OPTION_COUNT counts the table's rows");

const Option *option_find_long(const char *word, Error *error)
{
    Suggestion near = {.typed = {word + 2, strcspn(word + 2, "= \t")}};
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (span_is(near.typed, option->name))
            return option;
        suggestion_consider(&near, option->name);
    }
    if (near.best)
        error_set(error, ERROR_USAGE, (Place){0}, "unknown option --%.*s; did you mean --%s?",
                  SPAN_SHOWN(near.typed), near.best);
    else
        error_set(error, ERROR_USAGE, (Place){0}, "unknown option --%.*s; see doorpath --help",
                  SPAN_SHOWN(near.typed));
    return NULL;
}

// Rewrites a distance in metres, or two with an x between them, in tiles of this side.
static bool set_in_tiles(const Option *option, const char *text, double tile, void *field,
                         Error *error)
{
    char tiles[2 * sizeof(NumberText)] = "";
    Span rest = span_of(text);
    for (int i = 0; i < 2 && rest.size > 0; i++) {
        Span part = span_next_word(&rest, i ? "" : "xX");
        rest = span_from(rest, 1);
        double metres = 0;
        if (!(metres_parse(part, &metres) || number_parse(part, '.', &metres)) || metres < 0)
            return fail(error, ERROR_USAGE, "--%s takes tiles, or metres as in 0.25m, not '%.*s'",
                        option->name, SPAN_SHOWN(span_of(text)));
        // Part of a tile takes the whole of it, unless it is only an error of rounding.
        double count = fmin(metres / tile, 2 * option->most);
        count = option->set == option_set_number ? count : ceil(count * (1 - 1e-9));
        size_t used = strlen(tiles);
        (void)snprintf(tiles + used, sizeof tiles - used, "%s%s", i ? "x" : "",
                       number_text(count).text);
    }
    return option->set(option, tiles, field, error);
}

bool option_apply(const Option *option, const char *text, Options *options, Error *error)
{
    bool in_metres = option->is_distance && span_ends_with_any_case(span_of(text), "m");
    options->in_metres[option - OPTIONS] = in_metres ? text : NULL;
    void *field = (char *)options + option->offset;
    // Until there is a map, tiles so large that any distance fits check the spelling.
    return in_metres ? set_in_tiles(option, text, 1e6, field, error)
                     : option->set(option, text, field, error);
}

bool options_convert_metres(Options *options, double tile, Error *error)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const char *text = options->in_metres[option - OPTIONS];
        if (text && tile == 0)
            return fail(error, ERROR_INPUT, "--%s is in metres, " NO_METRES, option->name);
        if (text && !set_in_tiles(option, text, tile, (char *)options + option->offset, error))
            return false;
    }
    return true;
}
