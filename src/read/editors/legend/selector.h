// Selectors: the symbols of a legend, such as layer:Walls or name:door+prop:kind:iron, that pick
// out things.
//
// In a name or a value, `*` matches any text, and `{word}` captures text up to the next comma,
// colon, # or space. A backslash makes the next character plain.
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
    const char *word;  // the name; for a tile its tileset's, or NULL
    const char *value; // that a property must have, or NULL
    uint32_t first_id;
    uint32_t last_id;
} SelectorTerm;

// All of its terms must hold.
typedef struct {
    const char *text;
    const SelectorTerm *items;
    size_t count;
} Selector;

enum { MAX_CAPTURES = 8 };

typedef struct {
    Span word;
    Span text;
} Capture;

typedef struct {
    Capture items[MAX_CAPTURES];
    size_t count;
} Captures;

// Whether a symbol is meant as a selector, be it well formed or not.
bool selector_is_meant(Span symbol);

// The symbol is one that is meant as a selector. It is copied into the arena.
bool selector_parse(Selector *selector, Span symbol, Arena *arena, Error *error);

// The captures point into the selector and the thing.
bool selector_matches(const Selector *selector, const Thing *thing, Captures *captures);

// Appends text so that in a selector it matches only itself.
void selector_write_plain(Buffer *out, Span text);

// What a term asks of one of a thing's texts, or NULL: the value if it has one, and else the name.
const char *selector_term_pattern(const SelectorTerm *term);

// Calls `visit` with each text that this pattern is tried on, until that returns true.
bool selector_any_text(const SelectorTerm *term, const Thing *thing, NameVisitor *visit,
                       void *context);

// If one term alone keeps the thing from being selected, offers what the thing has in its place.
void selector_suggest(const Selector *selector, const Thing *thing, Suggestion *near);

// Whether a pattern matches only itself.
bool selector_is_plain(const char *pattern);

// Where the most letters in a row start that every text that matches the pattern has.
const char *selector_longest_run(const char *pattern, size_t *letters);

// It is the same for texts that a selector does not tell apart.
uint64_t selector_hash(const char *text);

// Of the first `count` letters of a text; 0 if it has fewer.
uint64_t selector_hash_letters(const char *text, size_t count);
