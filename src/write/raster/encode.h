// From rows of colours to the bytes of a PNG file, with a palette where the colours fit one.
#pragma once

#include "base/buffer.h"
#include "write/raster/colour.h"

// An image that is made a row at a time, so that it never has to be whole in memory.
typedef struct {
    int width;
    int height;
    // Called for the rows in order, and then for all of them again. Top bytes are ignored.
    void (*make_row)(void *context, int y, Colour *row);
    void *context;
    const char *title; // UTF-8, kept in the file as text; all three may be NULL
    const char *description;
    const char *source; // the path of what it is a picture of
} RowImage;

// False if memory ran out.
bool encode_png(const RowImage *image, Buffer *out);

// Copies the `source` out of the start of such a file. False if it has none, or is another file.
bool encoded_source(Span start, char *source, size_t room);
