// A picture is read rightly or refused, and advice is judged by pasting it.
#include "examples.h"
#include "pngs.h"

#include <stdio.h>

enum { SIDE = 49, WHITE = 0xffffff };
static uint32_t pixels[SIDE * SIDE];

static ReadOptions pasted;
static Legend pasted_legend;

// A frame, with walls that reach in from it at every eighth column.
static bool is_wall(int x, int y)
{
    return x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1 || (x % 8 == 0 && abs(y - 24) > 2);
}

static void fill(int x, int y, int width, int height, uint32_t colour)
{
    for (int i = 0; i < width * height; i++)
        pixels[(y + i / width) * SIDE + x + i % width] = colour << 8 | 0xff;
}

static uint32_t blend(uint32_t ink, uint32_t paper, uint32_t percent)
{
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            ((ink >> shift & 0xff) * percent + (paper >> shift & 0xff) * (100 - percent)) / 100
            << shift;
    return colour;
}

// With `blur`, walls are uneven and bleed into the floor on their right.
static void draw(uint32_t wall, uint32_t floor, bool blur)
{
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        uint32_t noise = blur ? random_below(&seed, 16) : 0;
        uint32_t percent = is_wall(x, y) ? 100 - noise : blur && is_wall(x - 1, y) ? 10 + noise : 0;
        fill(x, y, 1, 1, blend(wall, floor, percent));
    }
}

static void read_pixels(Outcome *outcome, const char *legend, ReadOptions options)
{
    Buffer file = {0};
    write_rgba(pixels, SIDE, SIDE, &file);
    outcome_read(outcome, buffer_span(&file), legend, options);
    buffer_free(&file);
}

// Expects a refusal that says this, and keeps the options that it offers first.
static void expect_refusal(const char *said)
{
    Outcome outcome;
    read_pixels(&outcome, NULL, DEFAULT_READ_OPTIONS);
    const char *text = buffer_string(&outcome.said);
    ck_assert_msg(!outcome.read && strstr(text, said), "heard '%s'", text);
    pasted = DEFAULT_READ_OPTIONS;
    pasted.legend = &pasted_legend;
    for (const char *at = text; (at = strstr(at, "--tile '#")); at++) {
        Span rest = span_of(at + strlen("--tile '"));
        Span entry = span_next_word(&rest, "'");
        ck_assert(span_has(entry, '?') || legend_add_entry(&pasted_legend, entry, &(Error){0}));
    }
    const char *tolerance = strstr(text, "--tolerance ");
    const char *threshold = strstr(text, "use --threshold ");
    pasted.tolerance = tolerance ? (int)strtol(tolerance + strlen("--tolerance "), NULL, 10) : 0;
    pasted.threshold =
        threshold ? (int)strtol(threshold + strlen("use --threshold "), NULL, 10) : -1;
    ck_assert_ptr_null(strstr(text, "other="));
    outcome_free(&outcome);
}

static void expect_walls(const char *legend, ReadOptions options, size_t markers)
{
    Outcome outcome;
    read_pixels(&outcome, legend, options);
    const Map *map = &outcome.map;
    ck_assert_msg(outcome.read && outcome.said.count == 0, "%s", buffer_string(&outcome.said));
    for (int i = 0; i < SIDE * SIDE; i++) {
        Tile tile = map_tile(map, (Point){i % SIDE, i / SIDE});
        REQUIRE(map_kind(map, tile)->feature == (is_wall(i % SIDE, i / SIDE) ? WALL : FLOOR),
                "pixel %d,%d", i % SIDE, i / SIDE);
    }
    ck_assert_uint_eq(map->starts.count + map->goals.count, markers);
    outcome_free(&outcome);
}

static const struct {
    uint32_t wall;
    uint32_t floor;
    const char *legend;
} GREYS[] = {
    {0x000000, WHITE},
    {0xa0a0a0, WHITE},
    {0xd8d8d8, WHITE},
    {0x909090, 0xf0f0f0},
    {0x000000, 0x555555},
    {0x000000, WHITE, "other=floor"},
    {0x202020, WHITE, "other=floor"},
};

TEST_EACH(grey_walls_on_paper_are_walls, 2 * LENGTH(GREYS))
{
    draw(GREYS[_i / 2].wall, GREYS[_i / 2].floor, _i % 2);
    expect_walls(GREYS[_i / 2].legend, DEFAULT_READ_OPTIONS, 0);
}

