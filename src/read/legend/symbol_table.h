// The built-in meanings and all of a map's legends, merged for looking symbols up.
#pragma once

#include "base/interner.h"
#include "read/legend/legend.h"

// A meaning that tiles are painted with. The map learns its kind only when the first one is.
typedef struct {
    Kind kind;
    const char *name;
    const LegendEntry *entry; // NULL for a hue, a grey or a number in a table
    Marker marker;
    KindNumber number; // of the kind, once interned
    bool interned;
    Moves sides; // that have a thin wall
} TileSpec;

// The format's own meanings, guesses, the folder's legend, the header, and the caller's legend.
enum { LEGEND_SOURCES = 5 };

typedef struct {
    ARRAY(TileSpec) specs;
    TileSpec *ascii[128];
    Interner keys; // longer symbols, numbers by value, and colours
    ARRAY(TileSpec *) keyed;
    TileSpec *other;
    TileSpec *transparent;
    bool names_numbers;
    bool numbers_are_codes; // a legend makes one of them floor, so none is its own cost
} SymbolTable;

// Later legends win, and any may be NULL. They must outlive the table. Where they name a start or a
// goal, the built-in symbols for it are dropped, and so are the digits if numbers are codes.
bool symbol_table_init(SymbolTable *symbols, const Legend *const legends[LEGEND_SOURCES]);
void symbol_table_free(SymbolTable *symbols);

// Each gives NULL for what has no meaning of its own, leaving `other` to the caller.
TileSpec *symbol_table_find(const SymbolTable *symbols, Span symbol);
TileSpec *symbol_table_find_number(const SymbolTable *symbols, double number);
TileSpec *symbol_table_find_colour(const SymbolTable *symbols, uint32_t colour);

// The greatest difference on any channel.
static inline int colour_distance(uint32_t a, uint32_t b)
{
    int red = abs((int)(a >> 16 & 0xff) - (int)(b >> 16 & 0xff));
    int green = abs((int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff));
    int blue = abs((int)(a & 0xff) - (int)(b & 0xff));
    return MAX(red, MAX(green, blue));
}

static inline TileSpec floor_spec(double cost)
{
    return (TileSpec){.kind = {.feature = FLOOR, .cost = cost}};
}
