// Binary decision diagrams: sets of bit vectors, kept as graphs that share all that they have in
// common. A set of 2^100 members is small if its bits have little to do with each other. These are
// chain-reduced (Bryant, 2018), so a run of variables that are all clear takes one node.
//
// Equal sets have equal numbers, and nodes are never freed. The highest variable is tested first.
// Once memory or the budget is out every result is meaningless, so callers need look only at the
// end.
#pragma once

#include "base/bits.h"
#include "base/interner.h"

// The operations recurse once for each variable.
enum { BDD_MOST_NODES = 1 << 23, BDD_MOST_VARIABLES = 1 << 13 };

typedef uint32_t Bdd;
enum { BDD_EMPTY, BDD_ALL };

// It goes on `with` if any variable from `high` down to `low` is set. They count from 1, and the
// two leaves have 0.
typedef struct {
    uint16_t high;
    uint16_t low;
    Bdd without;
    Bdd with;
} BddNode;

typedef struct {
    ARRAY(BddNode) nodes;
    Bdd *slots;                // a hash table of the nodes
    struct BddResult *results; // of recent operations
    size_t slot_count;
    uint64_t work;
    enum { BDD_FINE, BDD_OVER_BUDGET, BDD_OUT_OF_MEMORY } health;
} Bdds;

// `bdds` starts zeroed. Free them even after a failure.
bool bdds_init(Bdds *bdds);
void bdds_free(Bdds *bdds);

// The members of `without` that lack the variable, and those of `with` that have it. Both test only
// lower variables.
Bdd bdd_node(Bdds *bdds, uint32_t variable, Bdd without, Bdd with);

static inline Bdd bdd_where(Bdds *bdds, uint32_t variable, bool value)
{
    return bdd_node(bdds, variable, !value, value);
}

Bdd bdd_and(Bdds *bdds, Bdd a, Bdd b);
Bdd bdd_or(Bdds *bdds, Bdd a, Bdd b);
Bdd bdd_minus(Bdds *bdds, Bdd a, Bdd b);

// What the members become when a variable is flipped, or set.
Bdd bdd_flip(Bdds *bdds, Bdd set, uint32_t variable);
Bdd bdd_set(Bdds *bdds, Bdd set, uint32_t variable);

// All that become members when a variable is set.
Bdd bdd_before_set(Bdds *bdds, Bdd set, uint32_t variable);

// A vector has a bit for each variable.
bool bdd_has(const Bdds *bdds, Bdd set, const Word *vector);

// Changes as few bits of a vector as will make it a member of a set that is not empty.
bool bdd_move_into(const Bdds *bdds, Bdd set, Word *vector);
