// A doubtful reading ends in the right map or in a refusal. Advice is judged by pasting it: the
// options that a message offers must give the intended map.
#include "examples.h"

#define ROOM "# # # # # / # S . G # / # # # # #"
#define HALL "# # # # # # # / # S . . . G # / # # # # # # #"

// clang-format off
TEST_EXAMPLES(what_encloses_the_map_is_the_wall,
    {"+++++\n+S G+\n+++++\n", ROOM},
    {"11111\n1S G1\n11111\n", ROOM},
    {"00000\n0S.G0\n00000\n", ROOM},
    {"*****\n*S G*\n*****\n", ROOM},
    {"1,1,1,1,1,1\n1,,,,,1\n1,,,,,1\n1,1,1,1,1,1\n", "# # # # # # / # . . . . # / # . . . . # / # # # # # #"},
    {"1,1,1,1,1\n1,S,0,G,1\n1,1,1,1,1\n", ROOM, NULL, "0=floor"},
    {"1111111\n1S000G1\n1111111\n", HALL},
    {"00000\n0S110\n00010\n0G110\n00000\n", "# # # # # / # S . . # / # # # . # / # G . . # / # # # # #"},
    {"1.0 1.0 1.0\n1e0 0.0 1.0\n1.0 1.0 1.0\n", "# # # / # . # / # # #"},
    {"9,9,9,9,9,9,9\n9,S,1,1,1,G,9\n9,9,9,9,9,9,9\n", HALL},
    {"  +++++\n  +S G+\n  +++++\n", ROOM, "as indentation"},
    {"  111\n111S1\n1G  1\n11111\n", ". . # # # / # # # S # / # G . . # / # # # # #"})

TEST_EXAMPLES(not_all_that_lies_around_is_a_wall,
    {"#+#\n+S+\n#+#\n", "# D # / D S D / # D #"},
    {"+++\n+S+\n+++\n", "D D D / D S D / D D D", NULL, "+=door"},
    {"111\n191\n111\n", ". . . / . 9 . / . . ."},
    {"11111\n1S#G1\n11111\n", ". . . . . / . S # G . / . . . . ."},
    {"~~~~~\n~S.G~\n~~~~~\n", "5 5 5 5 5 / 5 S . G 5 / 5 5 5 5 5"},
    {"000000\n010110\n010000\n000110\n010010\n000000\n", NULL, "--tile '0=?' --tile '1=?'"},
    {"0000000\n0100010\n0001000\n0000000\n", NULL, "--tile '0=?' --tile '1=?'"},
    {"-1,-1,-1,-1\n-1,7,7,-1\n-1,7,7,-1\n-1,-1,-1,-1\n", NULL, "--tile '-1=?' --tile '7=?'"})

TEST_EXAMPLES(ends_are_never_in_doubt,
    {"<.E.>\n", NULL, "replaces the built-in symbols", "<=start\n>=goal"},
    {"<.E.>\n", "S . . . G", NULL, "<=start\n>=goal\nother=floor"},
    {"S.G\n", "S . G", "can match nothing", "name:Exit=goal\n#ff8000=goal"},
    {"S.G.E\n", NULL, "could be the goal; put wall, floor, start, goal or a cost for each ?, and try --tile 'G=?' --tile 'E=?'"},
    {"S.@.G\n", NULL, "could be the start"},
    {"S.G.G\n", "S . G . G"})

TEST_EXAMPLES(codes_are_not_costs,
    {"-1,395,396\n", NULL, "no meaning for '396' (1 time, at 1:8); the legend makes a number floor", "-1=floor\n395=wall"},
    {"0102\n", NULL, "no meaning for '2'", "binary"},
    {"0102\n", ". # . #", NULL, "0=floor\nother=wall"},
    {"1,999,2\n", ". # 2", NULL, "999=wall"},
    {"3,3,4\n1,4,2\n3,4,4\n", NULL, "so few numbers look like codes"},
    {"3,3,4\n1,4,2\n3,4,4\n", "3 3 4 / . 4 2 / 3 4 4", NULL, "2=2"},
    {"11111\n1S.51\n11111\n", NULL, "--tile '1=wall' --tile '5=?'"},
    {"6,12,14,8\n3,2,7,10\n7,13,9,3\n5,8,4,9\n", NULL, "a bit for each wall"})

TEST_EXAMPLES(missing_tiles_open_no_way,
    {"S#..\n.\n.#.G\n", "S # . . / . # # # / . # . G", "map:2:2: this row has 1 character"},
    {"S#..\n.   \n.#.G\n", "S # . . / . . . . / . # . G"},
    {"S#G\n.#.\n\n.#.\n", NULL, "map:3:1: there is an empty line"},
    {"#S#G#\n# # #\n\n#   #\n", NULL, "map:3:1: there is an empty line"},
    {"S.\n##\n\n.G\n", "S . / # # / # # / . G"},
    {"S,#,1,,\n#,#,#,,\nG,#,1,,\n", "S # . / # # # / G # ."},
    {"5,9,5\n5,,5\n5,9,5\n", NULL, "map:2:3: this cell is empty"},
    {"5,9,\n5,4,5\n", NULL, "map:1:5: this cell is empty"})

