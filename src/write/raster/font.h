// Text made of pen strokes, so that a picture is the same on every machine and needs no font file.
//
// Text is UTF-8. A character that the font lacks is spelt out as \u4e2d, never dropped.
#pragma once

#include "base/span.h"
#include "write/raster/canvas.h"

typedef struct {
    double height; // of a capital, in pixels
    Colour colour;
    bool bold;
} Font;

double font_width(Font font, Span text);

// `start` is the left end, halfway up the capitals.
void font_draw(Canvas *canvas, Font font, Span text, Vector start);
void font_draw_centred(Canvas *canvas, Font font, const char *text, Vector centre);

// Takes what fits in `width` off `rest`, breaking at a space where it can. It always takes
// something.
Span font_take_line(Font font, Span *rest, double width);
