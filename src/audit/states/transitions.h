// The steps between zones, as conditions on an inventory and changes to it.
//
// An inventory is a vector of variables: a key is taken, a door is paid for, a switch is flipped.
// There is none for the number of keys in hand, which follows from the first two. They are numbered
// as the zones are, so that those of one part of a level lie together, which keeps diagrams small.
#pragma once

#include "audit/states/bdd.h"
#include "audit/states/zones.h"

typedef struct {
    const Kind *kind; // a key, a switch or a lock that spends keys
    size_t bit;       // of a walker's inventory

    // Among the variables that count towards one name's keys in hand: the next lower, or 0, and the
    // most that this and those below can add and take away.
    uint32_t below;
    int64_t most_gained;
    int64_t most_spent;
} Variable;

// All the crossings between two zones that need the same and do the same.
typedef struct {
    uint32_t from;
    uint32_t to;
    uint32_t crossing; // the first
    Bdd idle;          // the inventories with which it can be taken, and that it leaves as they are
    bool pays;
    bool only_fetches; // it takes keys that are spent and not collected, and changes nothing else
    uint32_t first_change; // in `changes`
    uint32_t change_count;
} Transition;

typedef struct {
    const Zones *zones;
    Bdds bdds;
    ARRAY(Variable) variables; // from 1
    ARRAY(Transition) list;    // in the order of the zones' exits
    Numbers changes;           // variables: those of switches flip, and the others are set
    uint32_t *of_crossing;     // NO_NODE unless it is an exit
    Word *start;               // the vector of the level's walker
    Bdd collected;             // the inventories that have every key that is to be collected

    uint32_t *of_bit;
    uint32_t *highest; // by Name, of the variables that count towards it
    Interner sums;     // a variable and a number,
    ARRAY(Bdd) enough; // and where it and those below add up to at least that
} Transitions;

// Free them even after a failure.
bool transitions_init(Transitions *transitions, const Zones *zones);
void transitions_free(Transitions *transitions);

// In bytes.
static inline size_t transitions_vector_size(const Transitions *transitions)
{
    return bits_round_up(transitions->variables.count) / WORD_BITS * sizeof(Word);
}

// The variable that says that a barrier is paid for, or 0 if it takes no keys.
uint32_t transitions_paid(const Transitions *transitions, Barrier barrier);

// The inventories with enough keys in hand for a transition that changes nothing but one door, and
// all for any other. Many transitions share this set, so it is the quickest to test first.
Bdd transitions_with_keys_for(Transitions *transitions, const Transition *transition);

// Those of a set of inventories with which a transition can be taken.
Bdd transitions_allowed(Transitions *transitions, const Transition *transition, Bdd set);

// What a set of inventories becomes by a transition, and all that become one of the set.
Bdd transitions_after(Transitions *transitions, const Transition *transition, Bdd set);
Bdd transitions_before(Transitions *transitions, const Transition *transition, Bdd set);

// The same for one vector. The one before is from a set that has one.
void transitions_apply(const Transitions *transitions, const Transition *transition, Word *vector);
void transitions_undo(Transitions *transitions, const Transition *transition, Bdd set,
                      Word *vector);

// A set, and what its members would be without the keys that a transition takes, unless those are
// already spent.
Bdd transitions_put_back(Transitions *transitions, const Transition *transition, Bdd set);

// Makes a vector a member of a set by taking more keys. There is such a member.
bool transitions_take_again(Transitions *transitions, Bdd set, Word *vector);
