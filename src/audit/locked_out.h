// The fewest doors that, once unlocked, let a walker win with the keys within its reach. A gate
// that is unlocked stays open, and a door that is unlocked spends no keys.
#pragma once

#include "audit/level.h"

// The level's walker is at a start, from which only locks and gates bar the goal.
bool locked_out_find(Level *level);
