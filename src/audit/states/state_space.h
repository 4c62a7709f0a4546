// Every state that a walker can get into, and which of them can still win.
//
// There are far too many to list, so this is symbolic model checking: a state is a zone and an
// inventory, the inventories of a zone are one decision diagram, and each transition is applied to
// a whole set at once until no set grows. Parts of a level that have little to do with each other
// then add their sizes, where a list would multiply them.
//
// Two things keep the sets few and simple, and neither changes who can win:
// - Walking to and fro makes no new states. A state is kept at its home: the highest zone of its
//   tree that the walker can go to and come back from with its inventory as it is.
// - Keys that are spent are fetched before any door is paid for, unless that hides a way to leave
//   one behind.
#pragma once

#include "audit/states/transitions.h"

// How a home came by more states.
typedef struct {
    Bdd reached;         // all that it then had
    uint32_t transition; // or NO_NODE for the start
    Bdd sources;
} Growth;

typedef struct {
    Bdd joined;     // the inventories with which a walker goes idly to the zone's parent and back
    Bdd homeless;   // those for which the zone has no home yet
    uint32_t homes; // a list in `tenancies`, plus one
    bool is_key;    // the way in from its parent does nothing but pick up keys that are spent

    // As a home:
    Bdd reached;
    Bdd winning;
    Bdd fetched; // the inventories that leave no such key lying in its zones
    uint64_t grew_at;
    ARRAY(Growth) growths;
} ZoneStates;

// The inventories with which a walker in some zone has this home.
typedef struct {
    uint32_t home;
    Bdd inventories;
    uint32_t next;
} Tenancy;

typedef struct {
    Bdd sources; // the inventories with which some walker takes it, other than to and fro
    uint64_t applied_at;
} TransitionUse;

typedef struct {
    Level *level;
    Transitions transitions;
    ZoneStates *zones;
    TransitionUse *uses;
    ARRAY(Tenancy) tenancies;
    bool fetches_first;
    uint64_t clock;
    Bdd *scratch; // by zone

    Word *example;     // a vector
    uint32_t *came_by; // by region, for proofs: a portal, plus one
    Numbers queue;
} StateSpace;

// Finds the states. Free the space even after a failure, which may be ERROR_BUDGET.
bool state_space_explore(StateSpace *space, Level *level, const Zones *zones);

// Finds those that can win.
bool state_space_solve(StateSpace *space);
void state_space_free(StateSpace *space);

// Whether the sets so far mean anything. If not it says why, as a failure does.
bool state_space_is_sound(const StateSpace *space);

// The inventories with which walkers come to a zone, and those with which they can win from it.
Bdd state_space_reached(StateSpace *space, uint32_t zone);
Bdd state_space_winning(StateSpace *space, uint32_t zone);

// The inventories with which a walker can win before a transition, and not after it.
Bdd state_space_losses(StateSpace *space, uint32_t transition);

// Makes the example that member of a set which is nearest to the start.
bool state_space_pick(StateSpace *space, Bdd set);

// Walks the level's trail from the start to a region, where some walker has the example's
// inventory.
bool state_space_walk(StateSpace *space, uint32_t region, Path *path);
