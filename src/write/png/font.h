// Digits and capitals made of pen strokes, so that pictures need no font.
#pragma once

#include "write/png/canvas.h"

double font_width(const char *text, double height);

// Small letters come out as capitals, and signs other than - and . as spaces.
void font_draw(Canvas *canvas, const char *text, Vector centre, double height, Colour colour);