static const uint32_t COLOURED[][2] = {
    {0x001060, WHITE},    {0xf09040, WHITE},    {0xd98ca6, WHITE},
    {0x0000ff, WHITE},    {0x209090, WHITE},    {0x302060, 0xf0e0a0},
    {0x000000, 0xf0c080}, {0x2020e0, 0x000000}, {WHITE, 0x000000},
};

TEST_EACH(pasted_advice_reads_the_picture, 2 * LENGTH(COLOURED))
{
    draw(COLOURED[_i / 2][0], COLOURED[_i / 2][1], _i % 2);
    expect_refusal(" --");
    expect_walls(NULL, pasted, 0);
}

TEST_EACH(dots_stay_the_ends_among_coloured_walls, 2)
{
    draw(0xf09040, WHITE, _i);
    fill(3, 3, 3, 3, 0x22b14c);
    fill(43, 43, 3, 3, 0xed1c24);
    expect_refusal(_i ? "--threshold" : "'#22b14c=start'");
    expect_walls(NULL, pasted, 2);
}

TEST(a_hue_is_not_trusted_beside_a_colour_with_no_meaning)
{
    draw(0x000000, WHITE, false);
    fill(2, 2, 4, 4, 0xff7f27);
    fill(10, 2, 2, 1, 0x3f48cc);
    fill(18, 2, 2, 1, 0x0000ff);
    expect_refusal(
        "#ff7f27 (16 pixels, first at 2,2), #3f48cc (2 pixels, first at 10,2); with wall, "
        "floor or another meaning for each ?, try --tile '#ff7f27=?' --tile '#3f48cc=?'");
}

TEST(stray_pixels_go_by_their_lightness)
{
    draw(0x000000, WHITE, false);
    fill(8, 5, 1, 1, 0x1b072a);
    fill(12, 5, 1, 1, 0xffe0c0);
    expect_walls(NULL, DEFAULT_READ_OPTIONS, 0);
}

TEST(pale_walls_beside_black_ones_are_a_doubt)
{
    draw(0xb0b0b0, WHITE, false);
    fill(0, 0, SIDE, 1, 0x000000);
    expect_refusal("or --threshold 128 if they are floor");
    expect_walls(NULL, pasted, 0);
}

TEST(unknown_ground_is_a_wall_in_a_robots_greys)
{
    draw(0x000000, 0xfefefe, false);
    fill(8, 5, 1, 1, 0xcdcdcd);
    expect_walls(NULL, DEFAULT_READ_OPTIONS, 0);
}

TEST(markers_in_the_dark_show_a_dark_floor)
{
    fill(0, 0, SIDE, SIDE, 0x000000);
    fill(24, 0, 1, 40, WHITE);
    fill(3, 3, 2, 2, 0x00ff00);
    fill(43, 3, 2, 2, 0xff0000);
    expect_refusal("--tile '#ffffff=wall' --tile '#000000=floor'");
}

TEST(a_black_block_on_white_is_no_floor)
{
    fill(0, 0, SIDE, SIDE, WHITE);
    fill(2, 2, SIDE - 4, SIDE - 4, 0x000000);
    Outcome outcome;
    read_pixels(&outcome, NULL, DEFAULT_READ_OPTIONS);
    ck_assert(outcome.read && map_is_wall(&outcome.map, map_tile(&outcome.map, (Point){2, 2})));
    outcome_free(&outcome);
}

TEST(a_blue_dot_is_offered_as_the_missing_end)
{
    draw(0x000000, WHITE, false);
    fill(3, 3, 3, 3, 0x3f48cc);
    fill(43, 43, 3, 3, 0xed1c24);
    Outcome outcome;
    read_pixels(&outcome, NULL, DEFAULT_READ_OPTIONS);
    ck_assert_ptr_nonnull(strstr(outcome.source.other_reading, "#0000ff=start"));
    outcome_free(&outcome);
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.tolerance = 127;
    expect_walls("#0000ff=start", options, 2);
}

TEST(paper_in_uneven_light_is_floor)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t light = 110 + 2 * (uint32_t)(i / SIDE);
        fill(i % SIDE, i / SIDE, 1, 1,
             (is_wall(i % SIDE, i / SIDE) ? light / 6 : light) * 0x010101);
    }
    expect_walls(NULL, DEFAULT_READ_OPTIONS, 0);
}

TEST(white_lines_on_a_transparent_ground_are_a_doubt)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = is_wall(i % SIDE, i / SIDE) ? 0xffffffff : 0;
    expect_refusal("'transparent=?'");
    expect_walls(NULL, pasted, 0);
}
