// Every way of storing pixels, and damaged files.
#include "examples.h"
#include "pngs.h"

#include <glob.h>
#include <stdio.h>

// Makes one colour wall and the transparent pixels cost 2, and compares every tile.
static void expect_colour_picks_pixels(const StoredPng *stored, Span file, uint32_t colour,
                                       const char *name)
{
    char legend[64];
    (void)snprintf(legend, sizeof legend, "#%06x=wall\nother=floor\ntransparent=2", colour);
    Outcome outcome;
    outcome_read(&outcome, file, legend, DEFAULT_READ_OPTIONS);
    const Map *map = &outcome.map;
    REQUIRE(outcome.read && outcome.said.count == 0, "%s: %s", name, buffer_string(&outcome.said));
    REQUIRE(map->width == (int)stored->width && map->height == (int)stored->height, "%s: size",
            name);
    for (int i = 0; i < map->width * map->height; i++) {
        uint32_t pixel = stored_pixel(stored, (size_t)i);
        Tile tile = map_tile(map, (Point){i % map->width, i / map->width});
        double expected = (pixel & 0xff) < 128 ? 2 : pixel >> 8 == colour ? 0 : 1;
        REQUIRE((map_is_wall(map, tile) ? 0 : map_cost(map, tile)) == expected,
                "%s: pixel %d is %08x, and #%06x is wall", name, i, pixel, colour);
    }
    outcome_free(&outcome);
}

static void expect_colours_pick_pixels(const StoredPng *stored, Span file, uint64_t *seed,
                                       const char *name)
{
    for (int round = 0; round < 8; round++) {
        uint32_t pixel = stored_pixel(stored, random_below(seed, stored->width * stored->height));
        expect_colour_picks_pixels(stored, file, pixel >> 8, name);
    }
}

TEST(pngsuite)
{
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/../shared/data/pngsuite/*.png",
                   getenv("DOORPATH_SOURCE"));
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        (void)fputs("skipped: ../shared/data/pngsuite is not there\n", stderr);
        return;
    }
    ck_assert_uint_eq(found.gl_pathc, 161);
    uint64_t seed = 1;
    Buffer file = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = strstr(found.gl_pathv[i], "../shared/data");
        StoredPng stored;
        ck_assert(load_from_source(path, &file));
        stored_read(&stored, buffer_span(&file));
        expect_colours_pick_pixels(&stored, buffer_span(&file), &seed, path);
        free(stored.samples);
    }
    buffer_free(&file);
    globfree(&found);
}

static const int FORMS[][2] = {
    {PNG_COLOR_TYPE_GRAY, 1},    {PNG_COLOR_TYPE_GRAY, 2},    {PNG_COLOR_TYPE_GRAY, 4},
    {PNG_COLOR_TYPE_GRAY, 8},    {PNG_COLOR_TYPE_GRAY, 16},   {PNG_COLOR_TYPE_PALETTE, 1},
    {PNG_COLOR_TYPE_PALETTE, 2}, {PNG_COLOR_TYPE_PALETTE, 4}, {PNG_COLOR_TYPE_PALETTE, 8},
    {PNG_COLOR_TYPE_RGB, 8},     {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_GA, 8},
    {PNG_COLOR_TYPE_GA, 16},     {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16},
};

// Samples take few values, so that colours repeat. At 16 bits some differ only in the low byte.
static void fill_at_random(StoredPng *stored, bool with_clear, uint64_t *seed)
{
    uint32_t levels = 1U << stored->depth;
    uint16_t values[3] = {(uint16_t)random_below(seed, levels),
                          (uint16_t)random_below(seed, levels)};
    values[2] = values[0] ^ 1;
    for (size_t i = 0; i < (size_t)stored->width * stored->height * stored_channels(stored); i++)
        stored->samples[i] = values[random_below(seed, 3)];
    if (stored->type != PNG_COLOR_TYPE_PALETTE) {
        stored->has_clear_colour = with_clear && !(stored->type & PNG_COLOR_MASK_ALPHA);
        stored->clear_colour = (png_color_16){0, values[0], values[0], values[1], values[0]};
        return;
    }
    stored->palette_size = (int)levels;
    stored->alpha_count = with_clear ? stored->palette_size / 2 : 0;
    for (uint32_t i = 0; i < levels; i++) {
        stored->palette[i] = (png_color){(png_byte)random_below(seed, 256), (png_byte)i, 90};
        stored->alphas[i] = (uint8_t)random_below(seed, 256);
    }
}

TEST_EACH(every_type_depth_and_interlacing, LENGTH(FORMS))
{
    enum { LONGEST_SIDE = 19 };
    uint16_t samples[LONGEST_SIDE * LONGEST_SIDE * 4] = {0};
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 40; round++) {
        StoredPng stored = {.type = FORMS[_i][0], FORMS[_i][1], round % 2, samples};
        stored.width = 1 + random_below(&seed, LONGEST_SIDE);
        stored.height = 1 + random_below(&seed, LONGEST_SIDE);
        fill_at_random(&stored, round % 4 >= 2, &seed);
        Buffer file = {0};
        stored_write(&stored, &file);
        expect_colours_pick_pixels(&stored, buffer_span(&file), &seed, "generated");
        buffer_free(&file);
    }
}

static void expect_refusal(Span file, const char *said)
{
    Outcome outcome;
    outcome_read(&outcome, file, NULL, DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, NULL, said);
}

static void write_two_pixels(Buffer *file, uint16_t second_index)
{
    uint16_t samples[] = {0, second_index};
    StoredPng stored = {2,     1,       PNG_COLOR_TYPE_PALETTE, 4,
                        false, samples, .palette_size = 2,      .alpha_count = 1};
    stored_write(&stored, file);
}

TEST(a_file_cut_anywhere_is_refused)
{
    Buffer file = {0};
    write_two_pixels(&file, 1);
    for (size_t size = 4; size < file.count; size++)
        expect_refusal((Span){file.items, size}, "map: the PNG is");
    buffer_free(&file);
}

TEST(damage_that_libpng_passes_over_is_refused)
{
    Buffer file = {0};
    write_two_pixels(&file, 2);
    expect_refusal(buffer_span(&file), "not in its palette");

    file.count = 0;
    write_two_pixels(&file, 1);
    char *chunk = memmem(file.items, file.count, "tRNS", 4);
    chunk[4] ^= 1;
    expect_refusal(buffer_span(&file), "tRNS: CRC error");
    buffer_free(&file);
}

// Each is a signature, an IHDR with its checksum, and the start of an IDAT.
#define CLAIM(sides, checksum) \
    ((Span){"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" sides "\x08\0\0\0\0" checksum "\0\0\0\x01IDAT\x78", 42})

TEST(a_header_that_claims_too_much_is_refused)
{
    expect_refusal(CLAIM("\0\0\x40\0\0\0\x40\0", "\x8c\xa3\x4f\x58"),
                   "too small to hold the 16384 by 16384");
    expect_refusal(CLAIM("\0\0\x40\x01\0\0\x40\0", "\x63\x61\x24\x66"),
                   "pixels is past the limit of 268435456");
    expect_refusal(CLAIM("\x7f\0\0\0\0\0\0\x01", "\x48\x38\x59\xda"),
                   "pixels is past the limit of 1048576");
}
