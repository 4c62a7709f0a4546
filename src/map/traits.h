// The facts about a map and its rules that decide which searches and shortcuts are sound on it.
#pragma once

#include "map/rules.h"

typedef enum {
    TRAIT_REVERSIBLE = 1 << 0,    // with the doors open, every step of the table can be taken back
    TRAIT_ONE_COST = 1 << 1,      // all plain tiles cost the same
    TRAIT_WHOLE_CORNERS = 1 << 2, // no step cuts a corner
    TRAIT_HAS_LOCKS = 1 << 3,     // or gates
    TRAIT_NO_WARPS = 1 << 4,      // or portals
    TRAIT_HAS_LINKS = 1 << 5,     // or warps or portals
    TRAIT_HAS_SWITCHES = 1 << 6,
    TRAIT_SPENDS_KEYS = 1 << 7,
} Trait;

typedef struct {
    unsigned flags;
    double plain_cost; // with TRAIT_ONE_COST
} Traits;

// Reads only the map's kinds, not its tiles.
Traits traits_of(const Map *map, Rules rules);

static inline bool traits_have(Traits traits, unsigned wanted)
{
    return (traits.flags & wanted) == wanted;
}
