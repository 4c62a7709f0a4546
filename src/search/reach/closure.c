#include "search/reach/closure.h"

enum { MOST_TOGGLES = 64, MOST_SLOTS = 32 * KEY_STATE_BUDGET };

static bool fail_for_toggles(const Closure *closure)
{
    size_t count = 0;
    EACH(const ClosureName, name, &closure->names)
        count += name->role == SWITCH_TOGGLE;
    return fail(closure->error, ERROR_BUDGET,
                "the search is past its limit of %d states, for the map has %zu switches that can "
                "shut gates as well as open them; let several gates share a name, or read the "
                "needless switches as floor",
                KEY_STATE_BUDGET, count);
}

static bool assign_role(Closure *closure, Name name, Direction way_off)
{
    ClosureName *use = &closure->names.items[name];
    if (use->role == SWITCH_TOGGLE || !(use->has_open_gate || use->has_shut_gate))
        return true;
    bool is_lever = use->has_open_gate != use->has_shut_gate && way_off != USE;
    use->role = is_lever ? SWITCH_LEVER : SWITCH_TOGGLE;
    use->bit = (uint32_t)closure->toggles.count;
    return is_lever || use->bit >= MOST_TOGGLES || array_push(&closure->toggles, name);
}

static bool assign_roles(Closure *closure)
{
    const Map *map = closure->regions->map;
    closure->toggles.count = 0;
    EACH(const Step, way_off, &closure->regions->switches)
        EACH_KIND(kind, map, map_kind(map, way_off->from))
            if (kind->feature == SWITCH && !assign_role(closure, kind->name, way_off->direction))
                return false;
    return true;
}

bool closure_prepare(Closure *closure, const Regions *regions, const Mechanics *mechanics,
                     Error *error)
{
    const Map *map = mechanics->map;
    size_t count = (size_t)map->name_count + 1;
    closure->regions = regions;
    closure->error = error;
    closure->names.count = 0;
    if (!array_reserve(&closure->names, count))
        return false;
    closure->names.count = count;
    memset(closure->names.items, 0, count * sizeof(ClosureName));
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++) {
        const Kind *kind = &map->kinds[number];
        ClosureName *use = &closure->names.items[kind->name];
        use->has_open_gate |= kind->feature == GATE && kind->open;
        use->has_shut_gate |= kind->feature == GATE && !kind->open;
        use->has_keeping_lock |= kind->feature == LOCK && !kind->spends;
    }
    return assign_roles(closure);
}

void closure_free(Closure *closure)
{
    walker_free(&closure->walker);
    free(closure->nodes.items);
    free(closure->stops.items);
    free(closure->payments.items);
    free(closure->names.items);
    free(closure->toggles.items);
    interner_free(&closure->layers);
    free(closure->slots.items);
    free(closure->queues[0].items);
    free(closure->queues[1].items);
    free(closure->returning.items);
    free(closure->visits.items);
    free(closure->woken.items);
    free(closure->lists.items);
    *closure = (Closure){0};
}

static uint64_t toggles_of(const Closure *closure, uint32_t layer)
{
    return *(const uint64_t *)interner_key(&closure->layers, layer);
}

Position closure_position(const Closure *closure, uint32_t node)
{
    const ClosureNode *at = &closure->nodes.items[node];
    return (Position){at->region, toggles_of(closure, at->layer)};
}

uint32_t closure_find(const Closure *closure, Position position)
{
    for (uint32_t node = 0; node < closure->nodes.count; node++) {
        Position at = closure_position(closure, node);
        if (at.region == position.region && at.toggles == position.toggles)
            return node;
    }
    return NO_NODE;
}

static Position position_of(const Closure *closure, const Walker *walker, uint32_t region)
{
    Position position = {region};
    for (size_t bit = 0; bit < closure->toggles.count; bit++)
        position.toggles |= (uint64_t)walker_has_flipped(walker, closure->toggles.items[bit])
                            << bit;
    return position;
}

Position closure_home(const Closure *closure)
{
    Position least = closure_position(closure, 0);
    for (uint32_t node = 1; node < closure->nodes.count; node++) {
        const ClosureNode *at = &closure->nodes.items[node];
        if (at->returns &&
            (at->region < least.region ||
             (at->region == least.region && toggles_of(closure, at->layer) < least.toggles)))
            least = closure_position(closure, node);
    }
    return least;
}

void closure_set_toggles(Closure *closure, uint64_t toggles)
{
    for (Word changed = closure->flipped ^ toggles; changed;)
        walker_flip(&closure->walker, closure->toggles.items[word_take_lowest(&changed)]);
    closure->flipped = toggles;
}

