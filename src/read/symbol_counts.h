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
} SymbolCount;

typedef struct {
    Interner keys;
    ARRAY(SymbolCount) seen;
    size_t total;
    bool overflowed; // there were too many different ones to keep them all
} SymbolCounts;

bool tally_symbol(SymbolCounts *tally, Span symbol, Place place);
bool tally_colour(SymbolCounts *tally, uint32_t colour, size_t x, size_t y);
void tally_free(SymbolCounts *tally);

bool tally_has(const SymbolCounts *tally, const char *symbol);

// Puts the commonest first. Nothing may be added afterwards.
void tally_sort(SymbolCounts *tally);

// Lists them with their counts and first places, as many as suit a message.
void tally_describe(const SymbolCounts *tally, Buffer *out);

// Whether one --tile option of a sensible length can name them all.
bool tally_is_nameable(const SymbolCounts *tally);

// The option that gives the first `count` of them, but for `except` (or NULL), a meaning; quoted
// for a shell.
void tally_suggest(const SymbolCounts *tally, size_t count, const SymbolCount *except,
                   const char *meaning, Buffer *out);
