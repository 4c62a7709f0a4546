// The checks that audit.c runs on a level, each family in the file of its name. Each adds its
// findings to the level's audit, and may fail with ERROR_BUDGET.
#pragma once

#include "audit/level.h"

// For the level's walker at one start.

// Only locks and gates bar the goal from there.
bool locked_out_find(Level *level);

// The walker can win.
bool soft_locks_find(Level *level);
bool progression_check_required(Level *level);

bool progression_check_order(Level *level);

// For all the starts, once the level's access has been marked from each.

bool placement_check(Level *level);

// The level can be won from each of these starts.
bool cheapest_win_check(Level *level, const Points *starts);

// These fill in the audit's summary, and its waves if they are wanted.
bool progression_list_required(Level *level);
bool progression_find_waves(Level *level);

// Call it once the audit has all its findings.
bool level_graph_build(LevelGraph *graph, const Level *level);
