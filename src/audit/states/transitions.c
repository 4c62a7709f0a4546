#include "audit/states/transitions.h"

static const Mechanics *mechanics_of(const Transitions *transitions)
{
    return &transitions->zones->level->mechanics;
}

// What a variable adds to the keys in hand.
static int64_t weight_of(const Mechanics *mechanics, const Kind *kind)
{
    return kind->feature == KEY ? 1 : -(int64_t)mechanics_keys_needed(mechanics, kind);
}

static bool add_variable(Transitions *transitions, const Kind *kind, size_t bit)
{
    if (transitions->of_bit[bit])
        return true;
    Variable variable = {kind, bit};
    uint32_t number = transitions->of_bit[bit] = (uint32_t)transitions->variables.count;
    if (kind->feature != SWITCH) {
        int64_t weight = weight_of(mechanics_of(transitions), kind);
        variable.below = transitions->highest[kind->name];
        const Variable *below = &transitions->variables.items[variable.below];
        variable.most_gained = below->most_gained + MAX(weight, 0);
        variable.most_spent = below->most_spent + MAX(-weight, 0);
        transitions->highest[kind->name] = number;
    }
    if (bits_test(transitions->zones->level->walker.inventory, bit))
        bits_set(transitions->start, number);
    return array_push(&transitions->variables, variable);
}

static bool takes_keys(const Mechanics *mechanics, const Kind *door)
{
    return door->spends && mechanics_keys_needed(mechanics, door) > 0;
}

static size_t switch_bit(const Mechanics *mechanics, Name name)
{
    return mechanics->first_switch_bit + name - 1;
}

uint32_t transitions_paid(const Transitions *transitions, Barrier barrier)
{
    const Mechanics *mechanics = mechanics_of(transitions);
    if (!takes_keys(mechanics, barrier.kind))
        return 0;
    return transitions
        ->of_bit[mechanics_door_bit(mechanics, barrier.kind, barrier.tile, barrier.side)];
}

static bool add_change(Transitions *transitions, const Kind *kind, size_t bit)
{
    return add_variable(transitions, kind, bit) &&
           array_push(&transitions->changes, transitions->of_bit[bit]);
}

// Adds the variables that a step changes to `changes`.
static bool list_changes(Transitions *transitions, Step step)
{
    const Mechanics *mechanics = mechanics_of(transitions);
    const Map *map = mechanics->map;
    Tile tile = step_target(map, step.from, step.direction);
    bool ok = true;
    EACH_BARRIER(door, map, step)
        if (ok && takes_keys(mechanics, door.kind))
            ok = add_change(transitions, door.kind,
                            mechanics_door_bit(mechanics, door.kind, door.tile, door.side));
    EACH_KIND(kind, map, map_kind(map, tile)) {
        if (!ok || !is_in_play(mechanics, kind))
            continue;
        if (kind->feature == KEY)
            ok = add_change(transitions, kind, mechanics_key_bit(mechanics, kind, tile));
        else if (step_flips(map, step.from, kind))
            ok = add_change(transitions, kind, switch_bit(mechanics, kind->name));
    }
    return ok;
}

// Where a variable and those below it add up to at least a number.
static Bdd adds_up_to(Transitions *transitions, uint32_t number, int64_t least)
{
    const Variable *variable = &transitions->variables.items[number];
    if (least <= -variable->most_spent)
        return BDD_ALL;
    if (least > variable->most_gained || transitions->bdds.health != BDD_FINE)
        return BDD_EMPTY;
    Pair sum = {(uint64_t)least, number};
    uint32_t known = interner_find(&transitions->sums, sum);
    if (known != NOT_INTERNED)
        return transitions->enough.items[known];
    Bdd without = adds_up_to(transitions, variable->below, least);
    Bdd with = adds_up_to(transitions, variable->below,
                          least - weight_of(mechanics_of(transitions), variable->kind));
    Bdd set = bdd_node(&transitions->bdds, number, without, with);
    if (interner_add(&transitions->sums, sum) == NOT_INTERNED ||
        !array_push(&transitions->enough, set))
        transitions->bdds.health = BDD_OUT_OF_MEMORY;
    return set;
}

// The inventories with at least so many keys of a name in hand.
static Bdd holding(Transitions *transitions, Name name, int64_t count)
{
    const Level *level = transitions->zones->level;
    int64_t held = walker_key_count(&level->walker, name);
    if (held >= count && !level->mechanics.names[name].is_spent)
        return BDD_ALL;
    const Variable *variables = transitions->variables.items;
    for (uint32_t number = transitions->highest[name]; number; number = variables[number].below)
        held -= bits_test(transitions->start, number);
    return adds_up_to(transitions, transitions->highest[name], count - held);
}

// The doors that are paid for earlier on a step.
typedef struct Payment {
    const Kind *door;
    const struct Payment *next;
} Payment;

