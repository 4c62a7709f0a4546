// Pictures that are encoded, and decoded again by libpng.
#pragma once

#include "fixture.h"
#include "write/png/picture.h"
#include "write/raster/colour.h"

#include <png.h>

typedef struct {
    int width;
    int height;
    int scale; // right only where there is no caption
    bool indexed;
    png_color *pixels;
} Image;

Image image_decode(const Buffer *bytes);

// With no caption.
Picture *image_start(const Fixture *fixture, int scale);

// Frees the picture. The file's bytes stay in the fixture's `out`.
Image image_encode(Picture *picture, Fixture *fixture);
Image image_of_route(Fixture *fixture, int scale);

// Frees the fixture too.
void image_free(Image *image, Fixture *fixture);

Colour image_pixel(const Image *image, int x, int y);

// At a place counted in tiles, where whole numbers are centres.
Colour image_colour_at(const Image *image, double x, double y);

// How many pixels have the colour.
int image_count(const Image *image, Box pixels, Colour colour);
int image_count_in_tile(const Image *image, int x, int y, Colour colour);

Colour colour_of_name(const Map *map, const char *name);
