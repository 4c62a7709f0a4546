#include "audit/states/bdd.h"

enum { FIRST_SLOT_COUNT = 256, SLOTS_PER_RESULT = 4, MOST_WORK = 4 * BDD_MOST_NODES };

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

static ALWAYS_INLINE bool is_node(const Bdds *bdds, Bdd set, BddNode node)
{
    const BddNode *known = &bdds->nodes.items[set];
    return known->high == node.high && known->low == node.low && known->without == node.without &&
           known->with == node.with;
}

// The slot that has this node, or the empty one where it belongs.
static ALWAYS_INLINE Bdd *find_slot(const Bdds *bdds, BddNode node)
{
    for (size_t i = hash((uint32_t)node.high << 16 | node.low, node.without, node.with);; i++) {
        Bdd *slot = &bdds->slots[i & (bdds->slot_count - 1)];
        if (*slot == BDD_EMPTY || is_node(bdds, *slot, node))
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

static Bdd make(Bdds *bdds, BddNode node)
{
    if (node.without == node.with || bdds->health != BDD_FINE)
        return node.with;
    BddNode next = bdds->nodes.items[node.without];
    if (node.without > BDD_ALL && next.high + 1 == node.low && next.with == node.with)
        node = (BddNode){node.high, next.low, next.without, next.with};
    Bdd *slot = find_slot(bdds, node);
    if (*slot != BDD_EMPTY)
        return *slot;
    Bdd set = *slot = (Bdd)bdds->nodes.count++;
    bdds->nodes.items[set] = node;
    if (bdds->nodes.count == BDD_MOST_NODES)
        bdds->health = BDD_OVER_BUDGET;
    else if (2 * bdds->nodes.count == bdds->slot_count && !resize(bdds, 2 * bdds->slot_count))
        bdds->health = BDD_OUT_OF_MEMORY;
    return set;
}

Bdd bdd_node(Bdds *bdds, uint32_t variable, Bdd without, Bdd with)
{
    if (variable > BDD_MOST_VARIABLES)
        bdds->health = BDD_OVER_BUDGET;
    return make(bdds, (BddNode){(uint16_t)variable, (uint16_t)variable, without, with});
}

// What is left of a set once the variables of its first run are clear down to `low`.
static ALWAYS_INLINE Bdd rest_below(Bdds *bdds, Bdd set, uint16_t low)
{
    BddNode node = bdds->nodes.items[set];
    if (node.high < low)
        return set;
    if (node.low == low)
        return node.without;
    return make(bdds, (BddNode){(uint16_t)(low - 1), node.low, node.without, node.with});
}

// A set's two halves by a run of variables: the start of its own first run, or one above that.
static ALWAYS_INLINE BddNode split(Bdds *bdds, Bdd set, uint16_t high, uint16_t low)
{
    BddNode node = bdds->nodes.items[set];
    return (BddNode){high, low, rest_below(bdds, set, low), node.high < high ? set : node.with};
}

// How far down from `high` a run can go and still split a set.
static uint16_t longest_run(BddNode node, uint16_t high)
{
    return node.high >= high ? node.low : (uint16_t)(node.high + 1);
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
    // Variables that must all be clear in the result become one run, with no node for each step.
    uint16_t high = MAX(bdds->nodes.items[a].high, bdds->nodes.items[b].high);
    BddNode run = {high, .with = BDD_EMPTY};
    do {
        BddNode x = bdds->nodes.items[a];
        BddNode y = bdds->nodes.items[b];
        Bdd with = combine(bdds, operation, x.high < high ? a : x.with, y.high < high ? b : y.with);
        if (high < run.high && with != BDD_EMPTY)
            break;
        run.with = with;
        run.low = MAX(longest_run(x, high), longest_run(y, high));
        a = x.low == run.low ? x.without : a;
        b = y.low == run.low ? y.without : b;
        high = (uint16_t)(run.low - 1);
    } while (run.with == BDD_EMPTY && a != b && MIN(a, b) > BDD_ALL &&
             MAX(bdds->nodes.items[a].high, bdds->nodes.items[b].high) >= high);
    a = rest_below(bdds, a, run.low);
    run.without = combine(bdds, operation, a, rest_below(bdds, b, run.low));
    // Much of a set stays as it is, which is quicker to see than to look up.
    return remember(bdds, wanted, is_node(bdds, wanted.set, run) ? wanted.set : make(bdds, run));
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
    if (bdds->nodes.items[set].high <= variable) {
        BddNode node = split(bdds, set, (uint16_t)variable, (uint16_t)variable);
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
    node = split(bdds, set, node.high, (uint16_t)MAX(node.low, variable + 1));
    node.without = change(bdds, operation, node.without, variable);
    node.with = change(bdds, operation, node.with, variable);
    return remember(bdds, wanted, make(bdds, node));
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

bool bdd_has(const Bdds *bdds, Bdd set, const Word *vector)
{
    while (set > BDD_ALL) {
        const BddNode *node = &bdds->nodes.items[set];
        set = bits_next(vector, node->low, node->high) == SIZE_MAX ? node->without : node->with;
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

static uint32_t distance_to(Distances *known, Bdd set);

static uint32_t count_set(const Word *vector, BddNode node)
{
    uint32_t count = 0;
    for (size_t bit = node.low;
         bit <= node.high && (bit = bits_next(vector, bit, node.high)) != SIZE_MAX; bit++)
        count++;
    return count;
}

// By the half of a node that the vector is in, or by the other.
static uint32_t distance_by(Distances *known, BddNode node, bool stays)
{
    uint32_t count = count_set(known->vector, node);
    return (stays ? 0 : MAX(count, 1)) +
           distance_to(known, stays == (count > 0) ? node.with : node.without);
}

static uint32_t distance_to(Distances *known, Bdd set)
{
    if (set <= BDD_ALL || known->failed)
        return set == BDD_ALL ? 0 : BDD_MOST_VARIABLES + 1;
    uint32_t number = interner_find(&known->sets, (Pair){set});
    if (number < known->changes.count)
        return known->changes.items[number];
    uint32_t least = distance_by(known, known->bdds->nodes.items[set], true);
    uint32_t other = least > 1 ? distance_by(known, known->bdds->nodes.items[set], false) : least;
    least = MIN(least, other);
    known->failed |= interner_add(&known->sets, (Pair){set}) == NOT_INTERNED ||
                     !array_push(&known->changes, least);
    return least;
}

bool bdd_move_into(const Bdds *bdds, Bdd set, Word *vector)
{
    Distances known = {bdds, vector};
    while (set > BDD_ALL) {
        BddNode node = bdds->nodes.items[set];
        bool has_any = count_set(vector, node) > 0;
        bool stays = distance_by(&known, node, true) == distance_to(&known, set);
        for (size_t bit = node.low; !stays && bit <= node.high; bit++)
            bits_clear(vector, bit);
        if (!stays && !has_any)
            bits_set(vector, node.low);
        set = stays == has_any ? node.with : node.without;
    }
    interner_free(&known.sets);
    free(known.changes.items);
    return !known.failed;
}
