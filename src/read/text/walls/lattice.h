// Finds the regular lattice of posts that a thin-wall maze is drawn on.
#pragma once

#include "read/text/rows.h"

typedef enum {
    GLYPH_BLANK,
    GLYPH_SYMBOL, // anything that walls are not drawn with
    GLYPH_ACROSS, // - and the like
    GLYPH_DOWN,   // | and the like
    GLYPH_POST,
} Glyph;

// In a GlyphRow, a character that is not ASCII has GLYPH_BOXED added to its shape.
enum { GLYPH_BOXED = 8, GLYPH_SHAPE = GLYPH_BOXED - 1 };

// Sets of those, a bit each.
enum {
    ACROSS_GLYPHS = 0x101 << GLYPH_ACROSS,
    DOWN_GLYPHS = 0x101 << GLYPH_DOWN,
    POST_GLYPHS = 0x101 << GLYPH_POST,
};

// One line at a time, as a byte for each character.
typedef struct {
    uint8_t *glyphs; // with a blank before the first and after the last
    size_t count;
    size_t longest; // at least that of any line
    uint8_t *storage;
    bool ascii;
    uint8_t table[256]; // for ASCII, and then for the box-drawing characters
} GlyphRow;

void glyph_row_load(GlyphRow *row, Span text);

typedef struct {
    char post;   // '+' or 'o', or 0 for box-drawing characters alone
    size_t left; // the frame's columns, from 0
    size_t right;
    size_t pitch_x;
    size_t pitch_y;

    // Where and why there is no lattice.
    const char *fault;
    size_t fault_line;
    size_t fault_column;
} Lattice;

// The first '+' or 'o' of the top row, unless a box-drawing character comes before it.
char lattice_post(Span top_row);
bool lattice_starts_with_post(const Row *row);
Glyph lattice_glyph(Span character, char post);

// The rows are trimmed, and there is at least one. Fails only when memory is out: a drawing that
// is no lattice gets a `fault`. It sets `row` up for these rows; free its storage in any case.
bool lattice_find(Lattice *lattice, Rows rows, GlyphRow *row);

size_t lattice_gcd(size_t a, size_t b);
