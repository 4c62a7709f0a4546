// Files as people have them: with lines around the map, from spreadsheets, and from source code.
#include "examples.h"

// clang-format off
#define ROWS "#####\n#S.G#\n#####\n"
#define ROOM "# # # # # / # S . G # / # # # # #"

TEST_EXAMPLES(lines_of_numbers,
    {"3\n" ROWS, ROOM, "map:1:1: skipped '3'"},
    {"3\n5\n" ROWS, ROOM, "map:2:1: skipped '5'"},
    {"3 5\n1 1\n1 3\n" ROWS, ROOM, "map:3:1: skipped '1 3'"},
    {"5 3\n" ROWS "1 1\n3 1\n", ROOM, "map:6:1: skipped '3 1'"},
    {ROWS "\n(1, 1)\n(3, 1)\n", ROOM, "skipped '(3, 1)'"},
    {"1\n3 5 12\n\n" ROWS "0\n", ROOM, "skipped '0'"},
    {"S 1 10\nE 13 1\n" ROWS, ROOM, "map:2:1: skipped 'E 13 1'"},
    {"rows: 3\ncols: 5\n" ROWS, ROOM, "map:2:1: skipped 'cols: 5'"},
    {"; 12\n\n" ROWS, ROOM, "skipped '; 12'"},
    {"1 2\n" ROWS, ROOM, "as the map's size"},
    {"2\n4 5 6\n7 8 9\n", "4 5 6 / 7 8 9", "skipped '2'"},
    {"2\n4,5,6\n7,8,9\n", "4 5 6 / 7 8 9", "skipped '2'"},
    {"2\n3\n456\n789\n", "4 5 6 / 7 8 9", "skipped '3'"},
    {"2 3\n4 5 6\n7 8 9\n0 0\n1 2\n", "4 5 6 / 7 8 9", "skipped '0 0'"},
    {"3 3\n1 1 1\n1 S 1\n1 G 1\n", ". . . / . S . / . G .", "as the map's size"})

TEST_EXAMPLES(lines_of_numbers_among_rows_of_numbers,
    {"7\n4,5,6\n7,8,9\n", "4 5 6 / 7 8 9", "skipped '7'"},
    {"56\n4567\n4567\n", "4 5 6 7 / 4 5 6 7", "skipped '56'"},
    {"F 220,100,0\n\n22222222\n222222222\n", "2 2 2 2 2 2 2 2 # / 2 2 2 2 2 2 2 2 2", "skipped 'F 220,100,0'"},
    {"567\n4568\n4568\n", NULL, "map:1:1: this line is shorter than the rows"},
    {"4,5,6\n7,8,9\n2,3\n", NULL, "map:3:1: this line is shorter than the rows"},
    {"4,5,6\n7,8,9\n2,3\n", "4 5 6 / 7 8 9 / 2 3 #", "is wall", .format = "table"},
    {"2121 \n1 21 \n 2122\n", "2 . 2 . . / . . 2 . . / . 2 . 2 2"},
    {"4 3\n4567\n4567\n6\n", "4 5 6 7 / 4 5 6 7 / 6 # # #", "is wall"})

TEST_EXAMPLES(ruled_lines,
    {"--- Level two ---\n=================\n" ROWS, ROOM, "map:2:1: skipped '=================' as a ruled line"},
    {"**********\nLevel two\n**********\n" ROWS, ROOM, "map:3:1: skipped"},
    {"#############\n# Level two #\n#############\n\n" ROWS, ROOM, "map:3:1: skipped"},
    {"Level\n=====\n" ROWS, ROOM, "map:2:1: skipped"},
    {ROWS "----------\nby the author\n", ROOM, "map:4:1: skipped"},
    {"=====\nthe first\nthe other", NULL, "no meaning"},
    {"Level two\n" ROWS, ROOM, "as a title"},
    {"=====\n#S.G#\n=====\n", ROOM, NULL, "==wall"},
    {"-----\n|S.G|\n-----\n", NULL, "no meaning for '-'"})

