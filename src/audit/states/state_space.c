#include "audit/states/state_space.h"

enum { MOST_TENANCIES = BDD_MOST_NODES / 2, MOST_FLOODING_WORK = BDD_MOST_NODES / 8 };
enum { OUT, BACK };

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH_TENANCY(tenancy, space, zone)                                                \
    for (const Tenancy *tenancy = tenancy_at(space, (space)->zones[zone].homes); tenancy; \
         tenancy = tenancy_at(space, tenancy->next))
// NOLINTEND(bugprone-macro-parentheses)

static const Tenancy *tenancy_at(const StateSpace *space, uint32_t link)
{
    return link ? &space->tenancies.items[link - 1] : NULL;
}

static Bdds *bdds_of(StateSpace *space)
{
    return &space->transitions.bdds;
}

static uint32_t zone_count(const StateSpace *space)
{
    return space->transitions.zones->count;
}

static bool is_healthy(const StateSpace *space)
{
    return space->transitions.bdds.health == BDD_FINE;
}

bool state_space_is_sound(const StateSpace *space)
{
    if (space->transitions.bdds.health != BDD_OVER_BUDGET)
        return is_healthy(space);
    size_t counts[WALL] = {0};
    EACH(const Variable, variable, &space->transitions.variables)
        counts[variable->kind ? variable->kind->feature : FLOOR]++;
    Feature most = counts[SWITCH] > counts[KEY] ? SWITCH : KEY;
    most = 2 * counts[LOCK] > counts[most] ? LOCK : most;
    return fail(space->level->error, ERROR_BUDGET,
                "its %zu %s can be combined in too many ways for the limit of %d decision nodes",
                counts[most],
                most == LOCK  ? "doors that spend keys"
                : most == KEY ? "keys"
                              : "switches",
                BDD_MOST_NODES);
}

static bool list_ways(StateSpace *space)
{
    Digraph idle = {0};
    bool ok = true;
    for (uint32_t number = 0; ok && number < space->transitions.list.count; number++) {
        const Transition *way = &space->transitions.list.items[number];
        ok = digraph_add(&space->ways[OUT], number, way->from) &&
             digraph_add(&space->ways[BACK], number, way->to) &&
             (way->idle == BDD_EMPTY || digraph_add(&idle, way->from, way->to));
    }
    ok = ok && digraph_label_components(&idle, zone_count(space), space->circuits);
    digraph_free(&idle);
    return ok;
}

// Spreads a home's inventories along idle transitions, or back against them, and adds the zones to
// the queue. Where there are too many ways round to tell, it keeps to the first way to each zone;
// that only makes more homes.
static bool flood(StateSpace *space, uint32_t home, int direction)
{
    Bdds *bdds = bdds_of(space);
    Numbers *queue = &space->queue;
    space->zones[home].flooded[direction] = space->zones[home].homeless;
    size_t first = queue->count;
    bool ok = array_push(queue, home);
    for (size_t i = first; ok && i < queue->count && is_healthy(space); i++) {
        uint32_t zone = queue->items[i];
        uint64_t work = bdds->work;
        EACH_SOURCE(edge, &space->ways[direction], zone) {
            const Transition *way = &space->transitions.list.items[edge->from];
            uint32_t next = direction == OUT ? way->to : way->from;
            Bdd *flooded = space->zones[next].flooded;
            if (space->circuits[next] != space->circuits[home] ||
                (flooded[direction] != BDD_EMPTY && space->flooding_work > MOST_FLOODING_WORK))
                continue;
            Bdd more = bdd_and(bdds, space->zones[zone].flooded[direction], way->idle);
            more = bdd_or(bdds, flooded[direction],
                          direction == OUT ? more : bdd_and(bdds, more, flooded[OUT]));
            ok = ok && (more == flooded[direction] || array_push(queue, next));
            flooded[direction] = more;
        }
        space->flooding_work += 1 + bdds->work - work;
    }
    return ok;
}

// The inventories with which a walker in a zone has this home.
static Bdd tenants_of(const StateSpace *space, uint32_t home, uint32_t zone)
{
    EACH_TENANCY(tenancy, space, zone)
        if (tenancy->home == home)
            return tenancy->inventories;
    return BDD_EMPTY;
}

static bool only_takes_spent_keys(const StateSpace *space, const Transition *way)
{
    const Transitions *transitions = &space->transitions;
    for (uint32_t i = 0; i < way->change_count; i++) {
        const Kind *kind =
            transitions->variables.items[transitions->changes.items[way->first_change + i]].kind;
        const NameUse *use = &space->level->mechanics.names[kind->name];
        if (kind->feature != KEY || !use->is_spent || use->is_collected)
            return false;
    }
    return way->change_count > 0;
}

