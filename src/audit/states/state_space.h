// Every state that a walker can get into, and which of them can still win.
//
// There are far too many to list, so this is symbolic model checking: a state is a zone and an
// inventory, the inventories of a zone are one decision diagram, and each transition is applied to
// a whole set at once until no set grows. Parts of a level that have little to do with each other
// then add their sizes, where a list would multiply them.
//
// Two things keep the sets few and simple, and neither changes who can win:
// - Walking to and fro makes no new states. The zones among which a walker can do that, with its
//   inventory as it is, keep their states at one of them: its home.
// - Keys that are spent are fetched before any door is paid for. A walker that does otherwise gets
//   nowhere new, and is no worse off unless it is cut off from a key.
#pragma once

#include "audit/digraph.h"
#include "audit/states/transitions.h"

// How a home came by more states.
typedef struct {
    Bdd reached;         // all that it then had
    uint32_t transition; // or NO_NODE for the start
    Bdd sources;
} Growth;

typedef struct {
    uint32_t homes; // a list in `tenancies`, plus one
    Bdd homeless;   // the inventories for which it has no home yet
    Bdd flooded[2]; // while a home is made: those that get here from it, and those that also get
                    // back

    // As a home:
    Bdd reached;
    Bdd winning;
    Bdd stuck;
    Bdd fetched; // the inventories that leave none of the keys that are spent lying in its zones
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
    bool is_whole; // no walker that leaves keys lying can lose where these states cannot
    uint64_t clock;

    Digraph ways[2]; // into each zone: from the transitions that leave it, and those that enter it
    uint32_t *circuits; // by zone: a label that is shared if some inventory may lead to and fro
    uint64_t flooding_work;

    Word *example;     // a vector
    uint32_t *came_by; // by region, for proofs: a portal, plus one
    Numbers queue;
} StateSpace;

// Finds the states. Free the space even after a failure, which may be ERROR_BUDGET.
bool state_space_explore(StateSpace *space, Level *level, const Zones *zones);

// Finds them again, with those of the walkers that leave keys lying.
bool state_space_complete(StateSpace *space);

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
