#include "examples.h"

// clang-format off
TEST_EXAMPLES(built_in_symbols,
    {"#Xx%█\n. ~19\n", "# # # # # / . . 5 . 9"},
    {"SG\n", "S G"},
    {"sg\n", "S G"},
    {"@E\n", "S G"},
    {"e\n", "G"},
    {"+DLK", "D D L:plain K:plain"},
    {"123\n456\n", ". 2 3 / 4 5 6"})

TEST_EXAMPLES(saving_changes_nothing,
    {"S#\r\n.G\r\n", "S # / . G"},
    {"S#\r.G\r", "S # / . G"},
    {"S#\r\r\n.G\r\r\n", "S # / . G"},
    {"S#\xe2\x80\xa8.G", "S # / . G"},
    {"\xef\xbb\xbfS#\n.G", "S # / . G"},
    {"S#\n.G\n\x1a", "S # / . G"},
    {"\n \nS#\n.G\n\n  \n", "S # / . G"},
    {"S#\n\xc2\xa0G\n", "S # / . G"},
    {"S#\t\n G\t\n", "S # / . G"},
    {"S#\n\n.G\n\n", "S # / . G"})

TEST_EXAMPLES(blanks,
    {"S#  \n.G  \n", "S # / . G"},
    {"S# \n#G \n", "S # . / # G ."},
    {"S#  \n#G \n", "S # / # G"},
    {"  \nS#\n#G\n  \n", ". . / S # / # G / . ."},
    {"   \nS#\n#G\n \n", "S # / # G"},
    {"S #\n#\n #G\n", "S . # / # . . / . # G"},
    {"S# G\n#\n", "S # # G / # # # #", NULL, "space=wall"},
    {"S \n #\n\n G\n", "S . / . # / . . / . G"},
    {"S#\n\n##\n\n\n\n#G\n", "S # / # # / # # / # G"},
    {"  S.\n  .G\n", "S . / . G", "as indentation"},
    {"  #S\n  #G\n", "# S / # G", "as indentation"},
    {"\tS#\n\t#G\n", "S # / # G", "as indentation"},
    {" S#\n #G\n", ". S # / . # G"},
    {"  ###\n  S G\n  ###\n", "# # # / S . G / # # #", "as indentation"},
    {"S . #\n# . G\n", "S . # / # . G", "the blank columns"},
    {"S   #\n    G\n", "S . # / . . G", "the blank columns"},
    {" █ S\n █ G\n", "# S / # G", "the blank columns"},
    {" \n\n", NULL, "map: the map is empty"},
    {"", NULL, "map: the map is empty"})

TEST_EXAMPLES(titles,
    {"Level 1: the marsh\nS#\n.G\n", "S # / . G", "map:1:1: skipped 'Level 1: the marsh' as a title"},
    {"S#\n.G\nby Ann\n", "S # / . G", "map:3:1: skipped 'by Ann' as a caption"},
    {"Keep\n\nby Ann, 2020\nS#\n.G\n", "S # / . G", "map:3:1: skipped"},
    {"Keep\n\nS..#\n...G\n", "S . . # / . . . G", "as a title"},
    {"Уровень\nS#\n.G\n", "S # / . G", "as a title"},
    {"```text\nS.G\n```\n", "S . G", "map:3:1: skipped"},
    {"Marsh\nS?\n.G\n", "S # / . G", "as a title", "other=wall"},
    {"TTT\nS..G\n", "# # # # / S . . G", "a row's end is wall", "other=wall"},
    {"~ = wall\nS~G\n", NULL, "map:1:1: this line belongs to a legend"},
    {"--moves 4\nS~G\n", NULL, "map:1:1: this line belongs to a legend"},
    {"S~G\nS = start\n", "S 5 G", "as a caption"},
    {"SxxG\n.....\n", "S # # G # / . . . . .", "is wall"},
    {"S.abc.\n.....G\n", NULL, "map:1:3: no meaning for 'a'"},
    {"S.ab\n.....G\n", NULL, "map:1:3: no meaning for 'a'"})

