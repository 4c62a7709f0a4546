// Everywhere that a walker can get without committing itself.
//
// The walker takes each key that it can fetch and come back from, and flips switches at will, but
// pays for no door. Nothing that it does is undone by a later step, so each crossing is looked at
// about once for each setting of the switches, however many names there are.
//
// A switch is a lever if all its gates open together and a walker can flip it on the spot. Levers
// are pulled as keys are taken. The other switches are toggles, and are part of a position.
#pragma once

#include "map/walker.h"
#include "search/reach/regions.h"

// The most states that any search over sets of keys may make.
enum { KEY_STATE_BUDGET = 1 << 20 };

typedef struct {
    uint32_t region;
    uint64_t toggles; // a bit for each that is flipped
} Position;

typedef enum {
    CLOSURE_FETCHING,
    CLOSURE_OPTIMISTIC, // a superset of all that can be reached: takes any key, and pays nothing
    CLOSURE_TAKING_NOTHING,
    CLOSURE_UP_TO_ITEMS, // takes nothing, and goes no further where there is something to take
    CLOSURE_DOORS_OPEN,
} ClosureMode;

// All may be left zero.
typedef struct {
    const Word *closed; // by crossing: those that may not be crossed
    const Word *takes;  // by Name: the only keys that may be taken
    Name leaves;        // a name whose keys may not be taken
    const Word *until;  // by region: stop on reaching one of these
    const Position *until_at;
    uint32_t until_regions; // stop on reaching this many regions
    bool collects; // the collected keys are taken too, and `until` counts only with them all
    bool ignores_doors;
} ClosureLimits;

#define NO_NODE UINT32_MAX

// A position that has been reached. The first is the origin.
typedef struct {
    uint32_t region;
    uint32_t layer;  // the number of its setting of the toggles
    uint32_t parent; // with the crossing from there
    uint32_t crossing;
    uint32_t sources; // a list of the nodes that lead here, while it has no way back
    bool returns;     // there is a way back to the origin
} ClosureNode;

// A crossing out of a node, and the rest of the list that it is in.
typedef struct {
    uint32_t node;
    uint32_t crossing;
    uint32_t next;
} NodeExit;

typedef enum { SWITCH_IDLE, SWITCH_LEVER, SWITCH_TOGGLE } SwitchRole;

typedef struct {
    SwitchRole role;
    bool has_open_gate; // at the start
    bool has_shut_gate;
    bool has_keeping_lock;
    bool can_flip;    // optimistically
    uint32_t bit;     // of a toggle
    uint32_t waiting; // a list of the crossings that a door of this name bars
} ClosureName;

typedef ARRAY(uint32_t) Numbers;

// Scratch, zeroed at first, and the last answer.
typedef struct {
    const Regions *regions;
    Walker walker; // with all that it has taken
    ARRAY(ClosureNode) nodes;
    uint32_t region_count;
    uint32_t found;           // the node at which a limit stopped it, or NO_NODE
    Numbers stops;            // the nodes at which something was taken, in order
    ARRAY(NodeExit) payments; // doors that the walker could pay for at the time
    uint64_t work;            // crossings looked at, over all runs

    uint32_t arrived; // the first node in `until`, or NO_NODE
    size_t collected; // how many of the tracked keys, from the first on, are not missing
    ClosureMode mode;
    ClosureLimits limits;
    ARRAY(ClosureName) names;
    Names toggles;    // by bit
    uint64_t flipped; // the walker's toggles
    Interner layers;
    Numbers slots;     // the first node of each region, then a node for each layer and region
    Numbers queues[2]; // nodes in new regions go before the rest
    size_t heads[2];
    Numbers returning;
    Numbers visits;        // nodes whose items are to be taken
    Numbers woken;         // names
    ARRAY(NodeExit) lists; // those that wait or have waited, and those of the nodes' sources
    Error *error;
} Closure;

// Call it before the first run, and again after the map's doors have changed.
bool closure_prepare(Closure *closure, const Regions *regions, const Mechanics *mechanics,
                     Error *error);

// `walker` stands in `region`, whatever its tile. It may not be the closure's own.
bool closure_run(Closure *closure, const Walker *walker, uint32_t region, ClosureMode mode,
                 ClosureLimits limits);

// Goes on with the last run after doors have been unlocked.
bool closure_resume(Closure *closure);
void closure_free(Closure *closure);

bool closure_has_region(const Closure *closure, uint32_t region);

// The node at a position, or NO_NODE.
uint32_t closure_find(const Closure *closure, Position position);
Position closure_position(const Closure *closure, uint32_t node);

// Whether there is a key to take or a lever to pull in a region.
bool closure_wants(const Closure *closure, const Walker *walker, uint32_t region);

// The first key that the walker has yet to collect, or 0. `next` is where to go on looking among
// the tracked keys, and is left at that key.
Tile closure_missing_key(const Walker *walker, size_t *next);

// Whether a switch is a lever whose gates are shut to this walker.
bool closure_should_pull(const Closure *closure, const Walker *walker, Name name);

// The least of the positions that have a way back. Walkers that can do the same things agree on it.
Position closure_home(const Closure *closure);

// Sets the toggles of the closure's walker.
void closure_set_toggles(Closure *closure, uint64_t toggles);

// Flips those of the toggles that a crossing flips.
bool closure_cross_toggles(const Closure *closure, const Crossing *crossing, uint64_t *toggles);

// Whether paying for a step might shut a lock that only asks for its keys to be held.
bool closure_payment_can_strand(const Closure *closure, Step step);
