#include "examples.h"

// clang-format off
TEST_EXAMPLES(separators,
    {"S,2.5,G\n#,#,10\n", "S 2.5 G / # # 10"},
    {"S;2,5;G\n#;1.5;#\n", "S 2.5 G / # 1.5 #"},
    {"S\t20\n#\tG\n", "S 20 / # G"},
    {" S , 2 ,\tG \n", "S 2 G"},
    {"\"S\",\"\",\" 3 \"\r\n", "S . 3"},
    {"S,\",\",\"\"\"\",G\n", "S 2 3 G", NULL, ",=2\n\"=3", "table"},
    {"  1  20   3\n  4 500   6\n", ". 20 3 / 4 500 6"},
    {"1.0e+00 2.5e+00 3\n", ". 2.5 3"},
    {"S 10\n20 G\n", "S 10 / 20 G", .format = "table"},
    {"10\n2.5\n", "10 / 2.5", .format = "table"},
    {"S,G\n", "S 2 G", NULL, ",=2"},
    {"grass,grass,water\nwater,S,G\n", "2 2 9 / 9 S G", NULL, "grass=2\nwater=9"})

TEST_EXAMPLES(text_that_resembles_a_table,
    {"1 1\n111\n1 1\n", "# . # / # # # / # . #", NULL, "1=wall"},
    {"1 111\n1   1\n111 1\n", "# . # # # / # . . . # / # # # . #"},
    {"S 12\n12 G\n", "S 12 / 12 G"},
    {"S 10 35\n20 G\n", NULL, "for a tile a number, use --input table"})

TEST_EXAMPLES(missing_cells,
    {"S,,G\n,,#\n", "S . G / . . #"},
    {"S,#,\n\n#,G\n", "S # / # G"},
    {"S,#,\n#,G,\n", "S # / # G"},
    {"S,,\n#,#,\nG,,\n", "S . . / # # . / G . ."},
    {"\t\nS\t#\n\t\n#\tG\n", ". . / S # / . . / # G"},
    {"S,,#\nG\n", "S . # / G . ."},
    {"10 20 30\n40 50\n", "10 20 30 / 40 50 #", "map:2:1: this row has 2 cells and the longest has 3"})

TEST_EXAMPLES(numbers,
    {"0,1,1.0,-0\n", ". # # .", NULL, "binary"},
    {"0,1,2\n", ". # 2", NULL, "0=1\n1=wall"},
    {"-1,395,2,S\n", ". # # S", NULL, "-1=floor\nother=wall"},
    {"2,2,2,0,3,3,3\n", NULL, "map:1:7: no meaning for '0' (1 time, at 1:7); among costs"},
    {"0.0,1.0,0.0\n", NULL, "--legend binary"},
    {"0,5;1.250;3\n", NULL, "map:1:5: the point in 1.250 may be"},
    {"0.5;1.250;3\n", "0.5 1.25 3"},
    {"2.000;1.250\n", "2 1.25"},
    {"1,-1,2\n", NULL, "--tile '-1=wall'"},
    {"1,2e6,2\n", NULL, "a cost only from 0.001 to 1000000"},
    {"1\t2,5\t3\n", NULL, "only where semicolons separate the cells"},
    {"1,1 200,3\n", NULL, "'1 200' (1 time, at 1:3); write a plain number"},
    {"S,deep water,G\n", NULL, "only name a cell that is one word"})

TEST_EXAMPLES(lines_round_a_table,
    {"The marsh,,\nS,2,G\n", "S 2 G", "as a title"},
    {"The marsh,,\n,,\nS,2,G\n", "S 2 G", "map:2:1: skipped ',,' as a blank row"},
    {"The marsh,,\n,,\nS,,G\n", ". . . / S . G", "as a title"},
    {"sep=;\nS;20;G\n", "S 20 G", "as a title"},
    {"sep=,\nS,,G\n", "S . G", "as a title"},
    {"Marsh, by Ann\nS,2,G\n", "S 2 G", "as a title"},
    {"left,middle,right\nS,2,G\n", "S 2 G", "as a title"},
    {"S,wal,G\n1,1,1\n", NULL, "map:1:3: no meaning for 'wal'"},
    {"1 1 1\n1 wal 1\n", NULL, "no meaning for 'w'"},
    {"grass,mud\nmud,mud\n", NULL, "'mud' (3 times, first at 1:7), 'grass' (1 time, at 1:1)"},
    {"3,1\nS,2,G\n", "S 2 G", "as the map's size"},
    {"3 1\n10 20 30\n", "10 20 30", "as the map's size"},
    {"3 2\nS,2,G\n", NULL, "gives the size as 3 by 2"},
    {"5,6\n7,8\n", "5 6 / 7 8"},
    {"2,1\n7,8\n", NULL, "may be a row or the map's size"},
    {"2,1\n7,8\n", "2 . / 7 8", .format = "table"})
// clang-format on

TEST(every_cell_may_have_its_own_cost)
{
    enum { SIDE = 200 };
    Buffer file = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        buffer_printf(&file, "%d.25%c", i, (i + 1) % SIDE ? ',' : '\n');
    Outcome outcome;
    outcome_read(&outcome, buffer_span(&file), NULL, DEFAULT_READ_OPTIONS);
    ck_assert(outcome.read);
    for (int i = 0; i < SIDE * SIDE; i++)
        REQUIRE(map_cost(&outcome.map, map_tile(&outcome.map, (Point){i % SIDE, i / SIDE})) ==
                    i + 0.25,
                "cell %d", i);
    outcome_free(&outcome);
    buffer_free(&file);
}

TEST(a_long_list_of_unknown_cells_keeps_its_remedy)
{
    Buffer file = {0};
    for (int i = 1; i <= 5000; i++)
        buffer_printf(&file, "-%d,", i);
    Outcome outcome;
    outcome_read(&outcome, buffer_span(&file), NULL, DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, NULL, " more, which doorpath inspect lists; put");
    buffer_free(&file);
}

TEST(escapes_do_not_crowd_out_the_remedy)
{
    Buffer file = {0};
    for (size_t length = 50; length < 56; length++) {
        buffer_repeat(&file, '\x1b', length);
        buffer_text(&file, ",1,1,");
    }
    Outcome outcome;
    outcome_read(&outcome, buffer_span(&file), NULL, DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, NULL, "a cell that is one word");
    buffer_free(&file);
}

TEST(the_drawing_has_columns_of_one_width)
{
    expect_drawing("S,120,█\n2.5,,G\n#\n", "  S 120   █\n2.5       G\n  #        \n", (Point){4, 1},
                   3, 0);
}
