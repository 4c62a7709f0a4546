// Builds the graph of all that a walker can do, marks the states that lead to a goal, and reports
// the steps that leave those. While a hazard lies ahead a state is a region and an inventory.
// Beyond the last, all that a closure covers is one state, and only payments lead out of it.
#include "audit/soft_lock.h"

#include "audit/digraph.h"
#include "audit/hazards.h"

enum { MOST_EDGES = 4 * KEY_STATE_BUDGET, MOST_KEYS_TRIED = 64 };

// An edge of the graph that may have no way back.
typedef struct {
    Arrival arrival;
    uint32_t to;
} Commitment;

typedef struct {
    Level *level;
    Hazards hazards;
    Closure closure;
    StateSet states;
    uint32_t expanded; // the states before this one
    Digraph graph;
    ARRAY(Commitment) commitments;
    Numbers wins;    // states at a goal, or with one in their closure
    Interner causes; // the doors and the clusters of tiles that have been reported
    Walker walker;
    Walker next;
} SoftLockSearch;

static bool add_edge(SoftLockSearch *search, uint32_t to, Arrival arrival, bool commits)
{
    if (to == NOT_INTERNED || !digraph_add(&search->graph, arrival.parent, to))
        return false;
    return !commits || array_push(&search->commitments, (Commitment){arrival, to});
}

static bool expand_by_steps(SoftLockSearch *search, uint32_t state, uint32_t region)
{
    const Level *level = search->level;
    EACH_EXIT(portal, &level->regions, region)
    {
        const Portal *way = &level->regions.portals.items[portal];
        search->closure.work++;
        if (way->has_door && walker_barred_by(&search->walker, way->step.from, way->step.direction))
            continue;
        if (!walker_copy(&search->next, &search->walker))
            return false;
        search->next.at = way->step.from;
        StepEffect effect = walker_step(&search->next, way->step.direction);
        if (effect.flipped && !level->mechanics.names[effect.flipped].has_gate)
            walker_flip(&search->next, effect.flipped);
        bool commits = state == 0 || bits_test(search->hazards.portals, portal) ||
                       effect.doors[0].spent || effect.doors[1].spent;
        Arrival arrival = {ARRIVAL_STEP, state, portal};
        uint32_t to = state_set_add(&search->states, &search->next, way->to, arrival);
        if (!add_edge(search, to, arrival, commits))
            return false;
    }
    return true;
}

// A walker that can win without paying again cannot lose, since paying shuts nothing here.
static bool expand_by_closure(SoftLockSearch *search, uint32_t state, uint32_t region)
{
    Closure *closure = &search->closure;
    ClosureLimits limits = {.until = search->hazards.at_goal};
    if (!closure_run(closure, &search->walker, region, CLOSURE_FETCHING, limits))
        return false;
    if (closure->found != NO_NODE)
        return array_push(&search->wins, state);
    Position home = closure_home(closure);
    closure_set_toggles(closure, home.toggles);
    Arrival arrival = {ARRIVAL_SAME, state};
    uint32_t same = state_set_add(&search->states, &closure->walker, home.region, arrival);
    if (same != state)
        return add_edge(search, same, arrival, false);
    EACH(const Crossing, payment, &closure->payments) {
        uint32_t to = state_set_add_payment(&search->states, closure, *payment, home, &arrival);
        if (!add_edge(search, to, arrival, true))
            return false;
    }
    return true;
}

static bool expand(SoftLockSearch *search, uint32_t state)
{
    const Level *level = search->level;
    const Hazards *hazards = &search->hazards;
    uint32_t region = state_set_load(&search->states, state, &search->walker);
    if (bits_test(hazards->at_goal, region))
        return array_push(&search->wins, state);
    if (!bits_test(hazards->hopeful, region))
        return true;
    bool starts_in_door = state == 0 && can_bar(map_kind(level->map, level->walker.at));
    return starts_in_door || bits_test(hazards->ahead, region)
               ? expand_by_steps(search, state, region)
               : expand_by_closure(search, state, region);
}

