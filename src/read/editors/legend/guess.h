// Guesses what a layer or a thing means from the words in its names, for inspect and for advice.
// A guess is a meaning as a legend writes it, or "".
#pragma once

#include "read/editors/model/thing.h"

typedef struct {
    char text[80];
} MeaningGuess;

MeaningGuess guess_for_layer(const LayerInfo *layer);

// For the things in which a property has this value.
MeaningGuess guess_for_property(const Property *property);

// For the things of this name, of which `thing` is one: "locked {lockedWith}".
MeaningGuess guess_for_name(const char *name, const Thing *thing);

// Never "".
MeaningGuess guess_for_int_grid(const Thing *value);
