// A picture's stored pixel values, a row at a time, whatever its format. Nothing is
// gamma-corrected.
#pragma once

#include "base/error.h"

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

typedef struct Decoder {
    Span unread;
    Error *error;

    size_t width;
    size_t height;
    bool is_lossy;
    size_t palette_size; // 0 for none; greys of up to 8 bits get one too
    Pixel palette[256];

    // After the last scanline it checks the end of the file, and gives one with a count of 0.
    bool (*next)(struct Decoder *decoder, Scanline *line);
    void (*close)(void *state); // to be called if there is a `state`, even after a failure
    void *state;
} Decoder;

// Each takes a decoder with only `unread` and `error` set, which must then stay where it is. It
// reads the header, and checks it against the limits.
bool png_open(Decoder *decoder);
bool jpeg_open(Decoder *decoder);
bool netpbm_open(Decoder *decoder);

// A palette of the greys from 0, which is black, to `white`.
static inline void decoder_use_greys(Decoder *decoder, unsigned white)
{
    for (unsigned i = 0; i <= white; i++)
        decoder->palette[i] = (i * 255 + white / 2) / white * 0x01010100 | 0xff;
    decoder->palette_size = white + 1;
}

static inline Pixel scanline_pixel(const Decoder *decoder, const Scanline *line, size_t i)
{
    if (decoder->palette_size)
        return decoder->palette[line->samples[i]];
    const uint8_t *rgba = line->samples + 4 * i;
    return (Pixel)rgba[0] << 24 | (Pixel)rgba[1] << 16 | (Pixel)rgba[2] << 8 | rgba[3];
}
