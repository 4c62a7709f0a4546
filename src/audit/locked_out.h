// The fewest doors that, once unlocked, let a walker win with the keys within its reach.
#pragma once

#include "audit/level.h"

// Only locks bar the goal from this start.
bool locked_out_find(Level *level, Point start, Audit *audit);
