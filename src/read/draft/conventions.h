// What people tend to mean by a word or a character in a map. It is only ever a basis for advice,
// and for telling a table of words from prose.
#pragma once

#include "base/span.h"

// The meaning of a word such as wall or inf, in any letter case; or NULL.
const char *convention_for_word(Span word);

// Whether the character or number is often used with this meaning: wall, floor, start or goal.
bool convention_suits(Span symbol, const char *meaning);
