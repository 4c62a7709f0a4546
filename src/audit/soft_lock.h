// Steps after which a level that could be won no longer can.
#pragma once

#include "audit/level.h"

// The level's walker is at a start, and can win. A walk that has won goes no further.
bool soft_locks_find(Level *level);
