#include "pngs.h"

#include "examples.h"

#include "support/test.h"

#include <stdio.h>

size_t stored_channels(const StoredPng *stored)
{
    bool rgb = stored->type == PNG_COLOR_TYPE_RGB || stored->type == PNG_COLOR_TYPE_RGBA;
    return (rgb ? 3U : 1U) + (stored->type & PNG_COLOR_MASK_ALPHA ? 1U : 0U);
}

static void append(png_structp png, png_bytep bytes, size_t size)
{
    buffer_add(png_get_io_ptr(png), bytes, size);
}

static void write_header(const StoredPng *stored, png_structp png, png_infop info)
{
    png_set_IHDR(png, info, stored->width, stored->height, stored->depth, stored->type,
                 stored->interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 1.0);
    png_set_check_for_invalid_index(png, 0);
    if (stored->palette_size)
        png_set_PLTE(png, info, stored->palette, stored->palette_size);
    if (stored->alpha_count)
        png_set_tRNS(png, info, stored->alphas, stored->alpha_count, NULL);
    if (stored->has_clear_colour)
        png_set_tRNS(png, info, NULL, 1, &stored->clear_colour);
    png_write_info(png, info);
}

void stored_write(const StoredPng *stored, Buffer *file)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append, NULL);
    write_header(stored, png, info);
    png_set_packing(png);

    size_t count = stored->width * stored_channels(stored);
    Buffer row = {0};
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (size_t y = 0; y < stored->height; y++) {
            row.count = 0;
            for (size_t i = y * count; i < (y + 1) * count; i++) {
                if (stored->depth == 16)
                    buffer_char(&row, (char)(stored->samples[i] >> 8));
                buffer_char(&row, (char)stored->samples[i]);
            }
            png_write_row(png, (png_bytep)row.items);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    buffer_free(&row);
}

static void read_colour_chunks(StoredPng *stored, png_structp png, png_infop info)
{
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p clear = NULL;
    if (png_get_PLTE(png, info, &palette, &stored->palette_size))
        memcpy(stored->palette, palette, (size_t)stored->palette_size * sizeof *palette);
    if (!png_get_tRNS(png, info, &alphas, &stored->alpha_count, &clear))
        return;
    stored->has_clear_colour = stored->type != PNG_COLOR_TYPE_PALETTE;
    if (stored->has_clear_colour)
        stored->clear_colour = *clear;
    else
        memcpy(stored->alphas, alphas, (size_t)stored->alpha_count);
}

void stored_read(StoredPng *stored, Span file)
{
    FILE *stream = fmemopen((void *)file.data, file.size, "r");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    *stored = (StoredPng){png_get_image_width(png, info), png_get_image_height(png, info),
                          png_get_color_type(png, info), png_get_bit_depth(png, info)};
    read_colour_chunks(stored, png, info);

    size_t count = stored->width * stored_channels(stored);
    size_t depth = (size_t)stored->depth;
    stored->samples = memory_zeroed(count * stored->height, sizeof *stored->samples);
    ck_assert_ptr_nonnull(stored->samples);
    png_bytepp rows = png_get_rows(png, info);
    for (size_t y = 0; y < stored->height; y++) {
        for (size_t bit = 0; bit < count * depth; bit++) {
            uint16_t *sample = &stored->samples[y * count + bit / depth];
            *sample = (uint16_t)(*sample << 1 | (rows[y][bit / 8] >> (7 - bit % 8) & 1));
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    (void)fclose(stream);
}

static uint32_t to_byte(const StoredPng *stored, uint32_t sample)
{
    return stored->depth == 16 ? sample >> 8 : sample * 255 / ((1U << stored->depth) - 1);
}

uint32_t stored_pixel(const StoredPng *stored, size_t index)
{
    size_t channels = stored_channels(stored);
    const uint16_t *sample = stored->samples + index * channels;
    if (stored->type == PNG_COLOR_TYPE_PALETTE) {
        png_color colour = stored->palette[*sample];
        return (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue) << 8 |
               (*sample < stored->alpha_count ? stored->alphas[*sample] : 0xff);
    }
    const png_color_16 *clear = &stored->clear_colour;
    bool rgb = channels >= 3;
    bool matches =
        rgb ? sample[0] == clear->red && sample[1] == clear->green && sample[2] == clear->blue
            : sample[0] == clear->gray;
    uint32_t pixel = 0;
    for (size_t i = 0; i < 3; i++)
        pixel = (pixel | to_byte(stored, sample[rgb ? i : 0])) << 8;
    if (channels % 2 == 0)
        return pixel | to_byte(stored, sample[channels - 1]);
    return pixel | (stored->has_clear_colour && matches ? 0 : 0xff);
}

void write_rgba(const uint32_t *pixels, uint32_t width, uint32_t height, Buffer *file)
{
    size_t count = 4 * (size_t)width * height;
    StoredPng stored = {width, height, PNG_COLOR_TYPE_RGBA, 8,
                        .samples = memory_alloc(count, sizeof(uint16_t))};
    ck_assert_ptr_nonnull(stored.samples);
    for (size_t i = 0; i < count; i++)
        stored.samples[i] = pixels[i / 4] >> (24 - 8 * (i % 4)) & 0xff;
    stored_write(&stored, file);
    free(stored.samples);
}

// Makes one colour wall and the transparent pixels cost 2, and compares every tile.
static void expect_colour_picks_pixels(const StoredPng *stored, Span file, uint32_t colour,
                                       const char *name)
{
    char legend[80];
    (void)snprintf(legend, sizeof legend, "#000000=floor\n#%06x=wall\nother=floor\ntransparent=2",
                   colour);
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

void expect_colours_pick_pixels(const StoredPng *stored, Span file, uint64_t *seed,
                                const char *name)
{
    for (int round = 0; round < 8; round++) {
        uint32_t pixel = stored_pixel(stored, random_below(seed, stored->width * stored->height));
        expect_colour_picks_pixels(stored, file, pixel >> 8, name);
    }
}
