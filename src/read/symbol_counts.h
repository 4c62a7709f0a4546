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

bool symbol_counts_add(SymbolCounts *counts, Span symbol, Place place);
bool symbol_counts_add_colour(SymbolCounts *counts, uint32_t colour, size_t x, size_t y);
void symbol_counts_free(SymbolCounts *counts);

bool symbol_counts_has(const SymbolCounts *counts, const char *symbol);

// Puts the commonest first. Nothing may be added afterwards.
void symbol_counts_sort(SymbolCounts *counts);

// Lists them with their counts and first places, as many as suit a message.
void symbol_counts_describe(const SymbolCounts *counts, Buffer *out);

// Whether one --tile option of a sensible length can name them all.
bool symbol_counts_nameable(const SymbolCounts *counts);

// The option that gives the first `count` of them, but for `except` (or NULL), a meaning; quoted
// for a shell.
void symbol_counts_suggest(const SymbolCounts *counts, size_t count, const SymbolCount *except,
                           const char *meaning, Buffer *out);
