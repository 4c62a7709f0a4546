// Guesses what a layer or a thing means from the words in its names, for inspect and for advice.
// A guess is a meaning as a legend writes it, or "".
#pragma once

#include "read/draft/exits.h"
#include "read/editors/model/thing.h"

typedef struct {
    char text[160];
} MeaningGuess;

MeaningGuess guess_for_layer(const LayerInfo *layer);

// For the things in which a property has this value.
MeaningGuess guess_for_property(const Property *property);

// For the things of this name, of which `thing` is one: "locked {lockedWith}".
MeaningGuess guess_for_name(const char *name, const Thing *thing);

typedef struct {
    char selector[200];
    MeaningGuess meaning;
} PortalGuess;

// False unless its type, or a word in one of its properties, names one of the game's maps.
bool guess_portal(const Thing *thing, const Exits *exits, PortalGuess *guess);

// Never "".
MeaningGuess guess_for_int_grid(const Thing *value);