TEST_EXAMPLES(colour_codes_are_not_tiles,
    {"\x1b[2J\x1b[1;32mS\x1b[0m \x1b[38;5;41mG \x1b[m\n#  #\n", "S . G . / # . . #"},
    {"\x1b[41mS\x1b[0m G#\n", "S . G #"},
    {"S\x1b[47m \x1b[0mG\n", NULL, "map:1:2: a terminal's colour codes paint this blank"})

TEST_EXAMPLES(symbols_that_run_together_are_refused,
    {"S+-G\n", NULL, "the legend's symbol '+-' can match nothing", "+-=wall"},
    {"S.G\n", "S . G", "can match nothing", "grass=2"})

#define EDGES "2 3\n3 4\n4 15\n15 6\n"

static const char *const NO_GRIDS[] = {
    "name: attic\nsize: 12\nmusic: [rain, wind]\nlight: 0.65\n",
    "[window]\nwidth=640\nheight=480\n\n[sound]\nvolume=7\n",
    "levels:\n  - name: attic\n    keys: 2\n  - name: cellar\n    keys: 10\n",
    "#include <stdio.h>\nint main(void)\n{\n    return 0;\n}\n",
    "cell,E,W\n\"(1, 1)\",0,1\n\"(2, 1)\",1,0\n",
    "1 2\n" EDGES EDGES EDGES EDGES EDGES EDGES,
    "x,y\n0,1\n2,1\n",
    "row,cost\n1,5\n2,6\n3,7\n4,8\n5,9\n",
};

static const char *const ADVISED[][3] = {
    {"*****\n*A B*\n*****\n", ROOM},
    {"WWWWWWW\nWP___FW\nWWWWWWW\n", HALL},
    {"1111111\n1200031\n1111111\n", HALL},
    {"0000000\n0211130\n0000000\n", HALL},
    {"3,3,3,3,3,3,3\n3,1,4,4,4,2,3\n3,3,3,3,3,3,3\n", HALL},
    {"#####\n#A X#\n#####\n", ROOM},
    {"🧱🧱🧱🧱🧱🧱🧱\n🧱🐭⬜⬜⬜🧀🧱\n🧱🧱🧱🧱🧱🧱🧱\n", HALL},
    {"+---+\n|S.G|\n+---+\n", ROOM},
    {"wall,wall,wall,wall,wall\nwall,start,grass,exit,wall\nwall,wall,wall,wall,wall\n", ROOM},
    {"0,1,0\n0,0,0\n1,1,0\n", ". # . / . . . / # # ."},
    {"--#--\n-##--\n---#-\n-#---\n", ". . # . . / . # # . . / . . . # . / . # . . ."},
    {"S100\n0110\n001G\n", "S . # # / # . . # / # # . G"},
    {"S0000\n00100\n01010\n0000G\n", "S . . . . / . . # . . / . # . # . / . . . . G"},
    {"+-+-+\n|* $|\n+-+-+\n", "S G"},
    {"2,3,-1\n4,-1,2\n4,3,2\n", "2 3 # / 4 # 2 / 4 3 2"},
    {"1.5 inf 2\n2 NaN 3\n", "1.5 # 2 / 2 # 3"},
    {"S--#\n-#--\n---G\n", "S . . # / . # . . / . . . G"},
    {"S.T.\n.TT.\n...G\n", "S . # . / . # # . / . . . G"},
    {"------\n|.@.K+\n|.L..|\n------\n", "# # # # # # / # . S . . D / # . # . . # / # # # # # #"},
    {"%%%%%\n%P1.%\n%%%%%\n", ROOM},
    {"S.+.\n+.+.\n+..+\n++.G\n++..\n", "S . # . / # . # . / # . . # / # # . G / # # . ."},
    {"S++#\n#+++\n+++G\n", "S . . # / # . . . / . . . G"},
    {"------\n-A+++-\n-++++-\n-+++B-\n------\n", "# # # # # # / # S . . . # / # . . . . # / # . . . G # / # # # # # #"},
    {"0 0 0 0\n0 2 0 3\n0 0 0 0\n", ". . . . / . S . G / . . . ."},
    {"@.a.A.b\n", "S . K:a . L:a . K:b"},
};

