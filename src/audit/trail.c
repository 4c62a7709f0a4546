#include "audit/trail.h"

#include "audit/things.h"

enum { STEP_BITS = 3 };

void trail_free(Trail *trail)
{
    walker_free(&trail->walker);
    closure_free(&trail->closure);
    free(trail->stops.items);
    free(trail->crossings.items);
    free(trail->states.items);
    free(trail->marks);
    free(trail->floods);
    free(trail->queue.items);
}

bool trail_begin(Trail *trail, const Walker *walker, const Word *closed, bool collects, Path *path)
{
    trail->collects = collects;
    trail->path = path;
    trail->closed = closed;
    if (!trail->marks) {
        EACH(const Crossing, crossing, &trail->regions->crossings)
            trail->has_one_way |= !crossing->two_way;
        trail->marks = memory_zeroed(trail->table->map->size, sizeof *trail->marks);
        trail->floods = memory_zeroed(trail->regions->count, sizeof *trail->floods);
        if (!trail->marks || !trail->floods ||
            !closure_prepare(&trail->closure, trail->regions, walker->mechanics, trail->error))
            return false;
    }
    return walker_copy(&trail->walker, walker);
}

static bool is_flooded(const Trail *trail, const RegionFlood *flood, Tile tile)
{
    return trail->marks[tile] >> STEP_BITS == flood->number;
}

// Breadth first, straight steps before diagonal ones, until `target` is seen.
static bool flood_region(Trail *trail, uint32_t region, Tile target)
{
    const Map *map = trail->table->map;
    RegionFlood *flood = &trail->floods[region];
    *flood = (RegionFlood){trail->walker.at, ++trail->flood_count};
    trail->marks[flood->source] = flood->number << STEP_BITS;
    trail->queue.count = 0;
    if (!array_push(&trail->queue, flood->source))
        return false;
    for (size_t i = 0; i < trail->queue.count && !is_flooded(trail, flood, target); i++) {
        Tile tile = trail->queue.items[i];
        for (unsigned n = 0; n < DIRECTION_COUNT; n++) {
            Direction way = 2 * n % DIRECTION_COUNT + n / 4;
            Tile next = map_step(map, tile, way);
            if (!move_table_allows(trail->table, tile, way) || is_flooded(trail, flood, next) ||
                regions_at(trail->regions, next) != region || can_bar(step_edge(map, tile, way)))
                continue;
            trail->marks[next] = flood->number << STEP_BITS | way;
            if (!array_push(&trail->queue, next))
                return false;
        }
    }
    trail->tiles_flooded += trail->queue.count;
    return true;
}

// Many trails leave from one tile, so a second flood from there covers the region and is kept.
bool trail_to_tile(Trail *trail, Tile tile)
{
    Tile source = trail->walker.at;
    uint32_t region = regions_at(trail->regions, source);
    const RegionFlood *flood = &trail->floods[region];
    if (tile == source)
        return true;
    bool again = flood->source == source;
    if (!(again && is_flooded(trail, flood, tile)) &&
        !flood_region(trail, region, again ? 0 : tile))
        return false;
    if (!is_flooded(trail, flood, tile))
        return false;
    size_t first = trail->path->count;
    for (Tile at = tile; at != source;) {
        Direction way = trail->marks[at] & ((1U << STEP_BITS) - 1);
        if (!array_push(trail->path, (uint8_t)way))
            return false;
        at = map_step(trail->table->map, at, opposite(way));
    }
    path_reverse_from(trail->path, first);
    trail->walker.at = tile;
    return true;
}

static bool take_step(Trail *trail, Direction direction)
{
    walker_step(&trail->walker, direction);
    return array_push(trail->path, (uint8_t)direction);
}

bool trail_cross(Trail *trail, uint32_t crossing)
{
    Step step = trail->regions->crossings.items[crossing].step;
    return trail_to_tile(trail, step.from) && take_step(trail, step.direction);
}

// A closure takes it that a lever's gates stay open, so a walker that has shut them steps off the
// lever and on again.
static bool pull_lever(Trail *trail)
{
    const Kind *lever = map_find(trail->table->map, trail->walker.at, SWITCH);
    if (!lever || !closure_should_pull(&trail->closure, &trail->walker, lever->name))
        return true;
    Direction way = regions_way_off_switch(trail->regions, trail->walker.at);
    return way == USE || (take_step(trail, way) && take_step(trail, opposite(way)));
}

static bool run_closure(Trail *trail, ClosureMode mode, ClosureLimits limits)
{
    limits.closed = trail->closed;
    limits.collects = trail->collects;
    return closure_run(&trail->closure, &trail->walker,
                       regions_of_walker(trail->regions, &trail->walker), mode, limits);
}

// Walks to where the last closure stopped.
static bool walk_to_found(Trail *trail)
{
    const ClosureNode *nodes = trail->closure.nodes.items;
    Numbers *crossings = &trail->crossings;
    if (trail->closure.found == NO_NODE)
        return false;
    crossings->count = 0;
    for (uint32_t node = trail->closure.found; node != 0; node = nodes[node].parent)
        if (!array_push(crossings, nodes[node].crossing))
            return false;
    while (crossings->count > 0)
        if (!trail_cross(trail, crossings->items[--crossings->count]) || !pull_lever(trail))
            return false;
    return true;
}

static void need_doors_of(const Trail *trail, uint32_t crossing, Word *needed)
{
    EACH_BARRIER(door, trail->table->map, trail->regions->crossings.items[crossing].step)
        bits_set(needed, door.kind->name);
}

