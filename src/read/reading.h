// One map being read: what every format's reader shares, and how they all paint tiles.
#pragma once

#include "read/legend/symbol_table.h"
#include "read/read.h"
#include "read/symbol_counts.h"

// For each byte, the kind of a tile that needs nothing more than its kind, or else NO_SHORTCUT.
typedef struct {
    uint16_t kinds[256];
} Shortcuts;
enum { NO_SHORTCUT = 0x100 };

typedef struct {
    Map *map;
    MapSource *source;
    const char *name;
    const ReadOptions *options;
    Notes *notes;
    Error *error;
    SymbolTable symbols;
    Shortcuts shortcuts;
    SymbolCounts unknown; // a reader goes on past these, so that one error can list them all
} Reading;

// Forgets the map and all that was learned in painting it.
void reading_reset(Reading *reading);

static inline Place place_in(const Reading *reading, size_t line, size_t column)
{
    return (Place){reading->name, line, column};
}

// The symbol's own meaning, or that of `other`, or NULL.
static inline TileSpec *find_brush(const Reading *reading, Span symbol)
{
    TileSpec *spec = symbol_table_find(&reading->symbols, symbol);
    return spec ? spec : reading->symbols.other;
}

// Gives the brush its kind's number.
bool intern_brush(Reading *reading, TileSpec *spec);

// The tile's kind and cost, without its marker.
bool paint_terrain(Reading *reading, TileSpec *spec, Point point);
bool add_marker(Reading *reading, Marker marker, Point point);
bool paint_tile(Reading *reading, TileSpec *spec, Point point);

// Tallies the symbol instead, if it has no meaning.
bool paint_symbol(Reading *reading, Span symbol, Point point, Place place);

// For a brush that has just painted a tile.
static inline uint16_t brush_shortcut(const TileSpec *spec)
{
    return spec->marker == NO_MARKER && spec->number != KIND_OWN_COST ? spec->number : NO_SHORTCUT;
}

// Looks each byte up, and returns whether all had a shortcut.
bool shortcuts_apply(const Shortcuts *shortcuts, const uint8_t *bytes, size_t count,
                     uint8_t *tiles);

// Fails if any symbols had no meaning. `advice`, which may be "", ends the message.
bool refuse_unknown_symbols(Reading *reading, const char *advice);

// Notes the entries meant for this map that are several characters long, and so can never match.
void note_unusable_symbols(Reading *reading, const char *advice);