// The walker is given every key that opens nothing, so that picking one up makes no new state.
static bool build_graph(SoftLockSearch *search)
{
    const Level *level = search->level;
    StateSet *states = &search->states;
    if (!walker_copy(&search->walker, &level->walker))
        return false;
    for (Name name = 1; name <= (Name)level->map->name_count; name++)
        if (!level->mechanics.names[name].has_lock)
            walker_give_key(&search->walker, name);
    uint32_t region = regions_at(&level->regions, level->walker.at);
    if (state_set_add(states, &search->walker, region, (Arrival){0}) == NOT_INTERNED)
        return false;
    while (search->expanded < states->arrivals.count && search->graph.edges.count <= MOST_EDGES &&
           !state_set_is_over_budget(states, search->closure.work))
        if (!expand(search, search->expanded++))
            return false;
    return true;
}

static bool state_can_win(SoftLockSearch *search, uint32_t state, Name gift, bool *wins)
{
    Level *level = search->level;
    uint32_t region = state_set_load(&search->states, state, &search->walker);
    *wins = bits_test(search->hazards.at_goal, region);
    if (*wins || !bits_test(search->hazards.hopeful, region))
        return true;
    search->walker.at = level->regions.portals.items[level->regions.first_out[region]].step.from;
    if (gift)
        walker_give_key(&search->walker, gift);
    return level_can_win(level, &search->walker, NULL, wins);
}

// The first key of which one more would have won from a state; or NO_NAME.
static bool find_missed_key(SoftLockSearch *search, uint32_t state, Name *missed)
{
    const Level *level = search->level;
    int tries = 0;
    *missed = NO_NAME;
    for (Name name = 1; name <= (Name)level->map->name_count && tries < MOST_KEYS_TRIED; name++) {
        const NameUse *use = &level->mechanics.names[name];
        bool wins = false;
        if (!use->has_key || !use->has_lock)
            continue;
        tries++;
        if (!state_can_win(search, state, name, &wins))
            return false;
        if (wins) {
            *missed = name;
            break;
        }
    }
    return true;
}

static Finding *describe_payment(SoftLockSearch *search, const Door *door)
{
    const Level *level = search->level;
    const char *name = map_name(level->map, door->kind->name);
    uint32_t count = mechanics_keys_needed(&level->mechanics, door->kind);
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_SOFT_LOCK, level_door_point(level, door),
        "a walker who spends %u %s key%s on this door can no longer win; add another %s key, or "
        "put one behind the door",
        count, name, plural(count), name);
    if (finding)
        finding->key = door->kind->name;
    return finding;
}

static Finding *describe_step(SoftLockSearch *search, Step step, uint32_t lost)
{
    const Level *level = search->level;
    const Map *map = level->map;
    Tile tile = step_target(map, step.from, step.direction);
    Feature feature = map_kind(map, tile)->feature;
    Name missed = NO_NAME;
    if (!find_missed_key(search, lost, &missed))
        return NULL;
    state_set_load(&search->states, lost, &search->walker);
    const char *lack =
        missed && walker_key_count(&search->walker, missed) ? " without another " : " without the ";
    const char *place = feature == WARP ? "warp" : feature == SWITCH ? "switch" : "tile";
    Finding *finding = findings_add(
        &level->audit->findings, FINDING_SOFT_LOCK, map_point(map, tile),
        "a walker who steps %s onto this %s%s%s%s can neither win nor turn back; add a way back%s",
        step.direction == USE ? "through" : direction_long_name(step.direction), place,
        missed ? lack : "", missed ? map_name(map, missed) : "", missed ? " key" : "",
        missed ? ", or move the key beyond it" : "");
    if (finding)
        finding->key = missed;
    return finding;
}

// The door that is paid for on a commitment, or NO_DOOR.
static uint32_t find_paid_door(SoftLockSearch *search, Arrival arrival)
{
    const Level *level = search->level;
    Step step = level->regions.portals.items[arrival.portal].step;
    state_set_load(&search->states, arrival.parent, &search->walker);
    StepDoors doors = level_doors_of(level, step);
    for (int i = 0; i < 2; i++)
        if (closure_must_pay(&search->walker, step, i == 0))
            return doors.doors[i];
    return NO_DOOR;
}

