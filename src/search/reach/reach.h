// Exactly which regions a walker can get to, with keys, doors that spend them, switches and links.
//
// The search branches only where the walker commits itself: on paying for a door, and on a key
// that it cannot come back from. So where keys are kept and nothing is one-way it takes time in
// line with the number of crossings. Elsewhere it may fail with ERROR_BUDGET.
#pragma once

#include "search/reach/state_set.h"

typedef struct {
    const Walker *walker; // it starts from where this stands
    bool ignores_doors;
    Name leaves;        // a name whose keys are left lying, or NO_NAME
    const Tiles *until; // if not NULL, find only whether one of these can be reached: `found`
    const Word *takes;  // if not NULL, by Name: the only keys that may be taken
    const Word *closed; // if not NULL, by crossing: those that may not be crossed
    bool collects;      // with `until`: only after picking up every key that is collected
} ReachRequest;

// Scratch, zeroed at first, and the last answer.
typedef struct {
    bool found;
    uint32_t last_state; // the one in which it was found

    const Regions *regions;
    ARRAY(Word) reached; // by region
    ARRAY(Word) until;
    Closure closure;
    StateSet states;
    Numbers pending;
    Walker walker;
} Reach;

bool reach_search(Reach *reach, const Regions *regions, ReachRequest request, Error *error);
void reach_free(Reach *reach);

// After a search with `until`, these tell of one of its tiles if `found`, and else of none.
static inline bool reach_has_region(const Reach *reach, uint32_t region)
{
    return bits_test(reach->reached.items, region);
}

static inline bool reach_has(const Reach *reach, Tile tile)
{
    return !map_is_wall(reach->regions->map, tile) &&
           (reach_has_region(reach, regions_at(reach->regions, tile)) ||
            reach_has_region(reach, regions_in_portal(reach->regions, tile)));
}

bool reach_has_any(const Reach *reach, const Tiles *tiles);

// A tile of the first key to be collected that the last search did not get to, or 0.
Tile reach_missed_key(Reach *reach);

// The set of reached tiles that are nearest in a straight line to one of a set of goals. `start`
// is reached.
bool reach_closest(const Reach *reach, Tile start, const Tiles *goals, Tiles *closest);