// The slots are never cleared: one counts only if the node that it names is of that position.
bool closure_has_region(const Closure *closure, uint32_t region)
{
    uint32_t node = closure->slots.items[region];
    return node < closure->nodes.count && closure->nodes.items[node].region == region;
}

static bool find_layer(Closure *closure, uint64_t toggles, uint32_t *layer)
{
    *layer = interner_add_bytes(&closure->layers, &toggles, sizeof toggles);
    if (*layer == NOT_INTERNED)
        return false;
    Numbers *slots = &closure->slots;
    size_t needed = ((size_t)*layer + 2) * closure->regions->count;
    if (*layer > 0 && (needed > MOST_SLOTS || closure->nodes.count > 2 * KEY_STATE_BUDGET))
        return fail_for_toggles(closure);
    if (needed <= slots->count)
        return true;
    if (!array_reserve(slots, needed - slots->count))
        return false;
    memset(slots->items + slots->count, 0, (needed - slots->count) * sizeof *slots->items);
    slots->count = needed;
    return true;
}

bool closure_should_pull(const Closure *closure, const Walker *walker, Name name)
{
    const ClosureName *use = &closure->names.items[name];
    return use->role == SWITCH_LEVER && walker_has_flipped(walker, name) == use->has_open_gate;
}

static bool wants_item(const Closure *closure, const Walker *walker, const Kind *kind, Tile tile)
{
    const ClosureLimits *limits = &closure->limits;
    if (limits->collects && kind->feature == KEY &&
        walker->mechanics->names[kind->name].is_collected)
        return !walker_has_taken(walker, kind, tile);
    if (limits->ignores_doors)
        return false;
    if (kind->feature == SWITCH && closure->mode == CLOSURE_OPTIMISTIC)
        return !closure->names.items[kind->name].can_flip;
    if (kind->feature == SWITCH)
        return closure_should_pull(closure, walker, kind->name) &&
               regions_way_off_switch(closure->regions, tile) != USE;
    return kind->feature == KEY && walker->mechanics->names[kind->name].has_lock &&
           kind->name != limits->leaves &&
           (!limits->takes || bits_test(limits->takes, kind->name)) &&
           !walker_has_taken(walker, kind, tile);
}

static bool has_items(const Regions *regions, uint32_t region)
{
    return regions->first_item && regions->first_item[region] < regions->first_item[region + 1];
}

bool closure_wants(const Closure *closure, const Walker *walker, uint32_t region)
{
    const Regions *regions = closure->regions;
    if (!has_items(regions, region))
        return false;
    for (uint32_t i = regions->first_item[region]; i < regions->first_item[region + 1]; i++)
        EACH_KIND(kind, regions->map, map_kind(regions->map, regions->items[i]))
            if (wants_item(closure, walker, kind, regions->items[i]))
                return true;
    return false;
}

static bool take_item(Closure *closure, const Kind *kind, Tile tile)
{
    if (!wants_item(closure, &closure->walker, kind, tile))
        return true;
    if (kind->feature == KEY)
        walker_take_key(&closure->walker, kind, tile);
    else if (closure->mode == CLOSURE_OPTIMISTIC)
        closure->names.items[kind->name].can_flip = true;
    else
        walker_flip(&closure->walker, kind->name);
    return array_push(&closure->woken, kind->name);
}

static bool take_items(Closure *closure, uint32_t node)
{
    const Regions *regions = closure->regions;
    uint32_t region = closure->nodes.items[node].region;
    size_t woken = closure->woken.count;
    for (uint32_t i = regions->first_item[region]; i < regions->first_item[region + 1]; i++)
        EACH_KIND(kind, regions->map, map_kind(regions->map, regions->items[i]))
            if (!take_item(closure, kind, regions->items[i]))
                return false;
    return closure->woken.count == woken || array_push(&closure->stops, node);
}

static bool add_to_list(Closure *closure, uint32_t *list, uint32_t node, uint32_t crossing)
{
    if (!array_push(&closure->lists, (NodeExit){node, crossing, *list}))
        return false;
    *list = (uint32_t)closure->lists.count - 1;
    return true;
}

