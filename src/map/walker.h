// A walker: where it stands, which way it faces, and its inventory of keys, doors and switches.
// Routes, searches, audits and chases all move one with walker_step(), so they cannot disagree.
#pragma once

#include "map/mechanics.h"

// A zeroed Walker is ready for walker_init() or walker_copy(), and so is a used one.
typedef struct {
    const Mechanics *mechanics;
    Tile at;
    Direction heading; // NO_HEADING until it has one
    bool in_portal;    // it has just walked into one, and can only USE it
    Word *inventory;   // mechanics->width words
    size_t room;
} Walker;

typedef enum { DOOR_UNLOCKED, DOOR_OPENED, DOOR_LOCKED } DoorState;

// A door that a step passed, a key that added to the inventory, or a switch that flipped.
typedef struct {
    const Kind *kind;
    bool on_edge;
    DoorState state;
    uint32_t held;  // keys of a lock's name, on coming to it
    uint32_t spent; // on this step
} Encounter;
typedef ARRAY(Encounter) Encounters;

// Gives the walker the keys `held`, which may be NULL, and nothing else. It is not on a tile yet.
bool walker_init(Walker *walker, const Mechanics *mechanics, const Names *held);
bool walker_copy(Walker *copy, const Walker *walker);
void walker_free(Walker *walker);
bool walker_same_inventory(const Walker *walker, const Walker *other);

// Stands the walker on a tile. It takes the keys there, but sets nothing off and passes no door.
void walker_start(Walker *walker, Tile at);

// Adds one key, as if from nowhere.
void walker_give_key(Walker *walker, Name name);

// Picks up one of the keys on a tile, which it has not taken before.
void walker_take_key(Walker *walker, const Kind *key, Tile tile);

// How many keys of a name it holds: at most 1 if no lock counts them.
uint32_t walker_key_count(const Walker *walker, Name name);

static inline bool walker_has_flipped(const Walker *walker, Name name)
{
    return bits_test(walker->inventory, walker->mechanics->first_switch_bit + name - 1);
}

// Flips every gate of a name, as a step onto its switch does.
static inline void walker_flip(Walker *walker, Name name)
{
    bits_flip(walker->inventory, walker->mechanics->first_switch_bit + name - 1);
}

// Whether this key, which is on this tile, would add nothing to the inventory.
static inline bool walker_has_taken(const Walker *walker, const Kind *key, Tile tile)
{
    return bits_test(walker->inventory, mechanics_key_bit(walker->mechanics, key, tile));
}

// The first key on this tile that is to be collected and has not been taken, or NULL.
const Kind *walker_has_yet_to_collect(const Walker *walker, Tile tile);

// The first door on a step that the walker could not pass with what it has now, or NULL.
const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction);

typedef enum { DOORS_OPEN, DOORS_TAKE_KEYS, DOORS_BAR } DoorOutlook;

// What the doors on a step would do to the walker as it is now.
DoorOutlook walker_preview(const Walker *walker, Tile from, Direction direction);

// Stands the walker on `from` and pays for the doors on a step from there, but does not take it.
void walker_pay(Walker *walker, Tile from, Direction direction);

// Judges a step from where the walker stands, with every door open.
StepVerdict walker_judge(const Walker *walker, Direction direction);

// Whether the rules and the doors allow a step from where the walker stands.
bool walker_can_step(const Walker *walker, Direction direction);

// Takes a step that the rules allow, and returns its cost. It also passes a door that it cannot
// open.
double walker_step(Walker *walker, Direction direction);

// As walker_start() and walker_step(), but they also replace `met` by what the walker meets.
bool walker_start_noting(Walker *walker, Tile at, Encounters *met);
bool walker_step_noting(Walker *walker, Direction direction, Encounters *met, double *cost);

// Takes as many of these steps as cross nothing but floor, where nothing can happen to a walker.
// Returns how many that is, and adds their cost.
size_t walker_cross_floor(Walker *walker, const uint8_t *steps, size_t count, double *cost);
