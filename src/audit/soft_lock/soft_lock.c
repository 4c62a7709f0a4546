// Reports the edges of the state graph that leave the states which can win. The careful walker's
// graph is small, and is used if it stands for every walker. Otherwise every step is tried, and if
// that is past the budget the careful walker still finds what it can.
#include "audit/soft_lock/soft_lock.h"

#include "audit/soft_lock/state_graph.h"

enum { MOST_KEYS_TRIED = 64, MOST_PROVING_WORK = 8 * KEY_STATE_BUDGET };

typedef struct {
    Level *level;
    Hazards hazards;
    StateGraph graph;
    Interner causes; // the doors and the clusters of tiles that have been reported
    Walker walker;
} SoftLockSearch;

// The region leads to a goal, so it has a way out or is one.
static void stand_in(SoftLockSearch *search, uint32_t region)
{
    const Level *level = search->level;
    const Regions *regions = &level->regions;
    if (regions_first_exit(regions, region) < regions_first_exit(regions, region + 1)) {
        search->walker.at = regions->portals.items[regions->first_out[region]].step.from;
        return;
    }
    EACH(const Tile, goal, &level->goals)
        if (regions_at(regions, *goal) == region)
            search->walker.at = *goal;
}

static bool state_can_win(SoftLockSearch *search, uint32_t state, Name gift, bool *wins)
{
    Level *level = search->level;
    uint32_t region = state_set_load(&search->graph.states, state, &search->walker);
    *wins = hazards_has_won(&search->hazards, &search->walker, region);
    if (*wins || !bits_test(search->hazards.hopeful, region))
        return true;
    stand_in(search, region);
    if (gift)
        walker_give_key(&search->walker, gift);
    return level_can_win(level, &search->walker, NULL, wins);
}

// The name of a collected key that cannot be reached from a state, although a goal can.
static bool find_key_left_behind(SoftLockSearch *search, uint32_t state, Name *missed)
{
    Level *level = search->level;
    uint32_t region = state_set_load(&search->graph.states, state, &search->walker);
    if (!bits_test(search->hazards.hopeful, region))
        return true;
    stand_in(search, region);
    if (!reach_search(&level->reach, &level->regions, (ReachRequest){&search->walker},
                      level->error))
        return false;
    Tile key = level_key_out_of_reach(level, &search->walker);
    if (key && reach_has_any(&level->reach, &level->goals))
        *missed = map_kind(level->map, key)->name;
    return true;
}

// The first key of which one more would have won from a state, else one left behind; or NO_NAME.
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
            return true;
        }
    }
    return !level->collects || find_key_left_behind(search, state, missed);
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
    state_set_load(&search->graph.states, lost, &search->walker);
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
    state_set_load(&search->graph.states, arrival.parent, &search->walker);
    StepDoors doors = level_doors_of(level, step);
    for (int i = 0; i < 2; i++)
        if (closure_must_pay(&search->walker, step, i == 0))
            return doors.doors[i];
    return NO_DOOR;
}

// What is to blame: the door paid for, else the tiles entered or left, each a cluster.
static Pair find_cause(SoftLockSearch *search, Arrival arrival)
{
    const Level *level = search->level;
    Step step = level->regions.portals.items[arrival.portal].step;
    uint32_t door = find_paid_door(search, arrival);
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
    uint32_t cause = interner_add(&search->causes, find_cause(search, loss.arrival));
    if (cause != known)
        return cause != NOT_INTERNED;
    Finding *finding = door == NO_DOOR ? describe_step(search, step, loss.to)
                                       : describe_payment(search, &level->doors.items[door]);
    if (!finding)
        return false;
    finding->from = map_point(level->map, level->walker.at);
    finding->has_path = true;
    Trail *trail = &level->trail;
    if (!trail_begin(trail, &level->walker, search->hazards.off_goal, level->collects,
                     &finding->path))
        return false;
    return trail_to_state(trail, &search->graph.states, loss.arrival.parent) &&
           trail_follow(trail, loss.arrival);
}

// Unless the graph is exact, a state that seems lost may win, and its parent may be lost already.
static bool confirm(SoftLockSearch *search, Commitment *loss, bool *confirmed)
{
    bool wins = false;
    if (search->graph.style == WALKER_CAREFUL && !state_can_win(search, loss->to, NO_NAME, &wins))
        return false;
    *confirmed = !wins;
    while (!wins && loss->arrival.parent != 0) {
        uint32_t parent = loss->arrival.parent;
        if (!state_can_win(search, parent, NO_NAME, &wins))
            return false;
        if (!wins)
            *loss = (Commitment){search->graph.states.arrivals.items[parent], parent};
    }
    // On the way to such a payment there is a step of no return, which may be the one that loses.
    *confirmed &= loss->arrival.kind != ARRIVAL_ONE_WAY;
    return true;
}

static bool report_losses(SoftLockSearch *search)
{
    const StateGraph *graph = &search->graph;
    const uint64_t *work = &search->level->reach.closure.work;
    uint64_t most_work = *work + MOST_PROVING_WORK;
    bool is_exact = graph->is_whole && graph->style != WALKER_CAREFUL;
    if (is_exact && !bits_test(graph->may_win, 0))
        return fail(search->level->error, ERROR_INTERNAL, "the search for soft-locks found no win");
    EACH(const Commitment, commitment, &graph->commitments) {
        Commitment loss = *commitment;
        if (!bits_test(graph->may_win, loss.arrival.parent) || bits_test(graph->may_win, loss.to) ||
            interner_find(&search->causes, find_cause(search, loss.arrival)) != NOT_INTERNED)
            continue;
        bool confirmed = is_exact;
        if (!is_exact && *work <= most_work && !confirm(search, &loss, &confirmed))
            return false;
        if (confirmed && !report(search, loss))
            return false;
    }
    return true;
}

static bool build_graph(SoftLockSearch *search, WalkerStyle style)
{
    state_graph_free(&search->graph);
    search->graph = (StateGraph){search->level, &search->hazards, style};
    return state_graph_build(&search->graph);
}

static bool run(SoftLockSearch *search)
{
    Level *level = search->level;
    if (!walker_copy(&search->walker, &level->walker) || !hazards_find(&search->hazards, level))
        return false;
    if (!build_graph(search, WALKER_CAREFUL_FOR_ALL))
        return false;
    if (search->graph.gave_up && !build_graph(search, WALKER_ANY))
        return false;
    if (!report_losses(search))
        return false;
    if (search->graph.is_whole)
        return true;
    if (!build_graph(search, WALKER_CAREFUL) || !report_losses(search))
        return false;
    if (search->causes.count == 0)
        return reach_fail_over_budget(level->error);
    note_at(&level->audit->notes, (Place){0},
            "there may be more soft-locks: the search stopped at its limit of %d states",
            KEY_STATE_BUDGET);
    return true;
}

bool soft_locks_find(Level *level)
{
    SoftLockSearch search = {.level = level};
    bool ok = run(&search);
    hazards_free(&search.hazards);
    state_graph_free(&search.graph);
    interner_free(&search.causes);
    walker_free(&search.walker);
    return ok;
}
