// The shapes of the font: Latin, Greek and Cyrillic letters, accents and punctuation, as pen
// strokes.
//
// Each pair of characters is an x and a y in base 36. Capitals reach from y 0 down to the baseline
// at 12, and small letters from 4. A pair after ~ is a curve's control point, and a space lifts the
// pen. An accent is drawn for a small letter whose middle is at x 3.
#pragma once

#include <stdint.h>

enum { STROKES_BASELINE = 12, STROKES_SMALL_TOP = 4, STROKES_ACCENT_MIDDLE = 3 };

// NULL if the font lacks this code point.
const char *strokes_of(uint32_t code);
