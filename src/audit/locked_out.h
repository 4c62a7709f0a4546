// The fewest doors that, once unlocked, let a walker win with the keys within its reach.
#pragma once

#include "audit/level.h"

// Only locks bar the goal from this start.
bool find_locked_out(Level *level, Point start, Audit *audit);