// A node has a way back to the origin, and so have all that lead to it.
static bool mark_returning(Closure *closure, uint32_t node)
{
    Numbers *pending = &closure->returning;
    for (pending->count = 0;; node = pending->items[--pending->count]) {
        ClosureNode *at = &closure->nodes.items[node];
        if (!at->returns) {
            at->returns = true;
            if (has_items(closure->regions, at->region) && !array_push(&closure->visits, node))
                return false;
            for (uint32_t i = at->sources; i != NO_NODE; i = closure->lists.items[i].next)
                if (!array_push(pending, closure->lists.items[i].node))
                    return false;
        }
        if (pending->count == 0)
            return true;
    }
}

Tile closure_missing_key(const Walker *walker, size_t *next)
{
    const Mechanics *mechanics = walker->mechanics;
    for (; *next < mechanics->tracked_keys.count; ++*next)
        if (walker_has_yet_to_collect(walker, mechanics->tracked_keys.items[*next]))
            return mechanics->tracked_keys.items[*next];
    return 0;
}

// A walker can fetch its keys first and arrive afterwards, in whichever order they were found.
static void check_arrival(Closure *closure)
{
    if (closure->found == NO_NODE &&
        !(closure->limits.collects && closure_missing_key(&closure->walker, &closure->collected)))
        closure->found = closure->arrived;
}

static bool is_at_limit(const Closure *closure, ClosureNode node)
{
    const ClosureLimits *limits = &closure->limits;
    return closure->region_count == limits->until_regions ||
           (limits->until_at && limits->until_at->region == node.region &&
            limits->until_at->toggles == toggles_of(closure, node.layer));
}

// The number of the node at this position, which is added if it is new; NO_NODE on a failure.
static ALWAYS_INLINE uint32_t arrive(Closure *closure, ClosureNode node)
{
    uint32_t *slot =
        &closure->slots.items[((size_t)node.layer + 1) * closure->regions->count + node.region];
    uint32_t number = (uint32_t)closure->nodes.count;
    if (*slot < number && closure->nodes.items[*slot].region == node.region &&
        closure->nodes.items[*slot].layer == node.layer)
        return *slot;
    bool seen = closure_has_region(closure, node.region);
    if (!array_push(&closure->nodes, node) || !array_push(&closure->queues[seen], number))
        return NO_NODE;
    *slot = number;
    if (!seen) {
        closure->slots.items[node.region] = number;
        closure->region_count++;
    }
    const Word *until = closure->limits.until;
    if (until && closure->arrived == NO_NODE && bits_test(until, node.region)) {
        closure->arrived = number;
        check_arrival(closure);
    }
    if (closure->found == NO_NODE && is_at_limit(closure, node))
        closure->found = number;
    if (closure->mode == CLOSURE_OPTIMISTIC && !mark_returning(closure, number))
        return NO_NODE;
    return number;
}

bool closure_payment_can_strand(const Closure *closure, Step step)
{
    const Map *map = closure->regions->map;
    const Kind *chains[] = {step_edge(map, step.from, step.direction),
                            step_entry(map, step.from, step.direction)};
    for (size_t i = 0; i < LENGTH(chains); i++)
        EACH_KIND(door, map, chains[i])
            if (door->spends && closure->names.items[door->name].has_keeping_lock)
                return true;
    return false;
}

bool closure_cross_toggles(const Closure *closure, const Crossing *crossing, uint64_t *toggles)
{
    const Map *map = closure->regions->map;
    Tile to = step_target(map, crossing->step.from, crossing->step.direction);
    EACH_KIND(kind, map, map_kind(map, to)) {
        const ClosureName *use = &closure->names.items[kind->name];
        if (kind->feature != SWITCH || use->role != SWITCH_TOGGLE ||
            !step_flips(map, crossing->step.from, kind))
            continue;
        if (use->bit >= MOST_TOGGLES)
            return fail_for_toggles(closure);
        *toggles ^= (uint64_t)1 << use->bit;
    }
    return true;
}

