// Every state that a walker can get into, and which of them can still win.
//
// There are far too many to list, so this is symbolic model checking: a state is a zone and an
// inventory, the inventories of a zone are one decision diagram, and each transition is applied to
// a whole set at once until no set grows. Parts of a level that have little to do with each other
// then add their sizes, where a list would multiply them.
//
// Two things keep the sets few and simple. States are kept only at homes. And at first, keys that
// are spent are fetched before any door is paid for: a walker that does otherwise gets nowhere new,
// and is no worse off unless it is cut off from a key. Those walkers are added in one of two ways:
// by putting keys back before each such step, which is quick but may make up states that no walker
// has, or by following every one of them.
#pragma once

#include "audit/states/homes.h"

// How a home came by more states.
typedef struct {
    Bdd reached;         // all that it then had
    uint32_t transition; // or NO_NODE for the start
    Bdd sources;
    bool puts_keys_back; // before the transition, which is not taken
} Growth;

typedef struct {
    Bdd reached;
    Bdd winning;
    Bdd stuck;
    Bdd lying; // the inventories that leave a key which is spent lying in its zones
    uint64_t grew_at;
    ARRAY(Growth) growths;
} HomeStates;

typedef struct {
    Bdd sources; // the inventories with which some walker takes it, other than to and fro
    uint64_t applied_at;
    Bdd widened; // the sources whose keys have been put back
} TransitionUse;

typedef struct {
    Level *level;
    Zones zones;
    Transitions transitions;
    Homes homes;
    HomeStates *at; // by zone
    TransitionUse *uses;
    bool fetches_first;
    bool is_whole; // no walker that leaves keys lying can lose where these states cannot
    bool is_widened;
    uint64_t clock;

    Word *example;     // a vector
    uint32_t *came_by; // by region, for proofs: a crossing, plus one
    Numbers queue;
} StateSpace;

// Each of these may fail with ERROR_BUDGET.

// Groups the regions for the level's walker, at its start, to take no crossing in the level's
// `closed`. With `ends`, a walk is over once it has won. Free the space even after a failure.
bool state_space_init(StateSpace *space, Level *level, bool ends);

// Finds the states.
bool state_space_explore(StateSpace *space);

// Adds states, among which are all that a walker who leaves keys lying can lose from.
bool state_space_widen(StateSpace *space);

// Finds them again, with just those of the walkers that leave keys lying.
bool state_space_complete(StateSpace *space);

// Finds those that can win.
bool state_space_solve(StateSpace *space);
void state_space_free(StateSpace *space);

// Whether the sets so far mean anything. If not it says why, as a failure does.
bool state_space_is_sound(const StateSpace *space);

// The inventories with which walkers come to a region, and those that can win from a zone.
Bdd state_space_reached(StateSpace *space, uint32_t region);
Bdd state_space_winning(StateSpace *space, uint32_t zone);

// The inventories with which a walker can win before a transition, and not after it.
Bdd state_space_losses(StateSpace *space, uint32_t transition);
