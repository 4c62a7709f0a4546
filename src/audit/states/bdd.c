#include "audit/states/bdd.h"

enum { FIRST_SLOT_COUNT = 256, SLOTS_PER_RESULT = 4, MOST_WORK = 8 * BDD_MOST_NODES };

typedef enum { AND = 1, OR, MINUS, FLIP, SET, BEFORE_SET } Operation;

typedef struct BddResult {
    Operation operation;
    Bdd set;
    uint32_t operand; // a set or a variable
    Bdd result;
} BddResult;

static size_t hash(uint32_t a, uint32_t b, uint32_t c)
{
    return (size_t)(((a * 0x9E3779B97F4A7C15U + b) * 0xC2B2AE3D27D4EB4FU + c) *
                        0x9E3779B97F4A7C15U >>
                    32);
}

// The slot that has this node, or the empty one where it belongs.
static ALWAYS_INLINE Bdd *find_slot(const Bdds *bdds, BddNode node)
{
    for (size_t i = hash(node.variable, node.without, node.with);; i++) {
        Bdd *slot = &bdds->slots[i & (bdds->slot_count - 1)];
        const BddNode *known = &bdds->nodes.items[*slot];
        if (*slot == BDD_EMPTY || (known->variable == node.variable &&
                                   known->without == node.without && known->with == node.with))
            return slot;
    }
}

static BddResult *find_result(const Bdds *bdds, Operation operation, Bdd set, uint32_t operand)
{
    return &bdds->results[hash(operation, set, operand) &
                          (bdds->slot_count / SLOTS_PER_RESULT - 1)];
}

// Makes room for half as many nodes as there are slots.
static bool resize(Bdds *bdds, size_t slot_count)
{
    Bdd *slots = memory_zeroed(slot_count, sizeof *slots);
    BddResult *results = memory_zeroed(slot_count / SLOTS_PER_RESULT, sizeof *results);
    if (!slots || !results || !array_reserve(&bdds->nodes, slot_count / 2 - bdds->nodes.count)) {
        free(slots);
        free(results);
        return false;
    }
    free(bdds->slots);
    free(bdds->results);
    bdds->slots = slots;
    bdds->results = results;
    bdds->slot_count = slot_count;
    for (Bdd set = BDD_ALL + 1; set < bdds->nodes.count; set++)
        *find_slot(bdds, bdds->nodes.items[set]) = set;
    return true;
}

bool bdds_init(Bdds *bdds)
{
    return array_push(&bdds->nodes, (BddNode){0}) && array_push(&bdds->nodes, (BddNode){0}) &&
           resize(bdds, FIRST_SLOT_COUNT);
}

void bdds_free(Bdds *bdds)
{
    free(bdds->nodes.items);
    free(bdds->slots);
    free(bdds->results);
}

Bdd bdd_node(Bdds *bdds, uint32_t variable, Bdd without, Bdd with)
{
    if (without == with || bdds->health != BDD_FINE)
        return with;
    BddNode node = {variable, without, with};
    Bdd *slot = find_slot(bdds, node);
    if (*slot != BDD_EMPTY)
        return *slot;
    Bdd set = *slot = (Bdd)bdds->nodes.count++;
    bdds->nodes.items[set] = node;
    if (bdds->nodes.count == BDD_MOST_NODES || variable > BDD_MOST_VARIABLES)
        bdds->health = BDD_OVER_BUDGET;
    else if (2 * bdds->nodes.count == bdds->slot_count && !resize(bdds, 2 * bdds->slot_count))
        bdds->health = BDD_OUT_OF_MEMORY;
    return set;
}

// A set's two halves by a variable that is no lower than any that it tests.
static BddNode split(const Bdds *bdds, Bdd set, uint32_t variable)
{
    BddNode node = bdds->nodes.items[set];
    return node.variable == variable ? node : (BddNode){variable, set, set};
}

// Gives the result of an operation if it is remembered, or no longer of any use.
static ALWAYS_INLINE bool recall(Bdds *bdds, BddResult *wanted)
{
    const BddResult *known = find_result(bdds, wanted->operation, wanted->set, wanted->operand);
    if (known->operation == wanted->operation && known->set == wanted->set &&
        known->operand == wanted->operand) {
        wanted->result = known->result;
        return true;
    }
    if (++bdds->work > MOST_WORK)
        bdds->health = BDD_OVER_BUDGET;
    return bdds->health != BDD_FINE;
}

static Bdd remember(Bdds *bdds, BddResult done, Bdd result)
{
    done.result = result;
    *find_result(bdds, done.operation, done.set, done.operand) = done;
    return result;
}

