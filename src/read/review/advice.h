// Guesses what the symbols of a census mean, and turns the guesses into options to paste, a legend
// to read with, or an inspection.
#pragma once

#include "read/draft/census.h"
#include "read/draft/inspection.h"

// The guess for what only the owner knows.
#define OWNER_KNOWS "?"

// Gives a guess to each item of a sorted census that has no meaning, after taking away the built-in
// meanings that the structure contradicts. `settled` says that there is no other way to read the
// map. Fails only when memory is out.
bool guess_symbols(Census *census, const Map *map, bool *settled);

// Whether so many doors are more likely to be the map's walls or its floor.
bool guess_is_many_doors(const Map *map, size_t doors);

// Lists what has no meaning, with the counts and places.
void advice_write_unknown(const Census *census, Buffer *out);

// Whether there are options to offer; or `for_owner`, some with a ? to fill in.
bool advice_has_options(const Census *census, bool for_owner);

// The options that make all the guesses so, each whole and after a space.
void advice_write_options(const Census *census, Buffer *out);

// The guesses as entries, but for those that only the owner can make.
bool advice_make_legend(const Census *census, Legend *legend, Error *error);

// An entry for each item.
bool advice_list_items(const Census *census, Inspection *inspection);
