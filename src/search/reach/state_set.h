// The states of a search over regions: each a region and an inventory, with how it was first
// reached. It also keeps such a search within its budget.
#pragma once

#include "search/reach/closure.h"

typedef enum {
    ARRIVAL_SAME,    // the first state, or one that can do just what its parent can
    ARRIVAL_PAYMENT, // through the crossing from a position, with nothing left behind for good
    ARRIVAL_ONE_WAY, // with all that can be fetched, to a position, and through any crossing
} ArrivalKind;

typedef struct {
    ArrivalKind kind;
    uint32_t parent;
    uint32_t crossing; // or NO_CROSSING
    Position from;
} Arrival;

// A zeroed StateSet is an empty one.
typedef struct {
    Interner keys;
    ARRAY(Arrival) arrivals; // by number
    size_t lookups;
    ARRAY(Word) key;
    Walker payer;
} StateSet;

// The state's number, which is the old count if it is new. NOT_INTERNED when memory is out.
uint32_t state_set_add(StateSet *states, const Walker *walker, uint32_t region, Arrival arrival);

// Gives a walker the inventory of a state, and returns its region.
uint32_t state_set_load(const StateSet *states, uint32_t number, Walker *walker);

// Adds the state that the closure's walker is in after making one of its payments, and says in
// `arrival`, whose parent is given, how it got there.
uint32_t state_set_add_payment(StateSet *states, Closure *closure, NodeExit payment, Position home,
                               Arrival *arrival);

// Whether a search that has these states, and has looked at this many crossings, must give up.
bool state_set_is_over_budget(const StateSet *states, uint64_t work);

void state_set_clear(StateSet *states);
void state_set_free(StateSet *states);
