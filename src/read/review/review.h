// The one place that decides whether a map of symbols was read as it is meant.
//
// A reading is accepted, amended where the map's own structure leaves no choice, or refused with
// the cause and the options to type. It is never accepted with a doubt.
#pragma once

#include "read/draft/reading.h"

typedef enum { VERDICT_REFUSED, VERDICT_ACCEPTED, VERDICT_AMENDED } Verdict;

// For a map whose symbols all have a meaning: whether it must be reviewed all the same. This takes
// no census, and is nearly always false.
bool review_is_needed(const Reading *reading);

// For a reading with its census. An amended one is to be read again with `amendments`. An
// inspection is amended with every guess, sure or not. Without `amendments`, it is only accepted or
// refused.
Verdict review(Reading *reading, Legend *amendments);

// For a drawing that is no sound thin-wall maze, and has been read again as characters: adds to the
// `fault` the options that read it so, and fails.
bool review_faulty_maze(Reading *reading, const Error *fault);
