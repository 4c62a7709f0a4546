// What people tend to mean by a word or a character in a map. It is only ever a basis for guesses.
#pragma once

#include "base/span.h"

// Characters with spaces between them, the likeliest first. The ends count only where they stand
// alone.
extern const char WALL_LIKE[];
extern const char FLOOR_LIKE[];
extern const char START_LIKE[];
extern const char GOAL_LIKE[];

// Whether such a list has the symbol.
bool convention_lists(const char *list, Span symbol);

// The meaning of a word such as wall or inf, in any letter case; or NULL.
const char *convention_for_word(Span word);
