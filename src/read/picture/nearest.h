// Finds the legend's nearest colour, within a tolerance, in a time that hardly grows with the
// legend.
//
// The colour cube is cut into boxes, and those into smaller ones. When a colour first falls in a
// box, the box gets a list of the few named colours that can be the nearest anywhere in it.
#pragma once

#include "read/legend/symbol_table.h"

typedef struct {
    uint32_t colour;
    uint32_t spec; // its number in the symbol table
} NamedColour;

typedef struct {
    uint32_t first; // in `listed`, plus one; 0 until the list is made
    uint32_t count;
} ColourList;

typedef struct {
    const SymbolTable *symbols;
    int tolerance;
    ARRAY(NamedColour) listed; // all of them, and then each box's
    ColourList all;
    ColourList *boxes;
} NearestColours;

// Free it even after a failure.
bool nearest_init(NearestColours *nearest, const SymbolTable *symbols, int tolerance);
void nearest_free(NearestColours *nearest);

// The later entry wins among equals. NULL if none is within the tolerance.
TileSpec *nearest_find(NearestColours *nearest, uint32_t colour);
