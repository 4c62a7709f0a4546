#include "audit/states/state_space.h"

#include "audit/digraph.h"

enum { MOST_TENANCIES = BDD_MOST_NODES / 2 };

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

static uint32_t parent_of(const StateSpace *space, uint32_t zone)
{
    return space->transitions.zones->parents.items[zone];
}

static uint32_t zone_count(const StateSpace *space)
{
    return (uint32_t)space->transitions.zones->parents.count;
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

// The inventories with which a transition only moves a walker among the zones of one home.
static Bdd to_and_fro(StateSpace *space, const Transition *transition)
{
    uint32_t lower = MAX(transition->from, transition->to);
    if (transition->from == transition->to)
        return transition->idle;
    if (parent_of(space, lower) != MIN(transition->from, transition->to))
        return BDD_EMPTY;
    return bdd_and(bdds_of(space), transition->idle, space->zones[lower].joined);
}

static bool only_takes_spent_keys(const StateSpace *space, const Transition *transition)
{
    const Transitions *transitions = &space->transitions;
    for (uint32_t i = 0; i < transition->change_count; i++) {
        const Kind *kind =
            transitions->variables.items[transitions->changes.items[transition->first_change + i]]
                .kind;
        const NameUse *use = &space->level->mechanics.names[kind->name];
        if (kind->feature != KEY || !use->is_spent || use->is_collected)
            return false;
    }
    return transition->allowed == BDD_ALL;
}

static void join_zones(StateSpace *space)
{
    Bdds *bdds = bdds_of(space);
    Bdd *up = space->scratch;
    EACH(const Transition, way, &space->transitions.list) {
        if (parent_of(space, way->to) == way->from)
            space->zones[way->to].joined = bdd_or(bdds, space->zones[way->to].joined, way->idle);
        if (parent_of(space, way->from) == way->to)
            up[way->from] = bdd_or(bdds, up[way->from], way->idle);
    }
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        space->zones[zone].joined = bdd_and(bdds, space->zones[zone].joined, up[zone]);
    EACH(const Transition, way, &space->transitions.list)
        space->zones[way->to].is_key |= parent_of(space, way->to) == way->from &&
                                        way->idle == space->zones[way->to].joined &&
                                        only_takes_spent_keys(space, way);
}

// Makes a zone the home of all the walkers in its subtree that can come up to it, and no higher.
static bool make_home(StateSpace *space, uint32_t home)
{
    Bdds *bdds = bdds_of(space);
    Bdd *tenants = space->scratch;
    Bdd lying = BDD_EMPTY;
    for (uint32_t number = home; number < zone_count(space); number++) {
        ZoneStates *zone = &space->zones[number];
        uint32_t parent = parent_of(space, number);
        if (number > home && (parent == NO_NODE || parent < home))
            break;
        tenants[number] = number == home ? bdd_minus(bdds, BDD_ALL, zone->joined)
                                         : bdd_and(bdds, tenants[parent], zone->joined);
        if (number > home && zone->is_key && space->fetches_first)
            lying = bdd_or(bdds, lying, bdd_minus(bdds, tenants[parent], zone->joined));
        if (tenants[number] == BDD_EMPTY)
            continue;
        if (!array_push(&space->tenancies, (Tenancy){home, tenants[number], zone->homes}))
            return false;
        zone->homes = (uint32_t)space->tenancies.count;
        zone->homeless = bdd_minus(bdds, zone->homeless, tenants[number]);
    }
    space->zones[home].fetched = bdd_minus(bdds, BDD_ALL, lying);
    if (space->tenancies.count > MOST_TENANCIES)
        bdds->health = BDD_OVER_BUDGET;
    return true;
}

// Homes are made only as walkers need them.
static bool find_homes(StateSpace *space, uint32_t zone, Bdd set)
{
    Bdds *bdds = bdds_of(space);
    while ((set = bdd_and(bdds, set, space->zones[zone].homeless)) != BDD_EMPTY &&
           is_healthy(space)) {
        uint32_t home = zone;
        for (Bdd rising = set;
             (rising = bdd_and(bdds, rising, space->zones[home].joined)) != BDD_EMPTY;)
            home = parent_of(space, home);
        if (!make_home(space, home))
            return false;
    }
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
    if (!find_homes(space, zone, set))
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

typedef enum { REACHED_STATES, FETCHED_STATES, WINNING_STATES } Which;

static Bdd gather(StateSpace *space, uint32_t zone, Which which)
{
    Bdds *bdds = bdds_of(space);
    Bdd all = BDD_EMPTY;
    EACH_TENANCY(tenancy, space, zone) {
        const ZoneStates *home = &space->zones[tenancy->home];
        Bdd set = bdd_and(bdds, which == WINNING_STATES ? home->winning : home->reached,
                          tenancy->inventories);
        all = bdd_or(bdds, all, which == FETCHED_STATES ? bdd_and(bdds, set, home->fetched) : set);
    }
    return all;
}

Bdd state_space_reached(StateSpace *space, uint32_t zone)
{
    return gather(space, zone, REACHED_STATES);
}

Bdd state_space_winning(StateSpace *space, uint32_t zone)
{
    return gather(space, zone, WINNING_STATES);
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
    Bdd idle = to_and_fro(space, way);
    if (idle == way->allowed)
        return true;
    Bdd sources = gather(space, way->from, way->pays ? FETCHED_STATES : REACHED_STATES);
    sources = bdd_and(bdds, bdd_minus(bdds, sources, idle), way->allowed);
    if (sources == space->uses[number].sources)
        return true;
    space->uses[number].sources = sources;
    return arrive(space, way->to, transitions_after(&space->transitions, way, sources),
                  (Growth){.transition = number, .sources = sources});
}

static bool spread(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    space->tenancies.count = 0;
    memset(space->uses, 0, transitions->list.count * sizeof *space->uses);
    for (ZoneStates *zone = space->zones; zone < space->zones + zone_count(space); zone++) {
        zone->homeless = BDD_ALL;
        zone->reached = BDD_EMPTY;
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
        for (uint32_t number = 0; ok && number < transitions->list.count; number++)
            ok = step_forward(space, number);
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
    EACH_TENANCY(before, space, way->from)
        EACH_TENANCY(after, space, way->to)
            if (before->home == after->home)
                cut_off = bdd_minus(bdds, cut_off,
                                    bdd_and(bdds, before->inventories, after->inventories));
    for (size_t i = 0; cut_off != BDD_EMPTY && i < space->transitions.list.count; i++) {
        const Transition *back = &space->transitions.list.items[i];
        if (back->from == way->to && back->to == way->from)
            cut_off = bdd_minus(bdds, cut_off, back->idle);
    }
    return cut_off != BDD_EMPTY;
}

// A key that is left lying can be fetched later, unless the walker is cut off from it. Even then it
// is missed only if there is a door to pay for further on.
static bool may_miss_a_key(StateSpace *space, bool *misses)
{
    const Transitions *transitions = &space->transitions;
    Digraph graph = {0};
    Word *before_payment = bits_new(zone_count(space));
    bool ok = before_payment != NULL;
    EACH(const Transition, way, &transitions->list)
        ok = ok && digraph_add(&graph, way->from, way->to);
    EACH(const Transition, way, &transitions->list)
        ok = ok && (!way->pays || digraph_mark_sources(&graph, way->from, before_payment));
    for (uint32_t number = 0; ok && !*misses && number < transitions->list.count; number++)
        *misses = bits_test(before_payment, transitions->list.items[number].to) &&
                  may_cut_off(space, number);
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
    space->scratch = memory_zeroed(zone_count(space), sizeof *space->scratch);
    space->uses = memory_zeroed(space->transitions.list.count, sizeof *space->uses);
    space->example = bits_new(space->transitions.variables.count);
    space->came_by = memory_zeroed(level->regions.count, sizeof *space->came_by);
    if (!space->zones || !space->scratch || !space->uses || !space->example || !space->came_by)
        return false;
    join_zones(space);
    bool misses = false;
    if (!spread(space) || (space->fetches_first && !may_miss_a_key(space, &misses)))
        return false;
    space->fetches_first &= !misses;
    return misses ? spread(space) : state_space_is_sound(space);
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

bool state_space_solve(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    uint64_t before = space->clock;
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        if (bits_test(transitions->zones->at_goal, zone))
            add_winners(space, zone,
                        bdd_and(bdds, state_space_reached(space, zone), transitions->collected));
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
    free(space->scratch);
    free(space->example);
    free(space->came_by);
    free(space->queue.items);
}