TEST_EXAMPLES(size_lines,
    {"4 2\nS..#\n...G\n", "S . . # / . . . G", "map:1:1: skipped '4 2' as the map's size"},
    {"2x4\nS..#\n...G\n", "S . . # / . . . G", "skipped '2x4'"},
    {"Keep\n2, 2\nS .\n. G\n", "S . / . G", "as a title"},
    {"4 3\nS..#\n...G\n", NULL, "map:1:1: this line gives the size as 4 by 3, but the map is 4 wide and 2 high"},
    {"4 3\nS..#\n", "4 . 3 # / S . . #", "is wall", .format = "text"},
    {"4 5\n434\n", "4 . 5 / 4 3 4"})

TEST_EXAMPLES(unknown_symbols,
    {"S.?\n?!G\n", NULL, "map:1:3: no meaning for '?' (2 times, first at 1:3), '!' (1 time, at 2:2); put wall, floor, start, goal or a cost for each ?, and try --tile '?=?' --tile '!=?'"},
    {"█é█\n", NULL, "map:1:2: no meaning for 'é'"},
    {"  S . ?\n", NULL, "map:1:7:"},
    {"S'G\n", NULL, "--tile ''\\''=?'"},
    {"S\x01G\n", NULL, "map:1:2: no meaning for"},
    {"010\n000\n", NULL, "try --legend binary"},
    {"0110\n001F\n1100\n", NULL, "try --legend binary --tile 'F=goal'"},
    {"%P.%\n", NULL, "--legend pacman"},
    {"a.@.A\n", NULL, "--legend letters"},
    {"--\n.|\n", NULL, "--legend nethack"},
    {"S.,,.\n...G.\n", NULL, "no meaning for ','"},
    {"S.\t.#\n...G.\n", NULL, "--tile 'tab=?'"},
    {"S.\n.\xe9G\n", NULL, "map:2:2: the byte 0xe9 is not UTF-8 text; save the file as UTF-8"})

TEST_EXAMPLES(characters_of_several_code_points,
    {"🐭🧱🧀\n", "S # G", NULL, "🐭=start\n🧱=wall\n🧀=goal"},
    {"S⬜️⬜G\n", "S 2 2 G", NULL, "⬜=2"},
    {"S⬜G\n", "S 2 G", NULL, "⬜️=2"},
    {"👩🏽‍🚀👩G\n", "S # G", NULL, "👩🏽‍🚀=start\n👩=wall"},
    {"S1️⃣1G\n", "S # . G", NULL, "1️⃣=wall"})

