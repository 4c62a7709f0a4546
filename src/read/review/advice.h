// Turns the guesses in a census into options to paste, a legend to read with, or an inspection.
#pragma once

#include "read/draft/census.h"
#include "read/draft/inspection.h"

// Sorts the census and fills in its guesses.
void advice_guess(Census *census);

// The options that make all the guesses so, each whole and after a space.
void advice_write_options(const Census *census, Buffer *out);

// Lists what has no meaning, and offers the options.
void advice_write_unknown(const Census *census, Buffer *out);

// The same guesses as entries.
bool advice_make_legend(const Census *census, Legend *legend, Error *error);

// An entry for each item, and a comment for each guess that is not in force.
bool advice_list_items(const Census *census, Inspection *inspection);
