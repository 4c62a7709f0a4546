// Finds the regular lattice of posts that a thin-wall maze is drawn on.
#pragma once

#include "read/reading.h"
#include "read/text/rows.h"

typedef enum {
    GLYPH_BLANK,
    GLYPH_SYMBOL, // anything that walls are not drawn with
    GLYPH_ACROSS, // - and the like
    GLYPH_DOWN,   // | and the like
    GLYPH_POST,
} Glyph;

typedef struct {
    char post;   // '+' or 'o', or 0 for box-drawing characters alone
    size_t left; // the frame's columns, from 0
    size_t right;
    size_t pitch_x;
    size_t pitch_y;
    bool guessed_rows; // no wall shows where some rows end

    // Where and why there is no lattice.
    const char *fault;
    size_t fault_line;
    size_t fault_column;
} Lattice;

// The first '+' or 'o' of the top row, unless a box-drawing character comes before it.
char lattice_post(Span top_row);
Glyph lattice_glyph(Span character, char post);

// The rows are trimmed, and there is at least one. Fails only when memory is out: a drawing that
// is no lattice gets a `fault`.
bool lattice_find(Lattice *lattice, Rows rows);

size_t lattice_gcd(size_t a, size_t b);
