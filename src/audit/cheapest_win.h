// What the cheapest win costs: for the summary, and for the findings too-short and too-long.
#pragma once

#include "audit/level.h"

// The level can be won from each of these starts.
bool cheapest_win_check(Level *level, const Points *starts);
