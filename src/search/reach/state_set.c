#include "search/reach/state_set.h"

enum { MOST_BYTES = 96 << 20, CROSSINGS_PER_STATE = 32, LOOKUPS_PER_STATE = 4 };

uint32_t state_set_add(StateSet *states, const Walker *walker, uint32_t region, Arrival arrival)
{
    size_t width = walker->mechanics->width;
    if (!array_reserve(&states->key, width + 1))
        return NOT_INTERNED;
    states->lookups++;
    states->key.items[0] = region;
    memcpy(states->key.items + 1, walker->inventory, width * sizeof(Word));
    uint32_t number =
        interner_add_bytes(&states->keys, states->key.items, (width + 1) * sizeof(Word));
    if (number == states->arrivals.count && !array_push(&states->arrivals, arrival))
        return NOT_INTERNED;
    return number;
}

uint32_t state_set_load(const StateSet *states, uint32_t number, Walker *walker)
{
    const Word *key = interner_key(&states->keys, number);
    memcpy(walker->inventory, key + 1, walker->mechanics->width * sizeof(Word));
    return (uint32_t)key[0];
}

// A walker that can go back after paying might as well have paid from home, and so all the ways
// through one door make one state.
uint32_t state_set_add_payment(StateSet *states, Closure *closure, NodeExit payment, Position home,
                               Arrival *arrival)
{
    const Regions *regions = closure->regions;
    const Crossing *crossing = &regions->crossings.items[payment.crossing];
    bool leaves_start_door =
        payment.node == 0 && can_bar(map_kind(regions->map, crossing->step.from));
    bool returns = crossing->two_way && closure->nodes.items[payment.node].returns &&
                   !leaves_start_door && !closure_payment_can_strand(closure, crossing->step);
    Walker *payer = &states->payer;
    *arrival = (Arrival){returns ? ARRIVAL_PAYMENT : ARRIVAL_ONE_WAY, arrival->parent,
                         payment.crossing, closure_position(closure, payment.node)};
    uint64_t toggles = returns ? home.toggles : arrival->from.toggles;
    if (!returns && !closure_cross_toggles(closure, crossing, &toggles))
        return NOT_INTERNED;
    closure_set_toggles(closure, toggles);
    if (!walker_copy(payer, &closure->walker))
        return NOT_INTERNED;
    walker_pay(payer, crossing->step.from, crossing->step.direction);
    return state_set_add(states, payer, returns ? home.region : crossing->to, *arrival);
}

bool state_set_is_over_budget(const StateSet *states, uint64_t work)
{
    return states->arrivals.count > KEY_STATE_BUDGET || states->keys.keys.count > MOST_BYTES ||
           work / CROSSINGS_PER_STATE > KEY_STATE_BUDGET ||
           states->lookups / LOOKUPS_PER_STATE > KEY_STATE_BUDGET;
}

void state_set_clear(StateSet *states)
{
    interner_clear(&states->keys);
    states->arrivals.count = states->lookups = 0;
}

void state_set_free(StateSet *states)
{
    interner_free(&states->keys);
    free(states->arrivals.items);
    free(states->key.items);
    walker_free(&states->payer);
    *states = (StateSet){0};
}
