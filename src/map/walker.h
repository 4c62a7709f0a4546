// A walker: where it stands and what it carries. Routes, replays, audits and chases all move one
// with walker_step(), so they cannot disagree about a lock or a key.
#pragma once

#include "map/rules.h"

typedef struct {
    const Map *map;
    Rules rules;
    Tile at;
    KeySet keys;
} Walker;

typedef enum { DOOR_UNLOCKED, DOOR_OPENED, DOOR_LOCKED } DoorState;

typedef struct {
    const Kind *kind; // NULL if there is no door
    DoorState state;
} DoorMet;

// What one step did.
typedef struct {
    double cost;
    DoorMet doors[2]; // on the edge, and on the tile entered
    Name taken;       // a key that the walker did not hold before
} StepEffect;

// Stands the walker on a tile, and picks up any key there.
Name walker_start(Walker *walker, Tile at);

// The first door on a step that the walker cannot open, or NULL.
const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction);

// Whether the rules and the doors allow a step from where the walker stands.
bool walker_can_step(const Walker *walker, Direction direction);

// Takes a step that the rules allow. It passes a lock that it cannot open too, and reports that.
StepEffect walker_step(Walker *walker, Direction direction);
