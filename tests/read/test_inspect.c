// What is known about a map besides its tiles: its inspection, and where each tile came from.
#include "examples.h"
#include "pngs.h"

#include "read/picture/nearest.h"
#include "write/text/inspect.h"

// Returns the legend that inspect prints. The map as it was read goes to `outcome`.
static const char *inspect(Outcome *outcome, Span bytes, Buffer *text)
{
    Inspection inspection = {0};
    *outcome = (Outcome){0};
    MapFile file = {bytes, "map\n", .inspection = &inspection};
    Error error = {0};
    ck_assert_msg(map_read(&outcome->map, &outcome->source, &file, &DEFAULT_READ_OPTIONS,
                           &outcome->said, &error),
                  "%s", error.text);
    const Map *map = &outcome->map;
    write_inspection_legend(
        text, &(InspectedMap){file.name, &inspection, map, &map->starts, &map->goals});
    inspection_free(&inspection);
    return buffer_string(text);
}

static const char *const INSPECTED[][3] = {
    {"*****\n*A B*\n*****\n", "\nA = start ", "# # # # # / # S . G # / # # # # #"},
    {"Level one\n====\n=S~=\n=KG=\n====\n", "// skipped: line 1, 'Level one'",
     "# # # # / # S 5 # / # K:plain G # / # # # #"},
    {"2,3,-1\n4,-1,2.5\n5,3,2\n", "\n// 2.5 = 2.5 ", "2 3 # / 4 # 2.5 / 5 3 2"},
    {"S.G\n?.?\n", "\n// ? = ? ", ""},
    {"+++\n+S+\n+++\n", "\n+ = wall ", "# # # / # S # / # # #"},
    {"+-+-+\n|S|G|\n+-+-+\n",
     "// kind: walls\n// size: 2 by 1 tiles\n// starts: 0,0\n// goals: 1,0\n", "S| G"},
};

TEST_EACH(an_inspection_is_a_legend_that_reads_the_map, LENGTH(INSPECTED))
{
    Span file = span_of(INSPECTED[_i][0]);
    Outcome outcome;
    Buffer text = {0};
    ck_assert_msg(strstr(inspect(&outcome, file, &text), INSPECTED[_i][1]), "%s", text.items);
    outcome_free(&outcome);

    Legend legend = {0};
    Error error = {0};
    ck_assert_msg(legend_add_file(&legend, buffer_span(&text), "saved", &error), "%s", error.text);
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.legend = &legend;
    outcome_read(&outcome, file, NULL, options);
    ck_assert_str_eq(buffer_string(&outcome.shown), INSPECTED[_i][2]);
    outcome_free(&outcome);
    legend_free(&legend);
    buffer_free(&text);
}

TEST(a_picture_is_inspected_by_its_colours)
{
    const uint32_t pixels[] = {0x00ff00ff, 0xffffffff, 0x804000ff,
                               0x804000ff, 0xffffff00, 0xffffffff};
    Buffer file = {0};
    Buffer text = {0};
    Outcome outcome;
    write_rgba(pixels, 3, 2, &file);
    const char *legend = inspect(&outcome, buffer_span(&file), &text);
    ck_assert_msg(strstr(legend, "\n#804000 = wall              // 2 times, a guess\n") &&
                      strstr(legend, "\ntransparent = floor "),
                  "%s", legend);
    ck_assert(map_is_wall(&outcome.map, map_tile(&outcome.map, (Point){2, 0})));
    outcome_free(&outcome);
    buffer_free(&file);
    buffer_free(&text);
}

static const struct {
    const char *file;
    size_t line;
    size_t column;
} GOALS[] = {
    {"~ = 2\n---\nThe marsh\n  S..\n  .█G\n", 5, 5},
    {"S . .\n\n. . G\n", 3, 5},
    {"S;\"█\";1,5\n2.25;  █ ; G\n", 2, 12},
    {",0,1,2\n0,S,5,6\n1,7,8,G\n", 3, 7},
    {"+---+---+\n|S  |G  |\n+---+---+\n", 2, 6},
    {"┌───┬───┐\n│  S│  G│\n└───┴───┘\n", 2, 8},
    {"m = [['S', 2], [3, 'G']]", 1, 21},
    {"m = ['S..',\n     '..G']", 2, 9},
};

TEST_EACH(a_tile_knows_its_line_and_column, LENGTH(GOALS))
{
    Outcome outcome;
    outcome_read(&outcome, span_of(GOALS[_i].file), NULL, DEFAULT_READ_OPTIONS);
    ck_assert_msg(outcome.read, "%s", outcome.said.items);
    Origin origin = map_source_origin(&outcome.source, outcome.map.goals.items[0]);
    ck_assert_uint_eq(origin.line, GOALS[_i].line);
    ck_assert_uint_eq(origin.column, GOALS[_i].column);
    outcome_free(&outcome);
}

static const int TOLERANCES[] = {1, 12, 40, 255};

TEST_EACH(the_nearest_colour_is_the_one_that_a_scan_finds, LENGTH(TOLERANCES))
{
    uint64_t seed = 1;
    Legend legend = {0};
    for (int i = 0; i < 200; i++) // few values, so that there are ties
        ck_assert(array_push(
            &legend, (LegendEntry){SYMBOL_COLOUR, "#", random_below(&seed, 1 << 24) & 0xf0f8e3}));
    SymbolTable symbols;
    NearestColours nearest;
    ck_assert(symbol_table_init(&symbols, (const Legend *[LEGEND_SOURCES]){&legend}));
    ck_assert(nearest_init(&nearest, &symbols, TOLERANCES[_i]));
    for (size_t round = 0; round < 20000; round++) {
        uint32_t colour =
            round < legend.count ? legend.items[round].colour ^ 1 : random_below(&seed, 1 << 24);
        const TileSpec *expected = NULL;
        int least = TOLERANCES[_i];
        EACH(const TileSpec, spec, &symbols.specs) {
            if (colour_distance(colour, spec->entry->colour) <= least) {
                least = colour_distance(colour, spec->entry->colour);
                expected = spec;
            }
        }
        REQUIRE(nearest_find(&nearest, colour) == expected, "#%06x", colour);
    }
    nearest_free(&nearest);
    symbol_table_free(&symbols);
    legend_free(&legend);
}
