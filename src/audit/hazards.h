// The portals at which a careless walker might lose a level, apart from paying for the wrong door.
//
// A step that can be undone loses nothing, whatever the walker has left lying. So only where a
// hazard lies ahead does the search for soft-locks have to try each set of keys.
#pragma once

#include "audit/level.h"

typedef struct {
    Word *portals;  // by portal: the hazards
    Word *ahead;    // by region: it leads to a hazard
    Word *hopeful;  // by region: it leads to a goal with every door open
    Word *at_goal;  // by region
    Word *off_goal; // by portal: it leaves a goal, where a walk is over
} Hazards;

// For the level's walker at its start. `closure` has been prepared. Free the hazards even after a
// failure.
bool hazards_find(Hazards *hazards, Level *level, const Closure *closure);
void hazards_free(Hazards *hazards);
