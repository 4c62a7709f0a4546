// A walker: where it stands, which way it faces, and its inventory of keys, doors and switches.
// Routes, searches, audits and chases all move one with walker_step(), so they cannot disagree.
#pragma once

#include "map/mechanics.h"

// A zeroed Walker is ready for walker_init() or walker_copy(), and so is a used one.
typedef struct {
    const Mechanics *mechanics;
    Tile at;
    Direction heading; // NO_HEADING until it has one
    Word *inventory;   // mechanics->width words
    size_t room;
} Walker;

typedef enum { DOOR_UNLOCKED, DOOR_OPENED, DOOR_LOCKED } DoorState;

typedef struct {
    const Kind *kind; // NULL if there is no door
    DoorState state;
    uint32_t held;  // keys of a lock's name, on coming to it
    uint32_t spent; // on this step
} DoorMet;

// What one step did.
typedef struct {
    double cost;
    DoorMet doors[2]; // on the edge, and on the tile entered
    Name taken;       // a key that added to the inventory
    Name flipped;
} StepEffect;

// Gives the walker the keys `held`, which may be NULL, and nothing else. It is not on a tile yet.
bool walker_init(Walker *walker, const Mechanics *mechanics, const Names *held);
bool walker_copy(Walker *copy, const Walker *walker);
void walker_free(Walker *walker);
bool walker_same_inventory(const Walker *walker, const Walker *other);

// Stands the walker on a tile. It takes any key there, but flips no switch and passes no door.
Name walker_start(Walker *walker, Tile at);

// Adds one key, as if from nowhere.
void walker_give_key(Walker *walker, Name name);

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

// Whether standing on this key tile would add nothing to the inventory.
static inline bool walker_has_taken(const Walker *walker, Tile key)
{
    return bits_test(walker->inventory, mechanics_key_bit(walker->mechanics, key));
}

// The first door on a step that the walker could not pass with what it has now, or NULL.
const Kind *walker_barred_by(const Walker *walker, Tile from, Direction direction);

typedef enum { DOORS_OPEN, DOORS_TAKE_KEYS, DOORS_BAR } DoorOutlook;

// What the doors on a step would do to the walker as it is now.
DoorOutlook walker_preview(const Walker *walker, Tile from, Direction direction);

// Stands the walker on `from` and pays for the doors on a step from there, but does not take it.
void walker_pay(Walker *walker, Tile from, Direction direction);

// Whether the rules and the doors allow a step from where the walker stands.
bool walker_can_step(const Walker *walker, Direction direction);

// Takes a step that the rules allow. It also passes a door that it cannot open, and reports that.
StepEffect walker_step(Walker *walker, Direction direction);

// Takes as many of these steps as cross nothing but floor, where nothing can happen to a walker.
// Returns how many that is, and adds their cost.
size_t walker_cross_floor(Walker *walker, const uint8_t *steps, size_t count, double *cost);
