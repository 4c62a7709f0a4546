// A last look at a map that was read without error, for signs that it was misread.
//
// A doubt changes nothing. It becomes a note with the options that would settle it, and a clean map
// gets none. The one doubt that needs a route is in plan/ends.h.
#pragma once

#include "read/draft/reading.h"

// Whether a map of symbols is worth a census. This is cheap, and nearly always false.
bool doubts_need_census(const Reading *reading);

// The census is of the whole map, or of a sample of a picture's rows, or empty. It is sorted, and
// gets the guesses that the notes offer.
bool review(Reading *reading, Census *census);
