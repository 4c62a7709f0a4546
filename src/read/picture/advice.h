// A count of a picture's colours, and what to offer for those that have no meaning.
//
// Reading is quick because it counts nothing. Colours are counted in a pass of their own, and only
// for an error or an inspection. No map is solved with a guess.
#pragma once

#include "read/picture/contrast.h"
#include "read/picture/patches.h"

typedef struct {
    Shade shade;
    size_t count;
    Point first;
    const char *guess; // a meaning, "?" if only the owner can know, or NULL
} CountedColour;

// A zeroed Advice is an empty one.
typedef struct {
    Interner pixels;
    ARRAY(CountedColour) colours; // a photograph's rarer ones may be missing
    size_t unknown;               // how many of them have no meaning
    int threshold;                // to offer, or 0
    int tolerance;
} Advice;

bool advice_count(Advice *advice, Colours *colours, const Decoder *decoder, const Scanline *line);

// Puts the commonest first, and fills in the guesses. There are `patches` for each built-in hue, or
// none if there is nothing to guess.
void advice_guess_colours(Advice *advice, Colours *colours, const Sample *sample,
                          const Patches *patches);

// Lists the colours that have no meaning, and offers the guesses as options.
void advice_write_colours(const Advice *advice, Buffer *out);

// The guesses as entries.
bool advice_make_colour_legend(const Advice *advice, Legend *legend, Error *error);

// An entry for each colour that is named, guessed at or common.
bool advice_list_colours(const Advice *advice, Inspection *inspection);

void advice_free(Advice *advice);