// Those of a set of inventories that pass a barrier and the rest of its step.
static Bdd passing(Transitions *transitions, Bdd set, Barrier barrier, const Payment *owed)
{
    const Mechanics *mechanics = mechanics_of(transitions);
    Bdds *bdds = &transitions->bdds;
    const Kind *door = barrier.kind;
    if (!door || set == BDD_EMPTY || bdds->health != BDD_FINE)
        return set;
    Barrier next = barrier_next(mechanics->map, barrier);
    if (door->feature == GATE) {
        uint32_t flipped = transitions->of_bit[switch_bit(mechanics, door->name)];
        Bdd open = flipped ? bdd_where(bdds, flipped, !door->open) : door->open;
        return passing(transitions, bdd_and(bdds, set, open), next, owed);
    }
    uint32_t variable = transitions_paid(transitions, barrier);
    Bdd paid = variable ? bdd_where(bdds, variable, true) : BDD_EMPTY;
    Bdd others = bdd_minus(bdds, set, paid);
    int64_t needed = mechanics_keys_needed(mechanics, door);
    for (const Payment *earlier = owed; earlier; earlier = earlier->next)
        needed +=
            earlier->door->name == door->name ? mechanics_keys_needed(mechanics, earlier->door) : 0;
    if (others != BDD_EMPTY)
        others = bdd_and(bdds, others, holding(transitions, door->name, needed));
    others = passing(transitions, others, next, variable ? &(Payment){door, owed} : owed);
    return bdd_or(bdds, others, passing(transitions, bdd_and(bdds, set, paid), next, owed));
}

Bdd transitions_allowed(Transitions *transitions, const Transition *transition, Bdd set)
{
    const Level *level = transitions->zones->level;
    const Crossing *crossing = &level->regions.crossings.items[transition->crossing];
    if (transitions->zones->ends && bits_test(level->at_goal, crossing->from))
        set = bdd_minus(&transitions->bdds, set, transitions->collected);
    return passing(transitions, set, barrier_first(level->map, crossing->step), NULL);
}

static const Variable *changed(const Transitions *transitions, const Transition *transition,
                               size_t i, uint32_t *number)
{
    *number = transitions->changes.items[transition->first_change + i];
    return &transitions->variables.items[*number];
}

Bdd transitions_with_keys_for(Transitions *transitions, const Transition *transition)
{
    if (!transition->pays || transition->change_count > 1)
        return BDD_ALL;
    const Kind *door = changed(transitions, transition, 0, &(uint32_t){0})->kind;
    return holding(transitions, door->name, mechanics_keys_needed(mechanics_of(transitions), door));
}

static void sum_up_changes(Transitions *transitions, Transition *transition)
{
    Bdds *bdds = &transitions->bdds;
    Bdd unchanged = BDD_ALL;
    transition->only_fetches = transition->change_count > 0;
    for (uint32_t i = 0, number; i < transition->change_count; i++) {
        const Kind *kind = changed(transitions, transition, i, &number)->kind;
        const NameUse *use = &mechanics_of(transitions)->names[kind->name];
        Feature feature = kind->feature;
        transition->only_fetches &= feature == KEY && use->is_spent && !use->is_collected;
        transition->pays |= feature == LOCK;
        unchanged =
            feature == SWITCH ? BDD_EMPTY : bdd_and(bdds, unchanged, bdd_where(bdds, number, true));
    }
    transition->idle = transitions_allowed(transitions, transition, unchanged);
}

// Two crossings are one transition if they join the same zones, and pass and enter the same kinds.
// For a key or a door that spends one, or a switch, they must make the same changes too.
static bool add_crossing(Transitions *transitions, Interner *known, uint32_t number)
{
    const Zones *zones = transitions->zones;
    const Map *map = zones->level->map;
    const Crossing *crossing = &zones->level->regions.crossings.items[number];
    Step step = crossing->step;
    Numbers *changes = &transitions->changes;
    Transition transition = {zones->of_region[crossing->from], zones->of_region[crossing->to],
                             number, .first_change = (uint32_t)changes->count};
    if (!list_changes(transitions, step) || !array_reserve(changes, 4))
        return false;
    transition.change_count = (uint32_t)changes->count - transition.first_change;
    uint32_t traits[4] = {transition.from, transition.to,
                          (uint32_t)(step_edge(map, step.from, step.direction) - map->kinds),
                          (uint32_t)(step_entry(map, step.from, step.direction) - map->kinds)};
    memcpy(changes->items + changes->count, traits, sizeof traits);
    uint32_t same = interner_add_bytes(known, changes->items + transition.first_change,
                                       transition.change_count * sizeof(uint32_t) + sizeof traits);
    transitions->of_crossing[number] = same;
    if (same == transitions->list.count)
        return array_push(&transitions->list, transition);
    changes->count = transition.first_change;
    return same != NOT_INTERNED;
}

// A key that has no variable stays as it is at the start.
static void find_collected(Transitions *transitions)
{
    const Level *level = transitions->zones->level;
    Bdds *bdds = &transitions->bdds;
    transitions->collected = BDD_ALL;
    for (uint32_t number = 1; number < transitions->variables.count; number++) {
        const Kind *kind = transitions->variables.items[number].kind;
        if (kind->feature == KEY && level->mechanics.names[kind->name].is_collected)
            transitions->collected = bdd_node(bdds, number, BDD_EMPTY, transitions->collected);
    }
    EACH(const Tile, tile, &level->mechanics.tracked_keys)
        EACH_KIND(key, level->map, map_kind(level->map, *tile))
            if (key->feature == KEY && level->mechanics.names[key->name].is_collected &&
                !transitions->of_bit[mechanics_key_bit(&level->mechanics, key, *tile)] &&
                !walker_has_taken(&level->walker, key, *tile))
                transitions->collected = BDD_EMPTY;
}