TEST_EXAMPLES(moving_ai,
    {"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", ". . . # / # # # ."},
    {"type octile\r\nwidth 2\r\nheight 1\r\nmap\r\n.@ \r\n\r\n", ". #"},
    {"W = 3\n---\ntype octile\nheight 1\nwidth 2\nmap\nWA\n", "3 4", NULL, "A=4"},
    {"height 1\nwidth 1\nmap\n.\n", "."},
    {"type octile\nheight 1\nwidth 2\nmap\n.#\n", NULL, "map:5:2: no meaning for '#'"},
    {"type octile\nheight 2\nwidth 2\nmap\n..\n.\n", NULL, "map:6:2: the row has 1 tile but the header says width 2"},
    {"type octile\nheight 9000\nwidth 2\nmap\n..\n", NULL, "has 1 row but the header says height 9000"},
    {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", NULL, "map:6:1: the map has 2 rows"},
    {"type octile\nheight 99999\nwidth 99999\nmap\n..\n", NULL, "map: 99999 by 99999 tiles is past the limit"},
    {"type octile\nheight -1\n", NULL, "map:2:8: '-1' is not a size"},
    {"type octile\nheight 1\nmap\n.\n", NULL, "map:3:1: the header is incomplete"},
    {"S.G\n", NULL, "the header is incomplete", .format = "movingai"})

TEST_EXAMPLES(other_formats_are_named,
    {"\xff\xd8\xff\xe0", NULL, "JPEG"},
    {"// made by \x1b[32mgen\x1b[0m\nS.G\n", "S . G", "as a title"},
    {"{\\rtf1\\ansi S..G}", NULL, "save it as plain text"},
    {"GIF89a", NULL, "a GIF picture"},
    {"\x1f\x8b\x08", NULL, "zcat"},
    {"PK\x03\x04", NULL, "save the sheet as CSV"},
    {"<?xml version=\"1.0\"?>\n<map>", NULL, "XML, but not a Tiled map"},
    {"{\n \"layers\": []}", NULL, "JSON"},
    {"version 1\n0\ta.map\t1\t1\t0\t0\t0\t0\t0\n", NULL, "--queries"},
    {"BMW\n", "# # #", NULL, "other=wall"},
    {"S.G\n", NULL, "this is not a PNG picture", .format = "png"},
    {"\x89PNG\r\n", NULL, "this is a picture", .format = "text"})
// clang-format on

static void expect_bytes(Span bytes, const char *shown, const char *said)
{
    Outcome outcome;
    outcome_read(&outcome, bytes, "🧱=wall", DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, shown, said);
}

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

TEST(utf16_is_read_in_both_orders_with_or_without_a_mark)
{
    expect_bytes(BYTES("\xff\xfeS\0\x3e\xd8\xf1\xddG\0"), "S # G", NULL);
    expect_bytes(BYTES("\xfe\xff\0S\xd8\x3e\xdd\xf1\0G"), "S # G", NULL);
    expect_bytes(BYTES("S\0\r\0\n\0G\0"), "S / G", NULL);
    expect_bytes(BYTES("\0S\0\n\0G"), "S / G", NULL);
    expect_bytes(BYTES("\xff\xfeS\0G"), NULL, "in the middle of a UTF-16 character");
}

TEST(binary_files_are_refused)
{
    expect_bytes(BYTES("\x7f\x45LF\0\0\0\0"), NULL, "map: this is binary data");
    expect_bytes(BYTES("BM\x46\0\0\0\0\0"), NULL, "a BMP picture");
    expect_bytes(BYTES("RIFF\x10\0\0\0WEBP"), NULL, "a WebP picture");
}

TEST(a_row_past_the_limit_is_refused)
{
    Buffer row = {0};
    buffer_repeat(&row, '.', MAX_SIDE + 1);
    expect_bytes(buffer_span(&row), NULL, "map: 1048577 by 1 tiles is past the limit");
    buffer_free(&row);
}

TEST(prose_is_not_skipped_down_to_its_last_line)
{
    Buffer prose = {0};
    for (int i = 0; i < 20; i++)
        buffer_text(&prose, "Some words,\nand then some more.\n");
    buffer_text(&prose, "1\n");
    expect_bytes(buffer_span(&prose), NULL, "this is not a grid of tiles");
    buffer_free(&prose);
}

TEST(the_drawing_is_a_rectangle)
{
    expect_drawing("The title\n  S.█\n  G\n", "S.█\nG  \n", (Point){1, 1}, 1, 0);
    expect_drawing("S # \n# G \n", "S #\n# G\n", (Point){2, 1}, 1, 0);
}

TEST(only_what_tiles_use_enters_the_map)
{
    Outcome outcome;
    outcome_read(&outcome, span_of("@.q#\n"), "letters", DEFAULT_READ_OPTIONS);
    ck_assert_int_eq(outcome.map.kind_count, FIRST_FREE_KIND + 2);
    ck_assert_int_eq(outcome.map.name_count, 1);
    expect_outcome(&outcome, "S . K:q #", NULL);
}

TEST(a_long_row_of_two_symbols_may_hold_a_third)
{
    for (int x = 0; x < 150; x++) {
        char file[151] = "";
        Buffer text = {0};
        for (int i = 0; i < 150; i++)
            file[i] = "#.."[i % 3];
        buffer_printf(&text, "%.149s5\n%.*s5%s\n", file, x, file, file + x + 1);
        Outcome outcome;
        outcome_read(&outcome, buffer_span(&text), NULL, DEFAULT_READ_OPTIONS);
        for (int i = 0; i < 150; i++) {
            double cost = map_cost(&outcome.map, map_tile(&outcome.map, (Point){i, 1}));
            REQUIRE(cost == (i == x ? 5 : i % 3 > 0), "5 at %d: tile %d costs %g", x, i, cost);
        }
        outcome_free(&outcome);
        buffer_free(&text);
    }
}