// The inventories with which a walker can step out of a zone, take a key that is spent, and still
// have the same home.
static Bdd find_keys_lying(StateSpace *space, uint32_t home, uint32_t zone)
{
    Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    Bdd lying = BDD_EMPTY;
    EACH_SOURCE(edge, &space->ways[OUT], zone) {
        const Transition *way = &transitions->list.items[edge->from];
        if (!only_takes_spent_keys(space, way))
            continue;
        Bdd takers =
            bdd_and(bdds, bdd_minus(bdds, tenants_of(space, home, zone), way->idle),
                    transitions_before(transitions, way, tenants_of(space, home, way->to)));
        lying = bdd_or(bdds, lying, transitions_allowed(transitions, way, takers));
    }
    return lying;
}

// Makes a zone the home of all the inventories for which it has none.
static bool make_home(StateSpace *space, uint32_t home)
{
    Bdds *bdds = bdds_of(space);
    Numbers *queue = &space->queue;
    queue->count = 0;
    if (!flood(space, home, OUT) || !flood(space, home, BACK))
        return false;
    size_t count = 0;
    EACH(const uint32_t, number, queue) {
        ZoneStates *zone = &space->zones[*number];
        Bdd tenants = bdd_and(bdds, zone->flooded[BACK], zone->homeless);
        zone->flooded[OUT] = zone->flooded[BACK] = BDD_EMPTY;
        if (tenants == BDD_EMPTY)
            continue;
        if (!array_push(&space->tenancies, (Tenancy){home, tenants, zone->homes}))
            return false;
        zone->homes = (uint32_t)space->tenancies.count;
        zone->homeless = bdd_minus(bdds, zone->homeless, tenants);
        queue->items[count++] = *number;
    }
    Bdd *fetched = &space->zones[home].fetched;
    *fetched = BDD_ALL;
    for (size_t i = 0; space->fetches_first && i < count; i++)
        *fetched = bdd_minus(bdds, *fetched, find_keys_lying(space, home, queue->items[i]));
    if (space->tenancies.count > MOST_TENANCIES)
        bdds->health = BDD_OVER_BUDGET;
    return true;
}

// The part of a zone's inventories that belongs to one of its homes.
static Bdd share_of(StateSpace *space, uint32_t zone, const Tenancy *tenancy, Bdd set)
{
    bool is_only = !tenancy_at(space, space->zones[zone].homes)->next;
    return is_only ? set : bdd_and(bdds_of(space), set, tenancy->inventories);
}

static bool arrive(StateSpace *space, uint32_t zone, Bdd set, Growth cause)
{
    Bdds *bdds = bdds_of(space);
    if (bdd_and(bdds, set, space->zones[zone].homeless) != BDD_EMPTY && !make_home(space, zone))
        return false;
    EACH_TENANCY(tenancy, space, zone) {
        ZoneStates *home = &space->zones[tenancy->home];
        cause.reached = bdd_or(bdds, home->reached, share_of(space, zone, tenancy, set));
        if (cause.reached == home->reached)
            continue;
        home->reached = cause.reached;
        home->grew_at = ++space->clock;
        if (!array_push(&home->growths, cause))
            return false;
    }
    return true;
}

static Bdd gather(StateSpace *space, uint32_t zone, bool only_winning)
{
    Bdds *bdds = bdds_of(space);
    Bdd all = BDD_EMPTY;
    EACH_TENANCY(tenancy, space, zone) {
        const ZoneStates *home = &space->zones[tenancy->home];
        all = bdd_or(
            bdds, all,
            bdd_and(bdds, only_winning ? home->winning : home->reached, tenancy->inventories));
    }
    return all;
}

Bdd state_space_reached(StateSpace *space, uint32_t zone)
{
    return gather(space, zone, false);
}

Bdd state_space_winning(StateSpace *space, uint32_t zone)
{
    return gather(space, zone, true);
}

// Whether the states of a zone may have grown since a transition last looked at them.
static bool take_turn(StateSpace *space, uint32_t transition, uint32_t zone)
{
    bool is_due = false;
    EACH_TENANCY(tenancy, space, zone)
        is_due |= space->zones[tenancy->home].grew_at > space->uses[transition].applied_at;
    space->uses[transition].applied_at = space->clock;
    return is_due;
}