// What is to blame: the door paid for, else the tiles entered or left, each a cluster.
static Pair find_cause(const Level *level, Step step, uint32_t door)
{
    if (door != NO_DOOR)
        return (Pair){door, true};
    Tile tile = step_target(level->map, step.from, step.direction);
    Feature feature = map_kind(level->map, tile)->feature;
    bool entering = feature == ONEWAY || feature == WARP || feature == SWITCH ||
                    map_kind(level->map, step.from)->feature == FLOOR;
    return (Pair){level_cluster_at(level, entering ? tile : step.from), false};
}

static bool report(SoftLockSearch *search, Commitment loss)
{
    Level *level = search->level;
    Step step = level->regions.portals.items[loss.arrival.portal].step;
    uint32_t door = find_paid_door(search, loss.arrival);
    uint32_t known = search->causes.count;
    uint32_t cause = interner_add(&search->causes, find_cause(level, step, door));
    if (cause != known)
        return cause != NOT_INTERNED;
    Finding *finding = door == NO_DOOR ? describe_step(search, step, loss.to)
                                       : describe_payment(search, &level->doors.items[door]);
    if (!finding)
        return false;
    finding->from = map_point(level->map, level->walker.at);
    finding->has_path = true;
    Trail *trail = &level->trail;
    if (!trail_begin(trail, &level->walker, search->hazards.off_goal, &finding->path))
        return false;
    return trail_to_state(trail, &search->states, loss.arrival.parent) &&
           trail_follow(trail, loss.arrival);
}

// In a graph that was cut short, a state that seems to lead on may be lost already.
static bool go_back_to_loss(SoftLockSearch *search, Commitment *loss)
{
    for (bool wins = false; loss->arrival.parent != 0;) {
        uint32_t parent = loss->arrival.parent;
        if (!state_can_win(search, parent, NO_NAME, &wins))
            return false;
        if (wins)
            break;
        *loss = (Commitment){search->states.arrivals.items[parent], parent};
    }
    return true;
}

static bool report_losses(SoftLockSearch *search, Word *may_win)
{
    Level *level = search->level;
    size_t count = search->states.arrivals.count;
    bool cut_short = search->expanded < count;
    EACH(const uint32_t, state, &search->wins)
        if (!digraph_mark_sources(&search->graph, *state, may_win))
            return false;
    for (uint32_t state = search->expanded; state < count; state++)
        if (!digraph_mark_sources(&search->graph, state, may_win))
            return false;

    uint64_t work = level->reach.closure.work;
    EACH(Commitment, loss, &search->commitments) {
        if (!bits_test(may_win, loss->arrival.parent) || bits_test(may_win, loss->to))
            continue;
        if (cut_short && level->reach.closure.work - work > KEY_STATE_BUDGET)
            break;
        if ((cut_short && !go_back_to_loss(search, loss)) || !report(search, *loss))
            return false;
    }
    if (cut_short && search->causes.count == 0)
        return reach_fail_over_budget(level->error);
    if (cut_short)
        note_at(&level->audit->notes, (Place){0},
                "there may be more soft-locks: the search stopped at its limit of %d states",
                KEY_STATE_BUDGET);
    return true;
}

static bool run(SoftLockSearch *search)
{
    Level *level = search->level;
    if (!closure_prepare(&search->closure, &level->regions, &level->mechanics, level->error))
        return false;
    if (!hazards_find(&search->hazards, level, &search->closure) || !build_graph(search))
        return false;
    Word *may_win = bits_new(search->states.arrivals.count);
    bool ok = may_win && report_losses(search, may_win);
    free(may_win);
    return ok;
}

bool soft_locks_find(Level *level)
{
    SoftLockSearch search = {.level = level};
    bool ok = run(&search);
    hazards_free(&search.hazards);
    closure_free(&search.closure);
    state_set_free(&search.states);
    digraph_free(&search.graph);
    free(search.commitments.items);
    free(search.wins.items);
    interner_free(&search.causes);
    walker_free(&search.walker);
    walker_free(&search.next);
    return ok;
}
