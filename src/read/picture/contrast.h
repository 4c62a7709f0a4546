// Tells a picture's ink from its paper, by what a few rows and columns of it cross.
//
// A line across the picture meets dark strokes and light gaps in turn. Each counts once, at its
// darkest or its lightest, however wide it is. So the shades at the edge of a wall do not count at
// all, and the thinnest wall counts in full.
#pragma once

#include "read/picture/colours.h"

// Evenly spaced rows, or columns. Each is kept with the line on either side, as three in a row.
typedef struct {
    size_t length;
    size_t pitch;
    size_t count;
    Pixel *pixels;
} SampledLines;

typedef struct {
    SampledLines rows;
    SampledLines columns;
} Sample;

// Free it even after a failure.
bool sample_init(Sample *sample, size_t width, size_t height);
void sample_add(Sample *sample, const Decoder *decoder, const Scanline *line);
void sample_free(Sample *sample);

typedef struct {
    int threshold;      // that makes a wall of every stroke; 0 if there are none
    bool is_usual;      // the usual threshold does that too, but for a few pale marks
    bool has_two_inks;  // there are dark strokes, and others that are much paler
    bool is_cut_out;    // there are no strokes, but many edges between light and transparent
    bool has_thin_gaps; // the light parts are lines, and not areas
    int dark;           // the usual lightness on each side of the threshold
    int light;
    double dark_share;  // of the area
    double dark_border; // the same for the edge of the picture
} Contrast;

// Of the greys and of what a legend names, and if asked of the colours that have no meaning.
Contrast contrast_measure(const Sample *sample, Colours *colours, bool with_colours);
