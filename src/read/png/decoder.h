// A PNG's stored pixel values, a row at a time, through libpng. Nothing is gamma-corrected.
#pragma once

#include "base/error.h"

#include <png.h>

// 0xrrggbbaa.
typedef uint32_t Pixel;

// The pixels at x, x + step and so on: an interlaced picture gives each row in several parts.
typedef struct {
    size_t x;
    size_t y;
    size_t step;
    size_t count;
    const uint8_t *samples; // an index a pixel if the decoder has a palette, else RGBA
} Scanline;

typedef struct {
    size_t width;
    size_t height;
    size_t palette_size; // 0 for none; greys of up to 8 bits get one too
    Pixel palette[256];

    png_structp png;
    png_infop info;
    Span unread;
    Error *error;
    bool out_of_memory;
    bool interlaced;
    unsigned pass;
    size_t row_in_pass;
    unsigned index_bits;
    uint8_t *stored;
    uint8_t *unpacked;
    uint8_t indices_of[256][8]; // for each byte of packed indices
} Decoder;

// Reads the header, and checks it against the limits and the size of the file. The decoder must
// stay where it is, and be closed whether this fails or not.
bool decoder_open(Decoder *decoder, Span bytes, Error *error);
void decoder_close(Decoder *decoder);

// After the last scanline it checks the end of the file, and gives one with a count of 0.
bool decoder_next(Decoder *decoder, Scanline *line);

static inline Pixel scanline_pixel(const Decoder *decoder, const Scanline *line, size_t i)
{
    if (decoder->palette_size)
        return decoder->palette[line->samples[i]];
    const uint8_t *rgba = line->samples + 4 * i;
    return (Pixel)rgba[0] << 24 | (Pixel)rgba[1] << 16 | (Pixel)rgba[2] << 8 | rgba[3];
}
