#include "search/reach/reach.h"

void reach_free(Reach *reach)
{
    free(reach->reached.items);
    free(reach->until.items);
    closure_free(&reach->closure);
    state_set_free(&reach->states);
    free(reach->pending.items);
    walker_free(&reach->walker);
    *reach = (Reach){0};
}

static void note_reached(Reach *reach)
{
    const Closure *closure = &reach->closure;
    EACH(const ClosureNode, node, &closure->nodes)
        bits_set(reach->reached.items, node->region);
    reach->found = closure->limits.until && closure->found != NO_NODE;
}

// Whether an optimistic walker gets anywhere that is still wanted. If so, and the whole answer is
// wanted, lets the exact one stop as soon as it has done as well.
static bool check_promise(Reach *reach, uint32_t region, ClosureLimits *limits, bool *promising)
{
    Closure *closure = &reach->closure;
    if (!closure_run(closure, &reach->walker, region, CLOSURE_OPTIMISTIC, *limits))
        return false;
    *promising = closure->found != NO_NODE;
    if (limits->until)
        return true;
    limits->until_regions = closure->region_count;
    for (size_t i = 0; !*promising && i < closure->nodes.count; i++)
        *promising = !reach_has_region(reach, closure->nodes.items[i].region);
    return true;
}

static bool has_items_of_no_return(const Closure *closure)
{
    EACH(const ClosureNode, node, &closure->nodes)
        if (!node->returns && closure_wants(closure, &closure->walker, node->region))
            return true;
    return false;
}

// Adds a state for each item of no return that the walker can come to before any other.
static bool branch_on_items(Reach *reach, uint32_t parent, Position home)
{
    Closure *closure = &reach->closure;
    closure_set_toggles(closure, home.toggles);
    if (!walker_copy(&reach->walker, &closure->walker) ||
        !closure_run(closure, &reach->walker, home.region, CLOSURE_UP_TO_ITEMS, closure->limits))
        return false;
    for (uint32_t node = 0; node < closure->nodes.count; node++) {
        Position at = closure_position(closure, node);
        if (!closure_wants(closure, &closure->walker, at.region))
            continue;
        closure_set_toggles(closure, at.toggles);
        Arrival arrival = {ARRIVAL_ONE_WAY, parent, NO_CROSSING, at};
        if (state_set_add(&reach->states, &closure->walker, at.region, arrival) == NOT_INTERNED)
            return false;
    }
    return true;
}

// Adds the states that the last closure leads to, unless an equal one has done so.
static bool branch(Reach *reach, uint32_t parent)
{
    Closure *closure = &reach->closure;
    StateSet *states = &reach->states;
    bool has_items = has_items_of_no_return(closure);
    if (!has_items && closure->payments.count == 0)
        return true;
    Position home = closure_home(closure);
    closure_set_toggles(closure, home.toggles);
    size_t known = states->arrivals.count;
    uint32_t same =
        state_set_add(states, &closure->walker, home.region, (Arrival){ARRIVAL_SAME, parent});
    if (same == NOT_INTERNED)
        return false;
    if (same < known && same != parent)
        return true;

    size_t first = states->arrivals.count;
    EACH(const NodeExit, payment, &closure->payments)
        if (state_set_add_payment(states, closure, *payment, home, &(Arrival){.parent = parent}) ==
            NOT_INTERNED)
            return false;
    if (has_items && !branch_on_items(reach, parent, home))
        return false;
    for (size_t number = states->arrivals.count; number-- > first;)
        if (!array_push(&reach->pending, (uint32_t)number))
            return false;
    return true;
}

static bool follow(Reach *reach, uint32_t state, ClosureLimits limits)
{
    Closure *closure = &reach->closure;
    uint32_t region = state_set_load(&reach->states, state, &reach->walker);
    bool promising = true;
    if ((state > 0 || closure->toggles.count > 0) &&
        !check_promise(reach, region, &limits, &promising))
        return false;
    if (!promising)
        return true;
    if (!closure_run(closure, &reach->walker, region, CLOSURE_FETCHING, limits))
        return false;
    note_reached(reach);
    reach->last_state = state;
    return closure->found != NO_NODE || branch(reach, state);
}

static bool begin(Reach *reach, const Regions *regions, const Tiles *until)
{
    size_t words = regions->count / WORD_BITS + 1;
    reach->regions = regions;
    reach->found = false;
    reach->pending.count = 0;
    state_set_clear(&reach->states);
    if (!array_reserve(&reach->reached, words) || !array_reserve(&reach->until, words))
        return false;
    memset(reach->reached.items, 0, words * sizeof(Word));
    if (!until)
        return true;
    memset(reach->until.items, 0, words * sizeof(Word));
    EACH(const Tile, tile, until) {
        if (map_is_wall(regions->map, *tile))
            continue;
        bits_set(reach->until.items, regions_at(regions, *tile));
        bits_set(reach->until.items, regions_in_portal(regions, *tile));
    }
    return true;
}

// Names whichever way of committing itself has made more of the walker's states.
static bool fail_over_budget(const Reach *reach, Error *error)
{
    size_t payments = 0;
    size_t others = 0;
    EACH(const Arrival, arrival, &reach->states.arrivals) {
        payments += arrival->crossing != NO_CROSSING && arrival->kind != ARRIVAL_SAME;
        others += arrival->crossing == NO_CROSSING;
    }
    return fail(error, ERROR_BUDGET,
                "the search is past its limit of %d states, for %s; hold some keys from the start "
                "with " SETTING_HELD_KEYS,
                KEY_STATE_BUDGET,
                payments >= others
                    ? "the doors that spend keys can be opened in too many orders"
                    : "there are too many ways past keys and switches that allow no return");
}

bool reach_search(Reach *reach, const Regions *regions, ReachRequest request, Error *error)
{
    Closure *closure = &reach->closure;
    if (!begin(reach, regions, request.until) || !walker_copy(&reach->walker, request.walker) ||
        !closure_prepare(closure, regions, request.walker->mechanics, error))
        return false;
    uint32_t region = regions_of_walker(regions, request.walker);
    ClosureLimits limits = {request.closed,
                            request.takes,
                            request.leaves,
                            request.until ? reach->until.items : NULL,
                            .collects = request.collects,
                            .ignores_doors = request.ignores_doors};
    if (request.ignores_doors && !request.collects) {
        if (!closure_run(closure, request.walker, region, CLOSURE_DOORS_OPEN, limits))
            return false;
        note_reached(reach);
        return true;
    }
    if (!array_push(&reach->pending, 0) ||
        state_set_add(&reach->states, request.walker, region, (Arrival){0}) == NOT_INTERNED)
        return false;
    for (uint64_t work = closure->work; reach->pending.count > 0 && !reach->found;) {
        if (state_set_is_over_budget(&reach->states, closure->work - work))
            return fail_over_budget(reach, error);
        if (!follow(reach, reach->pending.items[--reach->pending.count], limits))
            return false;
    }
    return true;
}

Tile reach_missed_key(Reach *reach)
{
    EACH(const Tile, key, &reach->walker.mechanics->tracked_keys)
        if (reach_has(reach, *key))
            walker_start(&reach->walker, *key);
    return closure_missing_key(&reach->walker, &(size_t){0});
}

bool reach_has_any(const Reach *reach, const Tiles *tiles)
{
    EACH(const Tile, tile, tiles)
        if (reach_has(reach, *tile))
            return true;
    return false;
}