bool transitions_init(Transitions *transitions, const Zones *zones)
{
    const Level *level = zones->level;
    size_t bits = level->mechanics.width * WORD_BITS;
    *transitions = (Transitions){
        zones, .of_crossing = memory_alloc(level->regions.crossings.count, sizeof(uint32_t)),
        .start = bits_new(bits + 1), .of_bit = memory_zeroed(bits, sizeof(uint32_t)),
        .highest = memory_zeroed((size_t)level->map->name_count + 1, sizeof(uint32_t))};
    if (!transitions->of_crossing || !transitions->start || !transitions->of_bit ||
        !transitions->highest || !bdds_init(&transitions->bdds) ||
        !array_push(&transitions->variables, (Variable){0}))
        return false;
    for (size_t crossing = 0; crossing < level->regions.crossings.count; crossing++)
        transitions->of_crossing[crossing] = NO_NODE;
    Interner known = {0};
    bool ok = true;
    EACH(const uint32_t, crossing, &zones->exits)
        ok = ok && add_crossing(transitions, &known, *crossing);
    interner_free(&known);
    if (!ok)
        return false;
    if (transitions->variables.count > BDD_MOST_VARIABLES)
        transitions->bdds.health = BDD_OVER_BUDGET;
    find_collected(transitions);
    EACH(Transition, transition, &transitions->list)
        sum_up_changes(transitions, transition);
    return true;
}

void transitions_free(Transitions *transitions)
{
    bdds_free(&transitions->bdds);
    free(transitions->variables.items);
    free(transitions->list.items);
    free(transitions->changes.items);
    free(transitions->of_crossing);
    free(transitions->start);
    free(transitions->of_bit);
    free(transitions->highest);
    interner_free(&transitions->sums);
    free(transitions->enough.items);
}

Bdd transitions_after(Transitions *transitions, const Transition *transition, Bdd set)
{
    for (uint32_t i = 0, number; i < transition->change_count; i++)
        set = changed(transitions, transition, i, &number)->kind->feature == SWITCH
                  ? bdd_flip(&transitions->bdds, set, number)
                  : bdd_set(&transitions->bdds, set, number);
    return set;
}

Bdd transitions_before(Transitions *transitions, const Transition *transition, Bdd set)
{
    for (uint32_t i = 0, number; i < transition->change_count; i++)
        set = changed(transitions, transition, i, &number)->kind->feature == SWITCH
                  ? bdd_flip(&transitions->bdds, set, number)
                  : bdd_before_set(&transitions->bdds, set, number);
    return set;
}

void transitions_apply(const Transitions *transitions, const Transition *transition, Word *vector)
{
    for (uint32_t i = 0, number; i < transition->change_count; i++)
        if (changed(transitions, transition, i, &number)->kind->feature == SWITCH ||
            !bits_test(vector, number))
            bits_flip(vector, number);
}

// Takes the changes back one at a time, the last first.
void transitions_undo(Transitions *transitions, const Transition *transition, Bdd set, Word *vector)
{
    Bdds *bdds = &transitions->bdds;
    Transition rest = *transition;
    while (rest.change_count > 0) {
        uint32_t number;
        bool flips =
            changed(transitions, &rest, --rest.change_count, &number)->kind->feature == SWITCH;
        bits_flip(vector, number);
        if (!flips && !bdd_has(bdds, transitions_after(transitions, &rest, set), vector))
            bits_set(vector, number);
    }
}

Bdd transitions_put_back(Transitions *transitions, const Transition *transition, Bdd set)
{
    Bdds *bdds = &transitions->bdds;
    for (uint32_t i = 0, number; i < transition->change_count; i++) {
        Name name = changed(transitions, transition, i, &number)->kind->name;
        if (!bits_test(transitions->start, number))
            set = bdd_or(
                bdds, set,
                bdd_and(bdds, bdd_before_set(bdds, set, number), holding(transitions, name, 0)));
    }
    return set;
}

bool transitions_take_again(Transitions *transitions, Bdd set, Word *vector)
{
    Bdds *bdds = &transitions->bdds;
    Bdd richer = BDD_ALL;
    for (uint32_t number = 1; number < transitions->variables.count; number++) {
        const Kind *kind = transitions->variables.items[number].kind;
        if (bits_test(vector, number))
            richer = bdd_node(bdds, number, BDD_EMPTY, richer);
        else if (kind->feature != KEY || !mechanics_of(transitions)->names[kind->name].is_spent)
            richer = bdd_node(bdds, number, richer, BDD_EMPTY);
    }
    return bdd_move_into(bdds, bdd_and(bdds, set, richer), vector);
}
