// How a file was read: a few facts, and each thing in it with its count and its meaning.
//
// Readers fill it and the inspect command writes it, in the order given. It owns all its text.
#pragma once

#include "base/interner.h"

typedef enum {
    ENTRY_IN_FORCE, // the meaning that the map was read with
    ENTRY_GUESSED,  // it had none, so the map was read with this guess
    ENTRY_COMMENT,  // only a suggestion, or nothing that a legend needs to say
} EntryState;

typedef struct {
    const char *section; // a heading that entries share; may be NULL
    const char *symbol;  // as a legend writes it
    const char *meaning; // NULL for none
    const char *remark;  // may be NULL
    size_t count;
    EntryState state;
} InspectionEntry;

typedef struct {
    const char *name;
    const char *text;
} InspectionFact;

// A zeroed Inspection is an empty one.
typedef struct {
    const char *format; // its name in the table of formats
    int tolerance;      // that the guessed colours need, or 0
    int threshold;      // the same; there is never both
    ARRAY(InspectionFact) facts;
    ARRAY(InspectionEntry) entries;
    ARRAY(char *) texts;
    Interner merged; // the symbols of the entries, if they come from inspection_merge()
} Inspection;

// Both copy the text, and fail only when memory is out.
bool inspection_add(Inspection *inspection, InspectionEntry entry);
bool inspection_add_fact(Inspection *inspection, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Adds the entries of one more map of a game, but not its facts. A symbol that the maps give
// different meanings becomes a comment, since no one legend can say that.
bool inspection_merge(Inspection *whole, const Inspection *part);

void inspection_free(Inspection *inspection);
