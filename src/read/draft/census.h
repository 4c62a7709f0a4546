// A count of the symbols of a text map, with where each stands and what it means.
//
// Reading is quick because it counts nothing. A census is taken in a second pass, and only for the
// review of a doubtful map or for an inspection.
#pragma once

#include "read/legend/symbol_table.h"

// Where a symbol got its meaning.
typedef enum { BY_NOTHING, BY_DEFAULT, BY_GUESS, BY_NAME, BY_OTHER } MeantBy;

// Stands for a symbol in the census's grid. 0 is no tile, and late symbols share the last.
typedef uint8_t SymbolId;
enum { SHARED_ID = UINT8_MAX, SYMBOL_IDS };

typedef struct {
    char text[MAX_SYMBOL_BYTES + 1]; // as a legend writes it: "space"
    bool nameable;                   // a legend can write it at all
    double number;                   // its value, or NAN
    SymbolId id;
    size_t count;
    size_t in_outer_wall; // of a thin-wall maze
    size_t line;          // where it was first seen
    size_t column;
    Tile tile; // 0 if it stands only on edges
    MeantBy source;
    Meaning meaning;

    // From the review.
    size_t on_outline;
    size_t outside;    // spaces beyond the outline
    bool holds_end;    // a start or a goal was given on it, or marked in the midst of it
    bool by_preset;    // the preset that is guessed gives it a meaning
    const char *guess; // its likely meaning, or NULL
} CensusItem;

// A zeroed Census is an empty one.
typedef struct {
    Interner keys;
    ARRAY(CensusItem) items;
    SymbolId *grid; // by Tile
    size_t unknown_items;
    size_t total;
    size_t outline;     // its length
    bool overflowed;    // there were too many unknown ones to keep them all
    const char *preset; // that is guessed, or NULL
} Census;

// `spec` is NULL for what has no meaning.
bool census_add_tile(Census *census, Span symbol, const TileSpec *spec, Place place, Tile tile);
bool census_add_edge(Census *census, Span symbol, const TileSpec *spec, Place place, bool outer);
void census_free(Census *census);

// Follows the outermost symbols of each row and column, spaces aside. An item's `on_outline` counts
// those that are part of a line, and so enclose something.
void census_trace_outline(Census *census, const Map *map);

// Takes an item's meaning away, and gives it this guess, which may be NULL.
void census_doubt(Census *census, CensusItem *item, const char *guess);

// Puts the commonest first. Nothing may be added afterwards.
void census_sort(Census *census);

// By its text, or by a tile that it stands on; or NULL.
CensusItem *census_find(const Census *census, const char *text);
CensusItem *census_at(const Census *census, Tile tile);

// Whether it is a number that stands for its own cost.
static inline bool census_is_cost(const CensusItem *item)
{
    return item->source == BY_DEFAULT && item->number > 0;
}

static inline bool census_guesses(const CensusItem *item, const char *meaning)
{
    return item && item->guess && strcmp(item->guess, meaning) == 0;
}
