// One map being read: what every format's reader shares, and how they all paint tiles.
#pragma once

#include "map/source.h"
#include "read/draft/census.h"
#include "read/draft/map_file.h"

// For each byte, the kind of a tile that needs nothing more than its kind, or else NO_SHORTCUT.
typedef struct {
    uint16_t kinds[256];
} Shortcuts;
enum { NO_SHORTCUT = 0x100 };

// What a reader of text notices in passing, for the review.
typedef struct {
    bool is_table;
    bool has_blank_floor; // its empty cells
    bool may_be_walled;   // by a door or a number that no legend names
    bool column_names;    // a line was skipped that names each column
} Clues;

// Why a reader of text stopped, leaving it to the review to say what to do.
typedef enum {
    TROUBLE_NONE,
    TROUBLE_UNKNOWN_SYMBOL,
    TROUBLE_NOT_THIN_WALLS, // the error says why
} Trouble;

typedef struct {
    Map *map;
    MapSource *source;
    const MapFile *file;
    const ReadOptions *options;
    Notes *notes;
    Error *error;
    const char *forced; // the format that the options name, or NULL
    Legend built_ins;
    Legend header;
    Inspection *inspection; // NULL unless the file is being inspected
    Exits *exits;
    bool keeps_symbols; // in the exits, since a portal may land on one
    SymbolTable symbols;
    Shortcuts shortcuts;
    Moves *sides;          // by Tile, its thin walls and, as diagonals, its posts; or NULL
    const Legend *guesses; // may be NULL
    Census *census;        // if given, every symbol is counted, and unknown ones are floor
    Clues clues;
    bool has_joined_lines; // some quoted cell spans lines
    Trouble trouble;
    const char *remark; // goes into a message about unknown symbols; may be NULL
} Reading;

// Forgets the map and all that was learned in painting it.
void reading_reset(Reading *reading);

// Fills `symbols` from the format's own legend and all the others.
bool reading_learn_meanings(Reading *reading, const char *built_ins);

static inline Place place_in(const Reading *reading, size_t line, size_t column)
{
    return (Place){reading->file->name, line, column};
}

// The symbol's own meaning, or that of `other`, or NULL.
static inline TileSpec *reading_find(const Reading *reading, Span symbol)
{
    TileSpec *spec = symbol_table_find(&reading->symbols, symbol);
    return spec ? spec : reading->symbols.other;
}

// Makes the grid, and the layout for its places in the file. A `pitch` of 0 is one that varies.
bool reading_begin_text(Reading *reading, size_t width, size_t height, size_t pitch);

// Gives the spec its kind's number.
bool reading_intern(Reading *reading, TileSpec *spec);

// The tile's kind and cost, without its marker.
bool reading_paint_terrain(Reading *reading, TileSpec *spec, Point point);
bool reading_mark(Reading *reading, Marker marker, Point point);

// Sorts them into reading order, and drops repeats. Readers give markers in any order.
void points_make_set(Points *points);

bool reading_paint(Reading *reading, TileSpec *spec, Point point);

// Gives these sides of a tile thin walls. They become the map's edges once all is painted, so that
// no edge that a reader draws later opens them.
bool reading_block_sides(Reading *reading, Tile tile, Moves sides);
bool reading_build_sides(Reading *reading);

// For a symbol that has no meaning. Only a census goes on past one.
bool reading_meet_unknown(Reading *reading);

// For a symbol whose spec has been looked up; NULL means that it has no meaning.
bool reading_paint_found(Reading *reading, Span symbol, TileSpec *spec, Point point, Place place);
bool reading_paint_symbol(Reading *reading, Span symbol, Point point, Place place);

// For a spec that has just painted a tile.
static inline uint16_t shortcut_of(const TileSpec *spec)
{
    return spec->interned && spec->marker == NO_MARKER && !spec->sides &&
                   spec->number != KIND_OWN_COST && spec->number < BYTE_KINDS
               ? (uint16_t)spec->number
               : NO_SHORTCUT;
}

// A census has to see every symbol.
static inline uint16_t reading_shortcut(const Reading *reading, const TileSpec *spec)
{
    return reading->census ? NO_SHORTCUT : shortcut_of(spec);
}

// Looks each byte up, and returns whether all had a shortcut.
bool shortcuts_apply(const Shortcuts *shortcuts, const uint8_t *bytes, size_t count,
                     uint8_t *tiles);

// Fails with this message, and frees it.
bool reading_fail(Reading *reading, Place place, Buffer *message);

// Fails because the file holds `what`, and no map.
bool reading_fail_as_no_grid(Reading *reading, const char *what);

// Notes that a line of the file is not part of the map.
void reading_note_skipped(Reading *reading, Span text, size_t line, const char *what);

// Notes the entries meant for this map that are several characters long, and so can never match.
void reading_note_unusable(Reading *reading, const char *advice);
