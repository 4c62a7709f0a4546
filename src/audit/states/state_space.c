#include "audit/states/state_space.h"

static Bdds *bdds_of(StateSpace *space)
{
    return &space->transitions.bdds;
}

static uint32_t zone_count(const StateSpace *space)
{
    return space->zones.count;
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

// The inventories with which a walker can step out of a zone, take a key that is spent, and still
// have the same home.
static Bdd find_keys_lying(StateSpace *space, uint32_t home, uint32_t zone)
{
    Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    Bdd lying = BDD_EMPTY;
    EACH_SOURCE(edge, &space->homes.ways[WAY_OUT], zone) {
        const Transition *way = &transitions->list.items[edge->from];
        if (!way->only_fetches)
            continue;
        Bdd takers = bdd_and(
            bdds, bdd_minus(bdds, homes_members(&space->homes, home, zone), way->idle),
            transitions_before(transitions, way, homes_members(&space->homes, home, way->to)));
        lying = bdd_or(bdds, lying, transitions_allowed(transitions, way, takers));
    }
    return lying;
}

static bool make_home(StateSpace *space, uint32_t home)
{
    if (!homes_add(&space->homes, home))
        return false;
    EACH(const uint32_t, zone, &space->homes.newest)
        if (space->fetches_first)
            space->at[home].lying =
                bdd_or(bdds_of(space), space->at[home].lying, find_keys_lying(space, home, *zone));
    return true;
}

static bool arrive(StateSpace *space, uint32_t zone, Bdd set, Growth cause)
{
    Bdds *bdds = bdds_of(space);
    if (!homes_cover(&space->homes, zone, set) && !make_home(space, zone))
        return false;
    EACH_HOME(member, &space->homes, zone) {
        HomeStates *home = &space->at[member->home];
        cause.reached = bdd_or(bdds, home->reached, homes_share(&space->homes, zone, member, set));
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
    EACH_HOME(member, &space->homes, zone) {
        const HomeStates *home = &space->at[member->home];
        all = bdd_or(
            bdds, all,
            bdd_and(bdds, only_winning ? home->winning : home->reached, member->inventories));
    }
    return all;
}

Bdd state_space_reached(StateSpace *space, uint32_t region)
{
    uint32_t zone = space->zones.of_region[region];
    return zone == NO_NODE ? BDD_EMPTY : gather(space, zone, false);
}

Bdd state_space_winning(StateSpace *space, uint32_t zone)
{
    return gather(space, zone, true);
}

// Whether the states of a zone may have grown since a transition last looked at them.
static bool take_turn(StateSpace *space, uint32_t transition, uint32_t zone)
{
    bool is_due = false;
    EACH_HOME(member, &space->homes, zone)
        is_due |= space->at[member->home].grew_at > space->uses[transition].applied_at;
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
    EACH_HOME(member, &space->homes, way->from) {
        const HomeStates *home = &space->at[member->home];
        Bdd to_and_fro =
            bdd_and(bdds, way->idle, homes_members(&space->homes, member->home, way->to));
        Bdd leaving = bdd_minus(bdds, member->inventories, to_and_fro);
        if (way->change_count == 0)
            leaving = bdd_and(bdds, leaving, way->idle);
        if (leaving == BDD_EMPTY)
            continue;
        Bdd ready = way->pays && space->uses[number].widened == BDD_EMPTY
                        ? bdd_minus(bdds, home->reached, home->lying)
                        : home->reached;
        if (way->pays && bdd_and(bdds, leaving, way->idle) == BDD_EMPTY)
            ready = bdd_and(bdds, ready, transitions_with_keys_for(&space->transitions, way));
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
    EACH_SOURCE(edge, &space->homes.ways[WAY_OUT], zone) {
        const Transition *way = &space->transitions.list.items[edge->from];
        if (way->only_fetches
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

// Until the clock, which stood at `before`, stands still.
static bool take_rounds(StateSpace *space, uint64_t before)
{
    bool ok = true;
    while (ok && before != space->clock && is_healthy(space)) {
        before = space->clock;
        ok = take_round(space);
    }
    return ok && state_space_is_sound(space);
}

static bool spread(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    Bdd start = BDD_ALL;
    for (uint32_t number = 1; number < transitions->variables.count; number++)
        start = bits_test(transitions->start, number)
                    ? bdd_node(bdds_of(space), number, BDD_EMPTY, start)
                    : bdd_node(bdds_of(space), number, start, BDD_EMPTY);
    uint64_t before = space->clock;
    return arrive(space, 0, start, (Growth){.transition = NO_NODE}) && take_rounds(space, before);
}

// Whether some walker takes a transition and may have no way back.
static bool may_cut_off(StateSpace *space, uint32_t number)
{
    const Transition *way = &space->transitions.list.items[number];
    const Level *level = space->level;
    const Crossing *crossing = &level->regions.crossings.items[way->crossing];
    Bdds *bdds = bdds_of(space);
    if (crossing->two_way && !can_bar(map_kind(level->map, crossing->step.from)))
        return false;
    Bdd cut_off = transitions_after(&space->transitions, way, space->uses[number].sources);
    EACH_SOURCE(edge, &space->homes.ways[WAY_IN], way->from) {
        const Transition *back = &space->transitions.list.items[edge->from];
        if (back->from == way->to)
            cut_off = bdd_minus(bdds, cut_off, back->idle);
    }
    EACH_HOME(member, &space->homes, way->from)
        cut_off = bdd_minus(bdds, cut_off,
                            bdd_and(bdds, member->inventories,
                                    homes_members(&space->homes, member->home, way->to)));
    return cut_off != BDD_EMPTY;
}

// A key that is left lying can be fetched later, unless the walker is cut off from it. Even then it
// is missed only if there is a door to pay for further on. This lists the transitions that do both.
static bool list_cut_offs(StateSpace *space, Numbers *cut_offs)
{
    const Transitions *transitions = &space->transitions;
    Digraph graph = {0};
    Word *before_payment = bits_new(zone_count(space));
    bool ok = before_payment != NULL;
    EACH(const Transition, way, &transitions->list)
        ok = ok && digraph_add(&graph, way->from, way->to);
    EACH(const Transition, way, &transitions->list)
        ok = ok && (!way->pays || digraph_mark_sources(&graph, way->from, before_payment));
    cut_offs->count = 0;
    for (uint32_t number = 0; ok && space->fetches_first && number < transitions->list.count;
         number++)
        if (bits_test(before_payment, transitions->list.items[number].to) &&
            may_cut_off(space, number))
            ok = array_push(cut_offs, number);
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

bool state_space_init(StateSpace *space, Level *level, bool ends)
{
    *space = (StateSpace){level, .fetches_first = can_fetch_first(level)};
    return zones_init(&space->zones, level, ends);
}

bool state_space_explore(StateSpace *space)
{
    if (!transitions_init(&space->transitions, &space->zones) ||
        !homes_init(&space->homes, &space->transitions))
        return false;
    space->at = memory_zeroed(zone_count(space), sizeof *space->at);
    space->uses = memory_zeroed(space->transitions.list.count, sizeof *space->uses);
    space->example = bits_new(space->transitions.variables.count);
    space->came_by = memory_zeroed(space->level->regions.count, sizeof *space->came_by);
    Numbers cut_offs = {0};
    bool ok = space->at && space->uses && space->example && space->came_by && spread(space) &&
              list_cut_offs(space, &cut_offs) && state_space_is_sound(space);
    space->is_whole = cut_offs.count == 0;
    free(cut_offs.items);
    return ok;
}

// Any of the keys may be put back that leave enough for the doors that are paid for. Whether they
// were enough at each door in turn is what would make the diagrams large.
static bool put_keys_back(StateSpace *space, uint32_t number)
{
    Transitions *transitions = &space->transitions;
    TransitionUse *use = &space->uses[number];
    if (use->widened == use->sources)
        return true;
    Bdd set = use->widened = use->sources;
    use->applied_at = 0; // it may now be paid for with keys lying
    space->clock++;
    EACH(const Transition, way, &transitions->list)
        if (way->only_fetches)
            set = transitions_put_back(transitions, way, set);
    return arrive(space, transitions->list.items[number].from, set,
                  (Growth){.transition = number, .sources = use->sources, .puts_keys_back = true});
}

bool state_space_widen(StateSpace *space)
{
    space->is_widened = true;
    for (HomeStates *home = space->at; home < space->at + zone_count(space); home++)
        home->winning = BDD_EMPTY;
    Numbers cut_offs = {0};
    bool ok = true;
    for (uint64_t before = 0; ok && before != space->clock;) {
        before = space->clock;
        ok = list_cut_offs(space, &cut_offs);
        EACH(const uint32_t, number, &cut_offs)
            ok = ok && put_keys_back(space, *number);
        ok = ok && take_rounds(space, before);
    }
    free(cut_offs.items);
    return ok;
}

bool state_space_complete(StateSpace *space)
{
    space->fetches_first = space->is_widened = false;
    space->is_whole = true;
    memset(space->uses, 0, space->transitions.list.count * sizeof *space->uses);
    for (HomeStates *home = space->at; home < space->at + zone_count(space); home++) {
        home->reached = home->winning = home->lying = BDD_EMPTY;
        home->growths.count = 0;
    }
    return spread(space);
}

// Whether all the states at the homes of a zone can win.
static bool is_all_won(const StateSpace *space, uint32_t zone)
{
    EACH_HOME(member, &space->homes, zone)
        if (space->at[member->home].winning != space->at[member->home].reached)
            return false;
    return true;
}

// These are states that walkers reach.
static void add_winners(StateSpace *space, uint32_t zone, Bdd set)
{
    Bdds *bdds = bdds_of(space);
    EACH_HOME(member, &space->homes, zone) {
        HomeStates *home = &space->at[member->home];
        Bdd winning = bdd_or(bdds, home->winning, homes_share(&space->homes, zone, member, set));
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
    bool can_tell = space->homes.are_whole;
    EACH(const Variable, variable, &transitions->variables)
        can_tell &= !variable->kind || variable->kind->feature != SWITCH;
    for (HomeStates *home = space->at; home < space->at + zone_count(space); home++)
        home->stuck = bdd_minus(bdds, home->reached, home->winning);
    for (size_t number = transitions->list.count; can_tell && number-- > 0;) {
        uint32_t from = transitions->list.items[number].from;
        EACH_HOME(member, &space->homes, from) {
            Bdd *stuck = &space->at[member->home].stuck;
            *stuck =
                bdd_minus(bdds, *stuck,
                          homes_share(&space->homes, from, member, space->uses[number].sources));
        }
    }
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        can_tell &= space->at[zone].stuck == BDD_EMPTY;
    return can_tell;
}

bool state_space_solve(StateSpace *space)
{
    Transitions *transitions = &space->transitions;
    Bdds *bdds = bdds_of(space);
    uint64_t before = space->clock;
    for (uint32_t zone = 0; zone < zone_count(space); zone++)
        if (bits_test(space->zones.at_goal, zone))
            add_winners(space, zone,
                        bdd_and(bdds, gather(space, zone, false), transitions->collected));
    if (none_is_stuck(space)) {
        for (uint32_t zone = 0; zone < zone_count(space); zone++)
            space->at[zone].winning = space->at[zone].reached;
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

void state_space_free(StateSpace *space)
{
    for (uint32_t zone = 0; space->at && zone < zone_count(space); zone++)
        free(space->at[zone].growths.items);
    zones_free(&space->zones);
    transitions_free(&space->transitions);
    homes_free(&space->homes);
    free(space->at);
    free(space->uses);
    free(space->example);
    free(space->came_by);
    free(space->queue.items);
}