static ALWAYS_INLINE bool cross(Closure *closure, uint32_t from, uint32_t number)
{
    const Crossing *crossing = &closure->regions->crossings.items[number];
    ClosureMode mode = closure->mode;
    uint32_t layer = closure->nodes.items[from].layer;
    bool heeds_doors = !closure->limits.ignores_doors;
    closure->work++;
    if (crossing->has_door && heeds_doors) {
        const Walker *walker = &closure->walker;
        if (closure->layers.count > 1)
            closure_set_toggles(closure, toggles_of(closure, layer));
        const Kind *door = walker_barred_by(walker, crossing->step.from, crossing->step.direction);
        if (door && !(door->feature == GATE && closure->names.items[door->name].can_flip))
            return add_to_list(closure, &closure->names.items[door->name].waiting, from, number);
        if (mode != CLOSURE_OPTIMISTIC && walker->mechanics->door_count > 0 &&
            walker_preview(walker, crossing->step.from, crossing->step.direction) ==
                DOORS_TAKE_KEYS)
            return array_push(&closure->payments, (NodeExit){from, number});
    }
    if (crossing->flips && mode != CLOSURE_OPTIMISTIC && heeds_doors) {
        uint64_t toggles = toggles_of(closure, layer);
        if (!closure_cross_toggles(closure, crossing, &toggles) ||
            !find_layer(closure, toggles, &layer))
            return false;
    }
    uint32_t to = arrive(closure, (ClosureNode){crossing->to, layer, from, number, NO_NODE});
    if (to == NO_NODE)
        return false;
    if (mode != CLOSURE_FETCHING || closure->nodes.items[from].returns)
        return true;
    if (closure->nodes.items[to].returns)
        return mark_returning(closure, from);
    return add_to_list(closure, &closure->nodes.items[to].sources, from, number);
}

static bool expand(Closure *closure, uint32_t node)
{
    uint32_t region = closure->nodes.items[node].region;
    const Word *closed = closure->limits.closed;
    if (closure->mode == CLOSURE_UP_TO_ITEMS && closure_wants(closure, &closure->walker, region))
        return true;
    EACH_EXIT(crossing, closure->regions, region)
        if (!(closed && bits_test(closed, crossing)) && !cross(closure, node, crossing))
            return false;
    return true;
}

// Tries again the crossings that wait for the names that have been woken.
static bool wake(Closure *closure)
{
    array_sort(&closure->woken, tile_order);
    for (size_t i = 0; i < closure->woken.count; i++) {
        uint32_t name = closure->woken.items[i];
        if (i > 0 && name == closure->woken.items[i - 1])
            continue;
        uint32_t next = closure->names.items[name].waiting;
        closure->names.items[name].waiting = NO_NODE;
        while (next != NO_NODE) {
            NodeExit waiting = closure->lists.items[next];
            if (!cross(closure, waiting.node, waiting.crossing))
                return false;
            next = waiting.next;
        }
    }
    closure->woken.count = 0;
    return true;
}

// Keys are taken only when there is nowhere else to go, so that the stops before a place is found
// are few.
static bool spread(Closure *closure)
{
    while (closure->found == NO_NODE) {
        int queue = closure->heads[0] < closure->queues[0].count ? 0 : 1;
        if (queue == 1 && closure->visits.count > 0) {
            EACH(const uint32_t, node, &closure->visits)
                if (!take_items(closure, *node))
                    return false;
            closure->visits.count = 0;
            check_arrival(closure);
            if (!wake(closure))
                return false;
        } else if (closure->heads[queue] == closure->queues[queue].count) {
            break;
        } else if (!expand(closure, closure->queues[queue].items[closure->heads[queue]++])) {
            return false;
        }
    }
    return true;
}

bool closure_run(Closure *closure, const Walker *walker, uint32_t region, ClosureMode mode,
                 ClosureLimits limits)
{
    closure->mode = mode;
    closure->limits = limits;
    closure->limits.ignores_doors |= mode == CLOSURE_DOORS_OPEN;
    closure->found = closure->arrived = NO_NODE;
    closure->collected = 0;
    closure->region_count = 0;
    closure->nodes.count = closure->stops.count = closure->payments.count = 0;
    closure->visits.count = closure->woken.count = closure->lists.count = 0;
    closure->queues[0].count = closure->queues[1].count = closure->heads[0] = closure->heads[1] = 0;
    closure->flipped = position_of(closure, walker, region).toggles;
    closure->work += 1 + closure->names.count / 16;
    EACH(ClosureName, name, &closure->names) {
        name->waiting = NO_NODE;
        name->can_flip = false;
    }
    interner_clear(&closure->layers);
    uint32_t layer = 0;
    if (!walker_copy(&closure->walker, walker) || !find_layer(closure, closure->flipped, &layer))
        return false;
    if (arrive(closure, (ClosureNode){region, layer, NO_NODE, NO_CROSSING, NO_NODE}) == NO_NODE)
        return false;
    if (mode == CLOSURE_FETCHING && !mark_returning(closure, 0))
        return false;
    return spread(closure);
}

bool closure_resume(Closure *closure)
{
    for (Name name = 1; name < closure->names.count; name++)
        if (closure->names.items[name].waiting != NO_NODE && !array_push(&closure->woken, name))
            return false;
    return wake(closure) && spread(closure);
}
