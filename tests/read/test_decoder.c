// Every way of storing pixels, and damaged files.
#include "examples.h"
#include "pngs.h"

#include <stdio.h>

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

// Two pixels of one bit, black and white. The clear grey is given as 255 rather than 1.
TEST(spare_high_bits_of_the_clear_grey_are_ignored)
{
    static const char FILE_BYTES[] =
        "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00"
        "\x00\x01\x01\x00\x00\x00\x00\xdc\x59\x42\x27\x00\x00\x00\x02\x74\x52\x4e\x53\x00\xff\x5b"
        "\x91\x22\xb5\x00\x00\x00\x0a\x49\x44\x41\x54\x78\x9c\x63\x70\x00\x00\x00\x42\x00\x41\x29"
        "\x37\xf4\xef\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";
    Outcome outcome;
    outcome_read(&outcome, (Span){FILE_BYTES, sizeof FILE_BYTES - 1}, "transparent=2",
                 DEFAULT_READ_OPTIONS);
    expect_outcome(&outcome, "# 2", NULL);
}