// Each is a map, and what is said of it.
static const char *const LEFT_TO_THE_OWNER[][2] = {
    {"S.o.#\n.oo.G\n#####\n", "try --tile 'o=?'"},
    {"#######\n#p.c.g#\n#.c.c.#\n#######\n", "--tile 'c=?' --tile 'g=?'"},
    {"#######\n#q.j.y#\n#######\n", "try --tile 'q=?' --tile 'j=?' --tile 'y=?'"},
    {"1,0,0\n1,1,0\n0,1,1\n", "try --tile '1=?' --tile '0=?'"},
    {"-1,-1,17\n-1,42,17\n-1,-1,42\n", "try --tile '-1=floor' --tile '17=?' --tile '42=?'"},
};
// clang-format on

TEST_EACH(a_file_that_is_no_grid_is_told_so, LENGTH(NO_GRIDS))
{
    Outcome outcome;
    outcome_read(&outcome, span_of(NO_GRIDS[_i]), NULL, DEFAULT_READ_OPTIONS);
    ck_assert_ptr_null(strstr(buffer_string(&outcome.said), "--tile"));
    expect_outcome(&outcome, NULL, "this is not a grid of tiles");
}

TEST_EACH(advice_leaves_to_the_owner_what_the_map_does_not_show, LENGTH(LEFT_TO_THE_OWNER))
{
    expect_example(&(Example){LEFT_TO_THE_OWNER[_i][0], NULL, LEFT_TO_THE_OWNER[_i][1]});
}

// Applies every option in the message.
static void paste(const char *said, Legend *legend, ReadOptions *options)
{
    Error error;
    options->legend = legend;
    for (const char *at = said; (at = strstr(at, " --")); at++) {
        Span rest = span_of(at);
        Span option = span_next_word(&rest, " ");
        Span value = span_next_word(&rest, " '");
        char *text = span_copy(value);
        if (span_is(option, "--input"))
            options->format = "text";
        else
            ck_assert_msg(span_is(option, "--tile") ? legend_add_entry(legend, value, &error)
                                                    : legend_add_preset(legend, text, &error),
                          "%s", said);
        free(text);
    }
}

TEST_EACH(pasted_advice_reads_the_map, LENGTH(ADVISED))
{
    Span file = span_of(ADVISED[_i][0]);
    Outcome first;
    ReadOptions options = DEFAULT_READ_OPTIONS;
    outcome_read(&first, file, NULL, options);
    ck_assert(!first.read);
    Legend legend = {0};
    paste(buffer_string(&first.said), &legend, &options);
    Outcome second;
    outcome_read(&second, file, NULL, options);
    expect_outcome(&second, ADVISED[_i][1], NULL);
    outcome_free(&first);
    legend_free(&legend);
}

static void expect_with_ends(const char *file, Point from, Point to, const char *shown,
                             const char *said)
{
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.starts = &(Locations){&(Location){.at = from}, 1};
    options.goals = &(Locations){&(Location){.at = to}, 1};
    Outcome outcome;
    outcome_read(&outcome, span_of(file), NULL, options);
    expect_outcome(&outcome, shown, said);
}

TEST(ends_that_are_given_show_what_is_no_wall)
{
    Point first = {0, 0};
    Point last = {-1, -1};
    expect_with_ends("100\n110\n011\n", first, last, NULL, "try --tile '1=floor' --tile '0=wall'");
    expect_with_ends("00000\n01110\n00000\n", first, last, NULL, "try --legend binary");
    expect_with_ends("11111\n10001\n11111\n", first, last, NULL, "try --tile '1=?' --tile '0=?'");
    expect_with_ends("222\n212\n222\n", first, last, "2 2 2 / 2 . 2 / 2 2 2", NULL);
    expect_with_ends("11111\n12221\n11111\n", (Point){1, 1}, (Point){3, 1}, NULL,
                     "try --tile '1=wall' --tile '2=floor'");
    expect_with_ends("S.G.E\n", first, last, "S . G . G", NULL);
}

#define MAZE "### ###\n#     #\n# ### #\n#     #\n##### #\n"

static const struct {
    const char *file;
    bool may_name_ends;
} HEADED[] = {
    {MAZE, false},
    {"5 7\n" MAZE, false},
    {"Level 1, part 2\n3\n2\n" MAZE, false},
    {"5 7\n1 1\n3 1\n" MAZE, true},
    {MAZE "(1, 1)\n", true},
    {"start: 1,1\n" MAZE, true},
    {"goal = (1, 1)\nmaze = ['# #',\n        '# #']\n", true},
};

TEST_EACH(skipped_lines_may_name_the_ends, LENGTH(HEADED))
{
    Outcome outcome;
    outcome_read(&outcome, span_of(HEADED[_i].file), NULL, DEFAULT_READ_OPTIONS);
    ck_assert_msg(outcome.read, "%s", outcome.said.items);
    ck_assert(outcome.source.may_name_ends == HEADED[_i].may_name_ends);
    outcome_free(&outcome);
}
