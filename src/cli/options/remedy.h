// Turns the settings that a message offers into the options that a user types.
#pragma once

#include "base/error.h"

enum { LONGEST_REMEDY = 8192 };

bool remedy_is_needed(const char *text);

// Replaces each token of base/setting.h in a string that has room for `size` bytes.
void remedy_word(char *text, size_t size);

// Finishes the error, naming `file` (which may be NULL) if it has no place, and words it.
const char *remedy_word_error(Error *error, const char *file);
