// The regions that a walker may get to, grouped into zones within which its inventory neither
// matters nor changes.
#pragma once

#include "audit/level.h"

typedef struct {
    const Level *level;
    bool ends;           // a walk is over once it has won
    uint32_t *of_region; // NO_NODE if no walker gets there, even with every door open
    uint32_t count;      // the start's is 0

    // The crossings that leave a zone or change an inventory, in the order of a walk that finishes
    // one wing of the level before the next, and goes to a zone's keys and switches before its
    // doors.
    Numbers exits;
    Word *at_goal; // by zone
} Zones;

// For the level's walker at its start, without the level's `closed` crossings. Free the zones even
// after a failure.
bool zones_init(Zones *zones, const Level *level, bool ends);
void zones_free(Zones *zones);

// Whether it is a key that opens something or is collected, or a switch that has a gate.
static inline bool is_in_play(const Mechanics *mechanics, const Kind *kind)
{
    const NameUse *use = &mechanics->names[kind->name];
    return kind->feature == KEY ? use->has_lock || use->is_collected
                                : kind->feature == SWITCH && use->has_gate;
}
