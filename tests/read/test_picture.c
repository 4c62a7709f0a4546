// What colours mean, markers, patches and --cell.
#include "examples.h"
#include "pngs.h"

static uint32_t pixel_of(char letter)
{
    static const uint32_t PIXELS[128] = {
        ['#'] = 0x000000ff, ['.'] = 0xffffffff, ['S'] = 0x00ff00ff, ['s'] = 0x90e0a0ff,
        ['G'] = 0xff0000ff, ['D'] = 0x0000ffff, ['L'] = 0xff00ffff, ['K'] = 0xffff00ff,
        ['~'] = 0x00ffffff, ['o'] = 0xff7f27ff,
    };
    return PIXELS[(uint8_t)letter];
}

static void read_pixels(Outcome *outcome, const uint32_t *pixels, size_t width, size_t count,
                        const char *legend, ReadOptions options)
{
    Buffer file = {0};
    write_rgba(pixels, (uint32_t)width, (uint32_t)(count / width), &file);
    outcome_read(outcome, buffer_span(&file), legend, options);
    buffer_free(&file);
}

// A letter a pixel, with rows separated by '/'.
static void expect_sketch(const char *sketch, int cell, const char *legend, const char *shown,
                          const char *said)
{
    uint32_t pixels[64];
    size_t count = 0;
    for (const char *letter = sketch; *letter; letter++)
        if (*letter != '/')
            pixels[count++] = pixel_of(*letter);
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.cell = cell;
    Outcome outcome;
    read_pixels(&outcome, pixels, strcspn(sketch, "/"), count, legend, options);
    expect_outcome(&outcome, shown, said);
}

static const struct {
    uint32_t pixel;
    const char *shown;
    const char *legend;
    ReadOptions options;
} COLOURS[] = {
    {0x7f7f7fff, "#"},
    {0x808080ff, "."},
    {0x808080ff, "#", .options.threshold = 129},
    {0x200000ff, "#"},
    {0x210000ff, "G"},
    {0x22b14cff, "S"},
    {0xed1c24ff, "G"},
    {0x3f48ccff, "D"},
    {0xa349a4ff, "L:plain"},
    {0xfff200ff, "K:plain"},
    {0x00e8e0ff, "5"},
    {0xff5500ff, "G"},
    {0xff5600ff, NULL},
    {0xffa900ff, NULL},
    {0xffaa00ff, "K:plain"},
    {0xff0055ff, "G"},
    {0x0000007f, "."},
    {0x00000080, "#"},
    {0x20202080, "."},
    {0x0000007f, "#", "transparent=wall"},
    {0x0000007f, ".", "other=wall\n#000000=wall"},
    {0x8040c880, "7", "#8040C8=7"},
    {0x00ff00ff, "3", "other=3"},
    {0x8040c8ff, "7", "#8343c5=7", {.tolerance = 3}},
    {0x8040c8ff, NULL, "#8444c8=7", {.tolerance = 3}},
    {0x8040c8ff, "7", "#8140c8=7\n#8240c8=8", {.tolerance = 3}},
    {0x8040c8ff, "8", "#8140c8=7\n#7f40c8=8", {.tolerance = 3}},
    {0x000000ff, "#", .options.grey_cost = 9},
    {0x010101ff, "9", .options.grey_cost = 9},
    {0x808080ff, "5", .options.grey_cost = 9},
    {0xffffffff, ".", .options.grey_cost = 9},
};

TEST_EACH(the_meaning_of_a_pixel, LENGTH(COLOURS))
{
    ReadOptions options = COLOURS[_i].options;
    options.cell = 1;
    options.threshold = options.threshold ? options.threshold : DEFAULT_READ_OPTIONS.threshold;
    Outcome outcome;
    read_pixels(&outcome, &COLOURS[_i].pixel, 1, 1, COLOURS[_i].legend, options);
    expect_outcome(&outcome, COLOURS[_i].shown,
                   COLOURS[_i].shown ? NULL : "no meaning for the colour");
}

TEST(every_grey_may_have_its_own_cost)
{
    uint32_t pixels[255];
    for (uint32_t i = 0; i < LENGTH(pixels); i++)
        pixels[i] = (255 - i) * 0x01010100 | 0xff;
    Outcome outcome;
    read_pixels(&outcome, pixels, 255, 255, NULL, (ReadOptions){.cell = 1, .grey_cost = 255});
    for (int x = 0; x < 255; x++)
        ck_assert_double_eq(map_cost(&outcome.map, map_tile(&outcome.map, (Point){x, 0})), 1 + x);
    outcome_free(&outcome);
}

