// A count of the symbols or colours of a map, with where each stands and what it means.
//
// Reading is quick because it counts nothing. A census is taken in a second pass, and only for an
// error, a doubt or an inspection.
#pragma once

#include "read/legend/symbol_table.h"

// Where a symbol got its meaning.
typedef enum { BY_NOTHING, BY_DEFAULT, BY_GUESS, BY_NAME, BY_OTHER } MeantBy;

typedef struct {
    char text[MAX_SYMBOL_BYTES + 1]; // as a legend writes it: "space", "#rrggbb"
    bool nameable;                   // a legend can write it at all
    bool named;                      // some entry writes just this
    uint32_t colour;
    size_t count;
    size_t on_border;
    size_t line; // where it was first seen: a pixel's y and x, for a colour
    size_t column;
    MeantBy source;
    Meaning meaning;
    bool garbled;      // it is to be corrected, not given a meaning
    bool by_preset;    // `meaning` is that of the preset that is guessed
    const char *guess; // a better meaning, or NULL
} CensusItem;

// A zeroed Census is an empty one.
typedef struct {
    Interner keys;
    ARRAY(CensusItem) items;
    size_t unknown_items;
    size_t total;
    size_t border;
    bool overflowed; // there were too many different ones to keep them all
    bool of_colours;
    bool of_table;
    bool has_thin_walls;

    // Guesses that are not about one item.
    const char *preset;
    const char *other;
    int tolerance;
} Census;

// `spec` is NULL for what has no meaning.
bool census_add(Census *census, Span symbol, const TileSpec *spec, bool on_border, Place place);

// `count` pixels from `first` on, of which `on_border` are on the border. The colour is 0xrrggbb,
// or CENSUS_TRANSPARENT.
enum { CENSUS_TRANSPARENT = 1 << 24 };
bool census_add_colour(Census *census, uint32_t colour, const TileSpec *spec, size_t count,
                       size_t on_border, Point first);

void census_free(Census *census);

// Takes an item's meaning away.
void census_doubt(Census *census, CensusItem *item);

// Puts the commonest first. Nothing may be added afterwards.
void census_sort(Census *census);

// By its text, or NULL.
CensusItem *census_find(const Census *census, const char *text);

// Lists the items that have no meaning with their counts and places, as many as suit a message.
void census_describe_unknown(const Census *census, Buffer *out);

static inline bool census_is_wall(const CensusItem *item)
{
    return (item->source != BY_NOTHING || item->by_preset) && item->meaning.kind.feature == WALL;
}

static inline bool census_is_floor(const CensusItem *item)
{
    return (item->source != BY_NOTHING || item->by_preset) && item->meaning.kind.feature == FLOOR &&
           item->meaning.kind.cost == 1 && !item->meaning.marker;
}
