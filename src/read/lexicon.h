// The built-in meanings and all of a map's legends, merged for looking symbols up.
#pragma once

#include "base/interner.h"
#include "read/legend.h"

// A meaning that tiles are painted with. The map learns its kind only when the first one is.
typedef struct {
    Kind kind;
    Marker marker;
    const char *key_name;
    const LegendEntry *entry; // NULL if it is built in
    bool interned;
    uint8_t number; // of the kind, once interned
} Brush;

typedef enum { TEXT_SYMBOLS, MOVINGAI_SYMBOLS, NO_SYMBOLS } BuiltIns;

enum { LEGEND_SOURCES = 3 };

typedef struct {
    ARRAY(Brush) brushes;
    Brush *ascii[128];
    Interner keys; // longer symbols, numbers by value, and colours
    ARRAY(Brush *) keyed;
    Brush *other;
    Brush *transparent;
    bool names_numbers;
} Lexicon;

// Later legends win, and any may be NULL. They must outlive the lexicon.
bool lexicon_init(Lexicon *lexicon, BuiltIns built_ins,
                  const Legend *const legends[LEGEND_SOURCES]);
void lexicon_free(Lexicon *lexicon);

// Each gives NULL for what has no meaning of its own, leaving `other` to the caller.
Brush *lexicon_find(const Lexicon *lexicon, Span symbol);
Brush *lexicon_find_number(const Lexicon *lexicon, double number);
Brush *lexicon_find_colour(const Lexicon *lexicon, uint32_t colour, int tolerance);

// The greatest difference on any channel.
int colour_distance(uint32_t a, uint32_t b);

// The key under which text is interned.
Pair symbol_key(Span symbol);

static inline Brush floor_brush(double cost)
{
    return (Brush){.kind = {.feature = FLOOR, .cost = cost}};
}