static bool step_forward(StateSpace *space, uint32_t number)
{
    const Transition *way = &space->transitions.list.items[number];
    Bdds *bdds = bdds_of(space);
    if (!take_turn(space, number, way->from))
        return true;
    Bdd sources = BDD_EMPTY;
    EACH_TENANCY(tenancy, space, way->from) {
        const ZoneStates *home = &space->zones[tenancy->home];
        Bdd to_and_fro = bdd_and(bdds, way->idle, tenants_of(space, tenancy->home, way->to));
        Bdd leaving = bdd_minus(bdds, tenancy->inventories, to_and_fro);
        if (way->change_count == 0)
            leaving = bdd_and(bdds, leaving, way->idle);
        if (leaving == BDD_EMPTY)
            continue;
        Bdd ready = way->pays ? bdd_and(bdds, home->reached, home->fetched) : home->reached;
        if (way->pays && bdd_and(bdds, leaving, way->idle) == BDD_EMPTY)
            ready = bdd_and(bdds, ready, transitions_solvent(&space->transitions, way));
        sources = bdd_or(bdds, sources, bdd_and(bdds, ready, leaving));
    }
    sources = transitions_allowed(&space->transitions, way, sources);
    if (sources == space->uses[number].sources)
        return true;
    space->uses[number].sources = sources;
    return arrive(space, way->to, transitions_after(&space->transitions, way, sources),
                  (Growth){.transition = number, .sources = sources});
}

// Takes the keys in a door's zone and in those beside it. In a level with loops their own turn may
// have passed, and no other door would be paid for until the next round.
static bool fetch_beyond(StateSpace *space, uint32_t zone, int depth)
{
    EACH_SOURCE(edge, &space->ways[OUT], zone) {
        const Transition *way = &space->transitions.list.items[edge->from];
        if (only_takes_spent_keys(space, way)
                ? !step_forward(space, edge->from)
                : way->change_count == 0 && depth > 0 && !fetch_beyond(space, way->to, depth - 1))
            return false;
    }
    return true;
}

static bool take_round(StateSpace *space)
{
    for (uint32_t number = 0; number < space->transitions.list.count; number++) {
        const Transition *way = &space->transitions.list.items[number];
        uint64_t before = space->clock;
        if (!step_forward(space, number) ||
            (space->fetches_first && way->pays && space->clock != before &&
             !fetch_beyond(space, way->to, 1)))
            return false;
    }
    return true;
}

static bool spread(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    space->tenancies.count = space->flooding_work = 0;
    memset(space->uses, 0, transitions->list.count * sizeof *space->uses);
    for (ZoneStates *zone = space->zones; zone < space->zones + zone_count(space); zone++) {
        zone->homeless = BDD_ALL;
        zone->reached = zone->winning = BDD_EMPTY;
        zone->growths.count = zone->homes = 0;
    }
    Bdd start = BDD_ALL;
    for (uint32_t number = 1; number < transitions->variables.count; number++)
        start = bits_test(transitions->start, number)
                    ? bdd_node(bdds_of(space), number, BDD_EMPTY, start)
                    : bdd_node(bdds_of(space), number, start, BDD_EMPTY);
    uint64_t before = space->clock;
    bool ok = arrive(space, 0, start, (Growth){.transition = NO_NODE});
    while (ok && before != space->clock && is_healthy(space)) {
        before = space->clock;
        ok = take_round(space);
    }
    return ok && state_space_is_sound(space);
}

// Whether some walker takes a transition and may have no way back.
static bool may_cut_off(StateSpace *space, uint32_t number)
{
    const Transition *way = &space->transitions.list.items[number];
    const Level *level = space->level;
    const Portal *portal = &level->regions.portals.items[way->portal];
    Bdds *bdds = bdds_of(space);
    if (portal->two_way && !can_bar(map_kind(level->map, portal->step.from)))
        return false;
    Bdd cut_off = transitions_after(&space->transitions, way, space->uses[number].sources);
    EACH_TENANCY(tenancy, space, way->from)
        cut_off = bdd_minus(
            bdds, cut_off,
            bdd_and(bdds, tenancy->inventories, tenants_of(space, tenancy->home, way->to)));
    return cut_off != BDD_EMPTY;
}

// A key that is left lying can be fetched later, unless the walker is cut off from it. Even then it
// is missed only if there is a door to pay for further on.
static bool check_whole(StateSpace *space)
{
    const Transitions *transitions = &space->transitions;
    Digraph graph = {0};
    Word *before_payment = bits_new(zone_count(space));
    bool ok = before_payment != NULL;
    EACH(const Transition, way, &transitions->list)
        ok = ok && digraph_add(&graph, way->from, way->to);
    EACH(const Transition, way, &transitions->list)
        ok = ok && (!way->pays || digraph_mark_sources(&graph, way->from, before_payment));
    space->is_whole = true;
    for (uint32_t number = 0; ok && space->fetches_first && number < transitions->list.count;
         number++)
        if (bits_test(before_payment, transitions->list.items[number].to) &&
            may_cut_off(space, number))
            space->is_whole = false;
    digraph_free(&graph);
    free(before_payment);
    return ok;
}

