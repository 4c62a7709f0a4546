// Counts the symbols or colours that a message will have to list, and words the list.
#pragma once

#include "base/error.h"
#include "base/interner.h"

typedef struct {
    Span symbol; // empty for a colour
    uint32_t colour;
    size_t count;
    size_t line; // where it was first seen: a pixel's y and x, for a colour
    size_t column;
} Sighting;

typedef struct {
    Interner keys;
    ARRAY(Sighting) seen;
    size_t total;
    bool overflowed; // there were too many different ones to keep them all
} Tally;

bool tally_symbol(Tally *tally, Span symbol, Place place);
bool tally_colour(Tally *tally, uint32_t colour, size_t x, size_t y);
void tally_free(Tally *tally);

bool tally_has(const Tally *tally, const char *symbol);

// Puts the commonest first. Nothing may be added afterwards.
void tally_sort(Tally *tally);

// Lists them with their counts and first places, as many as suit a message.
void tally_describe(const Tally *tally, Buffer *out);

// Whether one --tile option of a sensible length can name them all.
bool tally_is_nameable(const Tally *tally);

// The option that gives the first `count` of them, but for `except` (or NULL), a meaning; quoted
// for a shell.
void tally_suggest(const Tally *tally, size_t count, const Sighting *except, const char *meaning,
                   Buffer *out);