TEST_EXAMPLES(spreadsheets,
    {",,\nS,9,G\n,,\n", "S 9 G", "map:3:1: skipped ',,' as a blank row"},
    {"\t\t\nS\t9\tG\n", "S 9 G", "as a blank row"},
    {",,\nS,,G\n", ". . . / S . G"},
    {",S,9,\n,4,G,\n", "S 9 / 4 G", "1 blank column on the left"},
    {"\"The\nmarsh\",,\nS,2,G\n", "S 2 G", "as a title"},
    {"S,\"2\n\",3\n4,5,G\n", "S 2 3 / 4 5 G"},
    {",0,1,2\n0,S,5,6\n1,7,8,G\n", "S 5 6 / 7 8 G", "the headings of the columns"},
    {"0,1,2,3\n5,5,5,5\n6,6,6,6\n", "5 5 5 5 / 6 6 6 6", "the headings of the columns"},
    {",A,B,C\n1,S,5,6\n2,7,8,G\n", "S 5 6 / 7 8 G", "the headings of the columns"},
    {"S.,\".\n.\"G\n", NULL, "no meaning for '\"'", NULL, "text"},
    {"1,2,3,4\n5,5,5,5\n6,6,6,6\n", ". 2 3 4 / 5 5 5 5 / 6 6 6 6"},
    {"wall,wall,wall\nS,grass,G\n", "# # # / S 2 G", NULL, "wall=wall\ngrass=2"},
    {"ice,ice,ice\nS,grass,G\n", NULL, "no meaning for 'ice'", "grass=2"},
    {"1.5 inf\nS G\n", "1.5 # / S G", NULL, "inf=wall"},
    {"0,-2147483643,1073741829,5\n", ". # # #", "flipped as in Tiled", "5=wall\nother=floor"},
    {"2,2147483647\n", "2 #", NULL, "2147483647=wall"})

TEST_EXAMPLES(source_code,
    {"[[0,1],[1,0]]", ". # / # .", NULL, "binary"},
    {"[[0 1]\n [1 0]]\n", ". # / # .", NULL, "binary"},
    {"[0, 1],\n[1, 0],\n", ". # / # .", NULL, "binary"},
    {"int maze[2][2] = {\n  {0, 1}, // top\n  {1, 0,},\n};\n", ". # / # .", "map:1:1: skipped 'int maze", "binary"},
    {"{\"start\": [0, 0], \"grid\": [[2, 3, 4], [5, 6, 7]]}", "2 3 4 / 5 6 7"},
    {"maze = np.array([\n  ['S', ' '],  # top\n  ['#', \"G\"]])\n", "S . / # G", "as code"},
    {"((2.5, float('inf')), (3, 4))", "2.5 # / 3 4", NULL, "float('inf')=wall"},
    {"level = [\n  \"#####\",\n  '#S.G#',\n  \"#####\",\n]\n", ROOM, "as code"},
    {"[[2, 3],\n [4, oops]]", NULL, "map:2:6: no meaning for 'oops'"},
    {"a = [[1,1,1],[1,1,1],[1,1,1]]\nb = [[2,2,2],[2,2,2],[2,2,2]]\n", NULL, "map:2: this is a second list"},
    {"[][]\nS..G\n", "# # # # / S . . G", NULL, "[ ]=wall"},
    {"{\"walls\": [[1, 2], [3, 4], [5, 6]]}", NULL, "this is JSON"})

TEST_EXAMPLES(mazes_without_lines_of_their_own,
    {"┌───┬─┐\n│ ╷ ╵ │\n│ └───┤\n└─────┘\n", ". .| . / .| ._ ._ / . . ."},
    {"┌─┬┐\n│╷╵│\n│└─┤\n└──┘\n", ". .| . / .| ._ ._ / . . ."},
    {" - - \n|S|G|\n     \n|. .|\n - - \n", "S| G / . ."},
    {"P2\n# made by hand\n2 1\n255\n0 255\n", "# ."},
    {"P1 2 1 0 1\n", ". #"},
    {"P2\n22\n23\n", "S 2 / 2 2 / 2 3", NULL, "P=start"})