// Paying for one door may shut another that only asks to see its keys.
static bool can_fetch_first(const Level *level)
{
    EACH(const Thing, thing, &level->things.list)
        if (thing->kind->feature == LOCK && !thing->kind->spends &&
            level->mechanics.names[thing->kind->name].is_spent)
            return false;
    return level->mechanics.door_count > 0;
}

bool state_space_explore(StateSpace *space, Level *level, const Zones *zones)
{
    *space = (StateSpace){level, .fetches_first = can_fetch_first(level)};
    if (!transitions_init(&space->transitions, zones))
        return false;
    space->zones = memory_zeroed(zone_count(space), sizeof *space->zones);
    space->circuits = memory_zeroed(zone_count(space), sizeof *space->circuits);
    space->uses = memory_zeroed(space->transitions.list.count, sizeof *space->uses);
    space->example = bits_new(space->transitions.variables.count);
    space->came_by = memory_zeroed(level->regions.count, sizeof *space->came_by);
    if (!space->zones || !space->circuits || !space->uses || !space->example || !space->came_by)
        return false;
    return list_ways(space) && spread(space) && check_whole(space) && state_space_is_sound(space);
}

bool state_space_complete(StateSpace *space)
{
    space->fetches_first = false;
    space->is_whole = true;
    return spread(space);
}

// Whether all the states at the homes of a zone can win.
static bool is_all_won(const StateSpace *space, uint32_t zone)
{
    EACH_TENANCY(tenancy, space, zone)
        if (space->zones[tenancy->home].winning != space->zones[tenancy->home].reached)
            return false;
    return true;
}

// These are states that walkers reach.
static void add_winners(StateSpace *space, uint32_t zone, Bdd set)
{
    Bdds *bdds = bdds_of(space);
    EACH_TENANCY(tenancy, space, zone) {
        ZoneStates *home = &space->zones[tenancy->home];
        Bdd winning = bdd_or(bdds, home->winning, share_of(space, zone, tenancy, set));
        home->grew_at = winning == home->winning ? home->grew_at : ++space->clock;
        home->winning = winning;
    }
}

static Bdd winning_after(StateSpace *space, const Transition *way)
{
    return transitions_before(&space->transitions, way, state_space_winning(space, way->to));
}

// Without switches, a walker that leaves a state never comes back to it. So all can win unless one
// is stuck, which is quicker to tell. That needs each home to have all the zones that it could
// have.
static bool none_is_stuck(StateSpace *space)
{
    const Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    bool can_tell = space->flooding_work <= MOST_FLOODING_WORK;
    EACH(const Variable, variable, &transitions->variables)
        can_tell &= !variable->kind || variable->kind->feature != SWITCH;
    for (ZoneStates *home = space->zones; home < space->zones + zone_count(space); home++)
        home->stuck = bdd_minus(bdds, home->reached, home->winning);
    for (size_t number = transitions->list.count; can_tell && number-- > 0;) {
        uint32_t from = transitions->list.items[number].from;
        EACH_TENANCY(tenancy, space, from) {
            Bdd *stuck = &space->zones[tenancy->home].stuck;
            *stuck = bdd_minus(bdds, *stuck,
                               share_of(space, from, tenancy, space->uses[number].sources));
        }
    }
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        can_tell &= space->zones[zone].stuck == BDD_EMPTY;
    return can_tell;
}

bool state_space_solve(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    uint64_t before = space->clock;
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        if (bits_test(transitions->zones->at_goal, zone))
            add_winners(space, zone,
                        bdd_and(bdds, state_space_reached(space, zone), transitions->collected));
    if (none_is_stuck(space)) {
        for (uint32_t zone = 0; zone < zone_count(space); zone++)
            space->zones[zone].winning = space->zones[zone].reached;
        return state_space_is_sound(space);
    }
    while (before != space->clock && is_healthy(space)) {
        before = space->clock;
        for (uint32_t number = (uint32_t)transitions->list.count; number-- > 0;) {
            const Transition *way = &transitions->list.items[number];
            Bdd sources = space->uses[number].sources;
            if (sources != BDD_EMPTY && take_turn(space, number, way->to) &&
                !is_all_won(space, way->from))
                add_winners(space, way->from, bdd_and(bdds, sources, winning_after(space, way)));
        }
    }
    return state_space_is_sound(space);
}

