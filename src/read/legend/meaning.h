// What a symbol means, and how a legend spells that: "wall", "2.5", "locked red spends 1 toll 3".
#pragma once

#include "base/error.h"
#include "map/kind.h"

typedef enum { NO_MARKER, START_MARKER, GOAL_MARKER } Marker;

typedef struct {
    Kind kind; // its name stays NO_NAME until a map gives `name` a number
    Marker marker;
    bool ignored; // scenery in an editor's file, and floor elsewhere
    bool opens;   // a key for the things that the property or the selector in `name` gives
    Moves sides;  // `wall on`: the sides of the tile that are blocked. Its kind is floor
    char name[MAX_NAME_BYTES + 1];

    // `portal MAP at PLACE`. Both point into the text that was parsed, which a Legend keeps.
    Span to_map;
    Span to_place;

    // `, locked NAME`: a lock to be passed on the way onto the thing.
    Kind lock;
    char lock_name[MAX_NAME_BYTES + 1];
} Meaning;

static inline bool meaning_is_portal(const Meaning *meaning)
{
    return meaning->kind.feature == PORTAL;
}

static inline bool meaning_has_lock(const Meaning *meaning)
{
    return meaning->lock.feature == LOCK;
}

// The error has no place.
bool meaning_parse(Span text, Meaning *meaning, Error *error);

// The same for a caller that words the error. Returns what is wrong with `word`, or NULL. The word
// is empty where one is missing.
const char *meaning_try_parse(Span text, Meaning *meaning, Span *word);

// Fails with such a fault.
bool meaning_fail(Span word, const char *fault, Place place, Error *error);

// In a form that meaning_parse() reads back.
void meaning_write(Buffer *out, const Meaning *meaning);