TEST_EXAMPLES(presets_follow_their_games,
    {"@LKTFPI\n", "S # . # # 5 .", NULL, "nethack"},
    {"P1234.\n", "S . . . . G", NULL, "pacman"})

TEST_EXAMPLES(links_are_paired,
    {"S.a\n#a.\n", "S . link:up / # link:up .", NULL, "a=link up"},
    {"Title line\nS..\n.a.\n", NULL, "map:3:2: the link 'up' at 1,1", "a=link up"},
    {"S,12.5,a\n", NULL, "map:1:8: the warp 'pit'", "a=warp pit"},
    {"+---+---+\n| S |  a|\n+---+---+\n", NULL, "map:2:8: the landing", "a=landing pit"},
    {"[[2, 2], [2, a]]", NULL, "map:1:14: the link", "a=link up"})
// clang-format on

static const char *const MEANINGS[][2] = {
    {"locked red needs 3", NULL},
    {"locked needs all toll 2", NULL},
    {"LOCKED toll 1 spends 2", "locked spends 2 toll 1"},
    {"locked red needs 1", "locked red"},
    {"locked spends", NULL},
    {"locked spends cost 2", NULL},
    {"locked spends spends 1", NULL},
    {"gate blue open cost 2", NULL},
    {"gate open", NULL},
    {"switch blue", NULL},
    {"link {other end}", NULL},
    {"opens {targets}", NULL},
    {"ignore", NULL},
    {"floor cost 2.5", "2.5"},
};

TEST_EACH(a_meaning_is_written_as_it_is_read, LENGTH(MEANINGS))
{
    Meaning meaning;
    Buffer text = {0};
    ck_assert(meaning_parse(span_of(MEANINGS[_i][0]), &meaning, &(Error){0}));
    meaning_write(&text, &meaning);
    ck_assert_str_eq(buffer_string(&text), MEANINGS[_i][MEANINGS[_i][1] != NULL]);
    buffer_free(&text);
}

TEST(a_lock_may_be_named_spends)
{
    Meaning meaning;
    ck_assert(meaning_parse(span_of("locked spends"), &meaning, &(Error){0}));
    ck_assert(strcmp(meaning.name, "spends") == 0 && !meaning.kind.spends);
}

static const char *const BAD_MEANINGS[] = {
    "switch",           "link cost 2",        "locked a spends all",
    "locked a needs 0", "locked a needs 1.5", "locked a needs 2 spends 1",
    "key a needs 2",    "door open",          "opens targets",
    "ignore cost 2",    "switch a toll 1",
};

TEST_EACH(a_bad_meaning_is_refused, LENGTH(BAD_MEANINGS))
{
    Error error = {0};
    ck_assert(!meaning_parse(span_of(BAD_MEANINGS[_i]), &(Meaning){0}, &error));
    ck_assert_int_eq(error.code, ERROR_INPUT);
}

TEST(options_are_kept_from_a_header_and_from_nowhere_else)
{
    Legend legend = {0};
    ck_assert(legend_read_header_options(&legend, span_of("--moves 4\nS.G\n---\n"), "map"));
    ck_assert(legend_read_header_options(&legend, span_of("--moves 4\n"), "map"));
    ck_assert_uint_eq(legend.options.count, 0);
    Span file = span_of("---\r\n--ab = wall\r\n  --moves=4 // why\r\n---\r\n--strict\r\n");
    ck_assert(legend_read_header_options(&legend, file, "map"));
    ck_assert_uint_eq(legend.options.count, 1);
    ck_assert_str_eq(legend.options.items->text, "--moves=4");
    ck_assert_uint_eq(legend.options.items->place.line, 3);
    legend_free(&legend);
}