static bool is_needed(const Trail *trail, Tile item, const Word *needed)
{
    const Map *map = trail->table->map;
    EACH_KIND(kind, map, map_kind(map, item))
        if (kind->feature <= SWITCH &&
            (bits_test(needed, kind->name) ||
             (trail->collects && trail->walker.mechanics->names[kind->name].is_collected)))
            return true;
    return false;
}

// Marks the names of the doors on the last closure's way to a node.
static void need_way_to(const Trail *trail, uint32_t node, Word *walked, Word *needed)
{
    const ClosureNode *nodes = trail->closure.nodes.items;
    for (; node != 0 && !bits_test(walked, node); node = nodes[node].parent) {
        bits_set(walked, node);
        need_doors_of(trail, nodes[node].crossing, needed);
    }
}

// Drops the stops whose item opens no door on the way to the end, or to a later stop.
static bool drop_needless_stops(Trail *trail, uint32_t end, uint32_t crossing)
{
    const Regions *regions = trail->regions;
    Numbers *stops = &trail->closure.stops;
    Word *walked = bits_new(trail->closure.nodes.count);
    Word *needed = bits_new((size_t)regions->map->name_count + 1);
    bool ok = walked && needed;
    if (ok && crossing != NO_CROSSING)
        need_doors_of(trail, crossing, needed);
    if (ok)
        need_way_to(trail, end, walked, needed);
    for (size_t i = stops->count; ok && i-- > 0;) {
        uint32_t region = trail->closure.nodes.items[stops->items[i]].region;
        if (is_needed(trail, regions->items[regions->first_item[region]], needed))
            need_way_to(trail, stops->items[i], walked, needed);
        else
            stops->items[i] = NO_NODE;
    }
    free(walked);
    free(needed);
    return ok;
}

static bool list_stops(Trail *trail, ClosureLimits target, uint32_t crossing, bool takes_all)
{
    const Closure *closure = &trail->closure;
    if (!run_closure(trail, CLOSURE_FETCHING, (ClosureLimits){.until = target.until}))
        return false;
    uint32_t end = target.until_at ? closure_find(closure, *target.until_at) : closure->found;
    if (end == NO_NODE ||
        (!takes_all && !trail->has_one_way && !drop_needless_stops(trail, end, crossing)))
        return false;
    trail->stops.count = 0;
    EACH(const uint32_t, node, &closure->stops)
        if (*node != NO_NODE && !array_push(&trail->stops, closure_position(closure, *node)))
            return false;
    return true;
}

static bool visit_stop(Trail *trail, const Position *stop)
{
    if (!closure_wants(&trail->closure, &trail->walker, stop->region))
        return true;
    if (!run_closure(trail, CLOSURE_TAKING_NOTHING, (ClosureLimits){.until_at = stop}))
        return false;
    return walk_to_found(trail) && pull_lever(trail);
}

// Whether the walker can get to the target with what it has, and then take the crossing, if any.
static bool look_for(Trail *trail, ClosureLimits target, uint32_t crossing, bool *ready)
{
    Closure *closure = &trail->closure;
    if (!run_closure(trail, CLOSURE_TAKING_NOTHING, target))
        return false;
    *ready = closure->found != NO_NODE;
    if (*ready && crossing != NO_CROSSING) {
        Step step = trail->regions->crossings.items[crossing].step;
        closure_set_toggles(closure, closure_position(closure, closure->found).toggles);
        *ready = !walker_barred_by(&closure->walker, step.from, step.direction);
    }
    return true;
}

// Fetches keys until the target can be reached, or with `takes_all` until none is left.
static bool go_to(Trail *trail, ClosureLimits target, uint32_t crossing, bool takes_all)
{
    bool ready = false;
    if (!takes_all && !look_for(trail, target, crossing, &ready))
        return false;
    if (!ready && !list_stops(trail, target, crossing, takes_all))
        return false;
    for (size_t i = 0; !ready && i < trail->stops.count; i++) {
        if (!visit_stop(trail, &trail->stops.items[i]))
            return false;
        if (!takes_all && !look_for(trail, target, crossing, &ready))
            return false;
    }
    if (takes_all && !look_for(trail, target, crossing, &ready))
        return false;
    return ready && walk_to_found(trail);
}

static bool follow(Trail *trail, Arrival arrival)
{
    if (arrival.kind == ARRIVAL_SAME)
        return true;
    if (!go_to(trail, (ClosureLimits){.until_at = &arrival.from}, arrival.crossing,
               arrival.kind == ARRIVAL_ONE_WAY || trail->has_one_way))
        return false;
    return arrival.crossing == NO_CROSSING ||
           (trail_cross(trail, arrival.crossing) && pull_lever(trail));
}

// From the first of the states to this one.
static bool go_to_state(Trail *trail, const StateSet *states, uint32_t state)
{
    Numbers *chain = &trail->states;
    for (chain->count = 0; state != 0; state = states->arrivals.items[state].parent)
        if (!array_push(chain, state))
            return false;
    while (chain->count > 0)
        if (!follow(trail, states->arrivals.items[chain->items[--chain->count]]))
            return false;
    return true;
}

bool trail_retrace(Trail *trail, const Reach *reach, const Walker *walker, const Word *closed,
                   Path *path)
{
    if (!trail_begin(trail, walker, closed, reach->closure.limits.collects, path))
        return false;
    if (!go_to_state(trail, &reach->states, reach->last_state))
        return false;
    return go_to(trail, (ClosureLimits){.until = reach->until.items}, NO_CROSSING, false);
}
