// The lines around a map that are not part of it: titles, captions, ruled lines and lines of
// numbers.
#pragma once

#include "read/draft/reading.h"
#include "read/text/rows.h"

// Drops them from both ends, each with a note. Fails on one that would change the map if it were
// not skipped.
bool margins_skip(Reading *reading, Rows *rows);

// For a map that has been read from these lines: whether those around it may give its ends.
bool margins_may_name_ends(const Reading *reading, Rows lines);

// For rows that could not be read: whether they are settings, prose or code, and no grid at all.
bool margins_are_prose(const Reading *reading, Rows rows);
