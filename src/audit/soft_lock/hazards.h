// The portals at which a careless walker might lose a level, apart from paying for the wrong door.
//
// A step that can be undone loses nothing, whatever the walker has left lying. So only where a
// hazard lies ahead does the search for soft-locks have to try each set of keys.
#pragma once

#include "audit/level.h"

typedef struct {
    Level *level;
    Word *portals;  // by portal: the hazards
    Word *ahead;    // by region: it leads to a hazard
    Word *hopeful;  // by region: it leads to a goal with every door open
    Word *at_goal;  // by region
    Word *off_goal; // by portal: it leaves a goal, where a walk is over unless it collects

    bool can_replay; // a walker that is back at the start, with the toggles as they were, can do
                     // again all that it did
    Closure closure;
    Walker careless;
    Interner places;  // the regions where it is known what every walker has
    Names sure_names; // for each in turn: those keys, NO_NAME, those levers, NO_NAME
    Numbers first_sure_name;
    size_t searches; // for those
} Hazards;

// For the level's walker at its start. Free the hazards even after a
// failure.
bool hazards_find(Hazards *hazards, Level *level);

// Whether a walker in this region has won.
bool hazards_has_won(const Hazards *hazards, const Walker *walker, uint32_t region);

// For a walker that has just crossed a hazard: whether one with the same doors paid for and the
// same toggles, but as little else as can be, could get back to `from` or to the start, or win
// beyond all hazards.
bool hazards_judge(Hazards *hazards, Position from, uint32_t portal, const Walker *walker,
                   bool *harmless);
void hazards_free(Hazards *hazards);
