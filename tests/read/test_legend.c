#include "examples.h"

// clang-format off
TEST_EXAMPLES(meanings,
    {"abc", "# . 0.001", NULL, "a=wall\nb = Floor\nc= 1e-3"},
    {"ab", "S*2 G*3", NULL, "a=start cost 2\nb=goal cost 3"},
    {"ab", "D+2 D*3+0.5", NULL, "a=door toll 2\nb=door toll 0.5 cost 3"},
    {"abc", "L:plain L:red+1 L:plain+4", NULL, "a=locked\nb=locked red toll 1\nc=locked toll 4"},
    {"abc", "K:plain*2 K:red K:cost", NULL, "a=key cost 2\nb=key red\nc=key cost"},
    {"ab", ">E >N*2", NULL, "a=oneway E\nb=oneway north cost 2"},
    {"ab", "4 4", NULL, "a b=cost 4 // a = b"},
    {"=/", "# 2", NULL, "==wall\n/=2"},
    {"S  G", "S 3 3 G", NULL, "space=3"},
    {"S  G", "S 3 3 G", NULL, " =3"},
    {"#a", "2 3", NULL, "#=wall\n#=2\na=3\nother=4"},
    {"S\t🌊G", "S 2 3 G", NULL, "tab 🌊=2\n🌊=3"},
    {"S#?G", "S # 4 G", NULL, "other=4"},
    {"S.G", "S . G", "the legend's symbol '-|' can match nothing", "-|=wall"})

TEST_EXAMPLES(wrong_entries,
    {".", NULL, "--tile 'a': 'a' is not valid: an entry is SYMBOLS=MEANING", "a"},
    {".", NULL, "an entry is SYMBOLS=MEANING", "=wall"},
    {".", NULL, "something is missing: a meaning is wall, floor", "a="},
    {".", NULL, "'wal' is not valid: a meaning is", "a=wal"},
    {".", NULL, "a cost is a number from 0.001 to 1000000", "a=0"},
    {".", NULL, "a cost is a number", "a=1000001"},
    {".", NULL, "a cost is a number", "a=2,5"},
    {".", NULL, "a toll is a number", "a=door toll -1"},
    {".", NULL, "'toll' is not valid", "a=key red toll 1"},
    {".", NULL, "'cost' is not valid", "a=wall cost 1"},
    {".", NULL, "oneway takes N, E, S or W", "a=oneway NE"},
    {".", NULL, "with no comma", "a=key red,blue"},
    {".", NULL, "a symbol has up to 63 bytes", "0123456789012345678901234567890123456789012345678901234567890123=wall"})

TEST_EXAMPLES(presets,
    {"010\n", ". # .", NULL, "binary"},
    {"@azAZsG", "S K:a K:z L:a L:z K:s L:g", NULL, "letters"},
    {"|+S#{\\<>} .\n", "# D D . . . . . 5 # .", NULL, "nethack"},
    {"---\n|.|\n---\n", "# # # / # . # / # # #", NULL, "nethack"},
    {"--+--\n|...|\n--+--\n", "# # D # # / # . . . # / # # D # #", NULL, "nethack"},
    {"%P.Go", "# S G . .", NULL, "pacman"})

TEST_EXAMPLES(headers,
    {"// the marsh\nm = 2.5\n\n---\nSmG\n", "S 2.5 G"},
    {"m=2\n---\nSmG\n", "S 3 G", NULL, "m=3"},
    {"---\nm = 2\n---\nSmG\n", "S 2 G"},
    {"---\nS.G\n", "S . G"},
    {"m = 2\nq = lava\n---\nSmG\n", NULL, "map:2:5: 'lava' is not valid"},
    {"The marsh\nm = 2\n---\nSmG\n", NULL, "map:1:1: 'The marsh' is not valid"},
    {"m = 2\n---\nS?G\n", NULL, "map:3:2:"},
    {"m = 2\n---\n", NULL, "the map is empty"},
    {"S.G\n---\n", "S . G / # # #", NULL, "-=wall"})
// clang-format on

TEST(later_sources_win)
{
    Legend folder = {0};
    Legend command = {0};
    Error error = {0};
    ck_assert(legend_add_file(&folder, span_of("\xef\xbb\xbf. a b c = 2\r\n"), "folder", &error));
    ck_assert(legend_add_entry(&command, span_of("c=4"), &error));

    Map map = {0};
    MapSource source = {0};
    Notes notes = {0};
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.legend = &command;
    ck_assert(map_read(&map, &source, &(MapFile){span_of("b c = 3\n---\n.abc"), "map", &folder},
                       &options, &notes, &error));
    const double costs[] = {2, 2, 3, 4};
    for (int x = 0; x < 4; x++)
        ck_assert_double_eq(map_cost(&map, map_tile(&map, (Point){x, 0})), costs[x]);
    map_free(&map);
    map_source_free(&source);
    legend_free(&folder);
    legend_free(&command);
}

TEST(an_error_in_a_file_has_its_place)
{
    Legend legend = {0};
    Error error = {0};
    ck_assert(!legend_add_file(&legend, span_of("// a\n█ = door toll x\n"), "my.legend", &error));
    ck_assert(span_starts_with(span_of(error.text), "my.legend:2:15: 'x' is not valid"));
    legend_free(&legend);
}

TEST(every_listed_preset_loads)
{
    Legend legend = {0};
    Error error = {0};
    static const char *const NAMES[] = {"binary", "letters", "nethack", "pacman"};
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        ck_assert(legend_is_preset(NAMES[i]) && legend_add_preset(&legend, NAMES[i], &error));
    ck_assert(!legend_is_preset("doom") && !legend_add_preset(&legend, "doom", &error));
    legend_free(&legend);
}

TEST(a_map_may_use_4096_names_and_no_more)
{
    Buffer legend = {0};
    Buffer row = {0};
    for (int count = 1; count <= MAX_NAMES + 1; count++) {
        buffer_printf(&legend, "k%d = key n%d\n", count, count);
        buffer_printf(&row, "k%d,", count);
        if (count < MAX_NAMES)
            continue;
        Outcome outcome;
        outcome_read(&outcome, buffer_span(&row), buffer_string(&legend), DEFAULT_READ_OPTIONS);
        ck_assert(outcome.read == (count == MAX_NAMES));
        ck_assert(outcome.read || strstr(buffer_string(&outcome.said), "map: the name 'n4097'"));
        outcome_free(&outcome);
    }
    buffer_free(&legend);
    buffer_free(&row);
}
