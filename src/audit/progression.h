// The order in which a level gives up its keys: which must be fetched, which can be had early, and
// what each brings within reach.
#pragma once

#include "audit/level.h"

// For the level's walker at a start: the findings not-required and sequence-break.
bool progression_check_required(Level *level);
bool progression_check_order(Level *level);

// For all the starts: these fill in the audit's summary, and its waves if they are wanted.
bool progression_list_required(Level *level);
bool progression_find_waves(Level *level);
