// Places from which a level that could be won no longer can.
#pragma once

#include "audit/level.h"

// The level can be won from this start. A walk that touches a goal has won, and goes no further.
bool soft_locks_find(Level *level, Point start, Audit *audit);
