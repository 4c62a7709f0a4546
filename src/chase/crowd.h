// Moves pursuers that may neither share nor swap a tile, by priority inheritance with backtracking
// (PIBT; Okumura and others, 2019).
//
// Those that have come nearest to the target go first. One that finds another in its way lends
// it its turn: the other takes its own next step or, if it has stopped or is coming the other way,
// a step towards the nearest tile that is out of the way. PIBT alone is stuck in a dead end. There
// the first goes round if it can, and else backs out to a junction to let the other by.
#pragma once

#include "chase/agent.h"

// Zeroed at first, but for the first three fields.
typedef struct {
    const Map *map;
    Pursuer *pursuers;
    size_t count;

    uint32_t *occupants; // by Tile: a pursuer, plus one
    Pursuer **ranked;
    uint8_t *turns; // by pursuer: how its turn has gone in this tick
    uint8_t *marks; // by Tile, for a search
    Tiles marked;
    Tiles queue;
    Path way;
    bool failed;
} Crowd;

// Fails if two pursuers share a tile. Free the crowd even after a failure.
bool crowd_init(Crowd *crowd, Error *error);
void crowd_free(Crowd *crowd);

// Moves each pursuer that is ready.
bool crowd_move(Crowd *crowd);