static Bdd combine(Bdds *bdds, Operation operation, Bdd a, Bdd b)
{
    if (operation == MINUS) {
        if (a == BDD_EMPTY || b == BDD_ALL || a == b)
            return BDD_EMPTY;
        if (b == BDD_EMPTY)
            return a;
    } else if (a == b || MIN(a, b) <= BDD_ALL) {
        return (MIN(a, b) == BDD_EMPTY) == (operation == AND) ? MIN(a, b) : MAX(a, b);
    }
    BddResult wanted = {operation, a, b};
    if (recall(bdds, &wanted))
        return wanted.result;
    uint32_t top = MAX(bdds->nodes.items[a].variable, bdds->nodes.items[b].variable);
    BddNode first = split(bdds, a, top);
    BddNode second = split(bdds, b, top);
    Bdd without = combine(bdds, operation, first.without, second.without);
    Bdd with = combine(bdds, operation, first.with, second.with);
    return remember(bdds, wanted, bdd_node(bdds, top, without, with));
}

Bdd bdd_and(Bdds *bdds, Bdd a, Bdd b)
{
    return combine(bdds, AND, a, b);
}

Bdd bdd_or(Bdds *bdds, Bdd a, Bdd b)
{
    return combine(bdds, OR, a, b);
}

Bdd bdd_minus(Bdds *bdds, Bdd a, Bdd b)
{
    return combine(bdds, MINUS, a, b);
}

static Bdd change(Bdds *bdds, Operation operation, Bdd set, uint32_t variable)
{
    if (bdds->nodes.items[set].variable <= variable) {
        BddNode node = split(bdds, set, variable);
        if (operation == FLIP)
            return bdd_node(bdds, variable, node.with, node.without);
        if (operation == SET)
            return bdd_node(bdds, variable, BDD_EMPTY, bdd_or(bdds, node.without, node.with));
        return node.with;
    }
    BddResult wanted = {operation, set, variable};
    if (recall(bdds, &wanted))
        return wanted.result;
    BddNode node = bdds->nodes.items[set];
    Bdd without = change(bdds, operation, node.without, variable);
    Bdd with = change(bdds, operation, node.with, variable);
    return remember(bdds, wanted, bdd_node(bdds, node.variable, without, with));
}

Bdd bdd_flip(Bdds *bdds, Bdd set, uint32_t variable)
{
    return change(bdds, FLIP, set, variable);
}

Bdd bdd_set(Bdds *bdds, Bdd set, uint32_t variable)
{
    return change(bdds, SET, set, variable);
}

Bdd bdd_before_set(Bdds *bdds, Bdd set, uint32_t variable)
{
    return change(bdds, BEFORE_SET, set, variable);
}

bool bdd_has(Bdds *bdds, Bdd set, const Word *vector)
{
    while (set > BDD_ALL) {
        const BddNode *node = &bdds->nodes.items[set];
        set = bits_test(vector, node->variable) ? node->with : node->without;
    }
    return set == BDD_ALL;
}

// How many bits of a vector must change to put it in each set that has been asked about.
typedef struct {
    const Bdds *bdds;
    const Word *vector;
    Interner sets;
    ARRAY(uint32_t) changes;
    bool failed;
} Distances;

static uint32_t distance_to(Distances *known, Bdd set)
{
    if (set <= BDD_ALL || known->failed)
        return set == BDD_ALL ? 0 : BDD_MOST_VARIABLES + 1;
    uint32_t number = interner_find(&known->sets, (Pair){set});
    if (number != NOT_INTERNED)
        return known->changes.items[number];
    BddNode node = known->bdds->nodes.items[set];
    bool value = bits_test(known->vector, node.variable);
    uint32_t least = distance_to(known, value ? node.with : node.without);
    uint32_t other = least > 1 ? 1 + distance_to(known, value ? node.without : node.with) : least;
    least = MIN(least, other);
    known->failed |= interner_add(&known->sets, (Pair){set}) == NOT_INTERNED ||
                     !array_push(&known->changes, least);
    return least;
}

bool bdd_move_into(Bdds *bdds, Bdd set, Word *vector)
{
    Distances known = {bdds, vector};
    while (set > BDD_ALL) {
        BddNode node = bdds->nodes.items[set];
        Bdd kept = bits_test(vector, node.variable) ? node.with : node.without;
        if (distance_to(&known, kept) != distance_to(&known, set))
            bits_flip(vector, node.variable);
        set = bits_test(vector, node.variable) ? node.with : node.without;
    }
    interner_free(&known.sets);
    free(known.changes.items);
    return !known.failed;
}