TEST(unknown_colours_are_listed)
{
    expect_sketch("..o/oo.", 1, NULL, NULL,
                  "map: no meaning for the colour #ff7f27 (3 pixels, first at 2,0); "
                  "try --tile '#ff7f27=wall'");
    expect_sketch("G", 1, "red=wall", "G", "write a colour as #rrggbb");

    uint32_t pixels[200];
    for (uint32_t i = 0; i < LENGTH(pixels); i++)
        pixels[i] = 0xff7000ff + (i % 20 << 16) + (i / 20 << 8);
    Outcome outcome;
    read_pixels(&outcome, pixels, 20, LENGTH(pixels), NULL, DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, NULL, "=?' --tolerance");
}

TEST(touching_marker_pixels_are_one_marker)
{
    expect_sketch("sSs.G/SSS../sSs.G", 1, NULL, ". . . . G / . S . . . / . . . . G", NULL);
    expect_sketch("S../.S./..S", 1, NULL, ". . . / . S . / . . .", NULL);
    expect_sketch("ooo", 1, "#ff7f27=goal", ". G .", NULL);
}

TEST(a_segment_takes_the_strongest_of_its_pixels)
{
    expect_sketch("D#DK~K~../.........", 2, NULL, "# D K:plain 5 .", NULL);
    expect_sketch("oDoK/....", 2, "#ff7f27=oneway E", "D >E", NULL);
    expect_sketch("DL", 2, NULL, "L:plain", NULL);
    expect_sketch("S.S~G", 2, NULL, "S S*5 G", NULL);
}

TEST(a_marker_leaves_a_blocked_segment)
{
    expect_sketch("..#.S#../........", 2, NULL, ". # # S",
                  "the start is in the blocked segment 2,0, so it moves to 3,0");
    expect_sketch("#.../..../#G../..../..../....", 2, NULL, "# . / # G / . .", "moves to 1,1");
    expect_sketch("#G", 2, NULL, NULL, "no room for it; use a smaller --cell");
}

static const struct {
    Point size;
    bool noisy;
    const char *legend;
    const char *said;
} PATCHES[] = {
    {{8, 8}},
    {{64, 1}},
    {{65, 1}, .said = "#0000ff (65 pixels, first at 0,0)"},
    {{2, 51}, .said = "--tile '#0000ff=wall'"},
    {{2, 50}},
    {{25, 20}},
    {{26, 20}, .said = "terrain or a wall"},
    {{26, 20}, .legend = "#0000ff=door"},
    {{26, 20}, true, .said = "as walls, use --threshold"},
};

TEST_EACH(a_large_patch_is_not_a_door, LENGTH(PATCHES))
{
    enum { SIDE = 100 };
    static uint32_t pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool inside = i % SIDE < PATCHES[_i].size.x && i / SIDE < PATCHES[_i].size.y;
        uint32_t noise = PATCHES[_i].noisy ? (uint32_t)i % SIDE << 8 : 0;
        pixels[i] = inside ? pixel_of('D') - noise : pixel_of('.');
    }
    Outcome outcome;
    read_pixels(&outcome, pixels, SIDE, LENGTH(pixels), PATCHES[_i].legend, DEFAULT_READ_OPTIONS);
    const char *said = PATCHES[_i].said;
    ck_assert(outcome.read == !said);
    ck_assert(!said || strstr(buffer_string(&outcome.said), said));
    outcome_free(&outcome);
}

TEST(the_backdrop_is_the_picture_over_white)
{
    const uint32_t pixels[] = {0x102030ff, 0x00000000, 0x00000080};
    ReadOptions options = DEFAULT_READ_OPTIONS;
    options.keep_look = true;
    options.cell = 2;
    Outcome outcome;
    read_pixels(&outcome, pixels, 3, 3, NULL, options);
    const Backdrop *backdrop = &outcome.source.backdrop;
    ck_assert(backdrop->width == 3 && backdrop->height == 1 && backdrop->cell == 2);
    ck_assert_mem_eq(backdrop->rgb, "\x10\x20\x30\xff\xff\xff\x7f\x7f\x7f", 9);
    outcome_free(&outcome);
}
