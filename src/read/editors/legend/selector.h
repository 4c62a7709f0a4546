// Selectors: the symbols of a legend, such as layer:Walls or prop:item:key, that pick out things.
#pragma once

#include "read/editors/model/arena.h"
#include "read/editors/model/thing.h"

typedef enum {
    SELECT_LAYER,
    SELECT_NAME,
    SELECT_PROPERTY,
    SELECT_TILE,
    SELECT_ID,
    SELECT_SHAPE,
} SelectorType;

typedef struct {
    SelectorType type;
    const char *text;  // all of it
    const char *word;  // the name; for a tile its tileset's, or NULL
    const char *value; // that a property must have, or NULL
    uint32_t first_id;
    uint32_t last_id;
} Selector;

// Whether a symbol is meant as a selector, be it well formed or not.
bool selector_is_meant(Span symbol);

// The symbol is one that is meant as a selector. Its text is copied into the arena.
bool selector_parse(Selector *selector, Span symbol, Arena *arena, Error *error);

bool selector_matches(const Selector *selector, const Thing *thing);
