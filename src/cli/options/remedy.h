// Words the settings that a message offers as the options that a user types.
#pragma once

#include "base/error.h"

// Replaces each token of base/setting.h in a string that has room for `size` bytes.
void remedy_word(char *text, size_t size);

// Finishes the error, naming `file` (which may be NULL) if it has no place, and words it.
const char *remedy_word_error(Error *error, const char *file);
