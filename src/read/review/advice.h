// Turns the guesses in a census into options to paste, a legend to read with, or an inspection.
#pragma once

#include "read/draft/census.h"
#include "read/draft/inspection.h"

// Lists what has no meaning, with the counts and places.
void advice_write_unknown(const Census *census, Buffer *out);

// Whether there are options to offer, and whether some have a ? for the owner to fill in.
bool advice_has_options(const Census *census);
bool advice_needs_owner(const Census *census);

// The options that make all the guesses so, each whole and after a space.
void advice_write_options(const Census *census, Buffer *out);

// The guesses as entries, but for those that only the owner can make.
bool advice_make_legend(const Census *census, Legend *legend, Error *error);

// An entry for each item.
bool advice_list_items(const Census *census, Inspection *inspection);
