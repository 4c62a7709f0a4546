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
    const char *title; // UTF-8, kept in the file as text; both may be NULL
    const char *description;
} RowImage;

// False if memory ran out.
bool encode_png(const RowImage *image, Buffer *out);
