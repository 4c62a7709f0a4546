// Writes and reads PNG samples exactly as they are stored, with none of the product's code.
#pragma once

#include "base/buffer.h"

#include <png.h>

// Samples have the picture's own depth, one to a uint16_t.
typedef struct {
    uint32_t width;
    uint32_t height;
    int type;
    int depth;
    bool interlaced;
    uint16_t *samples;
    png_color palette[256];
    int palette_size;
    uint8_t alphas[256];
    int alpha_count;
    bool has_clear_colour;
    png_color_16 clear_colour;
} StoredPng;

size_t stored_channels(const StoredPng *stored);

// The file also gets a gamma that readers are to ignore.
void stored_write(const StoredPng *stored, Buffer *file);
void stored_read(StoredPng *stored, Span file);

// 0xrrggbbaa, with each sample cut or stretched to 8 bits.
uint32_t stored_pixel(const StoredPng *stored, size_t index);

// A file of 8-bit RGBA.
void write_rgba(const uint32_t *pixels, uint32_t width, uint32_t height, Buffer *file);

// Reads the file with a few of its colours made wall in turn, and compares every tile.
void expect_colours_pick_pixels(const StoredPng *stored, Span file, uint64_t *seed,
                                const char *name);