Bdd state_space_losses(StateSpace *space, uint32_t transition)
{
    const Transition *way = &space->transitions.list.items[transition];
    Bdd sources = space->uses[transition].sources;
    if (sources == BDD_EMPTY || is_all_won(space, way->to))
        return BDD_EMPTY;
    Bdd lost = bdd_minus(bdds_of(space), sources, winning_after(space, way));
    return bdd_and(bdds_of(space), lost, state_space_winning(space, way->from));
}

bool state_space_pick(StateSpace *space, Bdd set)
{
    memcpy(space->example, space->transitions.start, transitions_vector_size(&space->transitions));
    return state_space_is_sound(space) && bdd_move_into(bdds_of(space), set, space->example);
}

// The growth that first brought a walker with this inventory to the home of a zone.
static const Growth *first_growth(StateSpace *space, uint32_t zone, const Word *vector)
{
    const Tenancy *tenancy = tenancy_at(space, space->zones[zone].homes);
    while (tenancy->next && !bdd_has(bdds_of(space), tenancy->inventories, vector))
        tenancy = tenancy_at(space, tenancy->next);
    const ZoneStates *home = &space->zones[tenancy->home];
    size_t low = 0;
    for (size_t high = home->growths.count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (bdd_has(bdds_of(space), home->growths.items[middle].reached, vector))
            high = middle;
        else
            low = middle + 1;
    }
    return &home->growths.items[low];
}

// Breadth first, by the portals that leave an inventory as it is.
static bool walk_idly(StateSpace *space, uint32_t target, const Word *vector)
{
    const Transitions *transitions = &space->transitions;
    const Regions *regions = &space->level->regions;
    Trail *trail = &space->level->trail;
    uint32_t origin = regions_of_walker(regions, &trail->walker);
    Numbers *queue = &space->queue;
    queue->count = 0;
    space->came_by[origin] = NO_PORTAL;
    bool ok = array_push(queue, origin);
    for (size_t i = 0; ok && !space->came_by[target] && i < queue->count; i++) {
        EACH_EXIT(portal, regions, queue->items[i]) {
            uint32_t next = regions->portals.items[portal].to;
            uint32_t way = transitions->of_portal[portal];
            if (!ok || space->came_by[next] || bits_test(transitions->zones->closed, portal) ||
                (way != NO_NODE &&
                 !bdd_has(bdds_of(space), transitions->list.items[way].idle, vector)))
                continue;
            space->came_by[next] = portal + 1;
            ok = array_push(queue, next);
        }
    }
    size_t seen = queue->count;
    ok = ok && space->came_by[target];
    for (uint32_t region = target; ok && region != origin;
         region = regions->portals.items[space->came_by[region] - 1].from)
        ok = array_push(queue, space->came_by[region] - 1);
    while (ok && queue->count > seen)
        ok = trail_cross(trail, queue->items[--queue->count]);
    for (size_t i = 0; i < seen; i++)
        space->came_by[queue->items[i]] = 0;
    return ok;
}

bool state_space_walk(StateSpace *space, uint32_t region, Path *path)
{
    Level *level = space->level;
    Transitions *transitions = &space->transitions;
    const Regions *regions = &space->level->regions;
    Word *now = space->example;
    Numbers taken = {0};
    bool ok = trail_begin(&level->trail, &level->walker, NULL, false, path);
    for (uint32_t zone = transitions->zones->of_region[region]; ok && is_healthy(space);) {
        const Growth *growth = first_growth(space, zone, now);
        if (growth->transition == NO_NODE)
            break;
        const Transition *way = &transitions->list.items[growth->transition];
        transitions_undo(transitions, way, growth->sources, now);
        zone = way->from;
        ok = array_push(&taken, growth->transition);
    }
    ok = ok && state_space_is_sound(space);
    while (ok && taken.count > 0) {
        const Transition *way = &transitions->list.items[taken.items[--taken.count]];
        ok = walk_idly(space, regions->portals.items[way->portal].from, now) &&
             trail_cross(&space->level->trail, way->portal);
        transitions_apply(transitions, way, now);
    }
    ok = ok && walk_idly(space, region, now);
    free(taken.items);
    return ok;
}

void state_space_free(StateSpace *space)
{
    for (uint32_t zone = 0; space->zones && zone < zone_count(space); zone++)
        free(space->zones[zone].growths.items);
    transitions_free(&space->transitions);
    free(space->zones);
    free(space->uses);
    free(space->tenancies.items);
    free(space->circuits);
    digraph_free(&space->ways[OUT]);
    digraph_free(&space->ways[BACK]);
    free(space->example);
    free(space->came_by);
    free(space->queue.items);
}
