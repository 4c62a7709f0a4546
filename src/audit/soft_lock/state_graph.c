#include "audit/soft_lock/state_graph.h"

// The careful walker is a last resort, and gets a share of the budget.
enum { MOST_EDGES = 4 * KEY_STATE_BUDGET, CAREFUL_SHARE = 8 };

static bool add_edge(StateGraph *graph, uint32_t to, Arrival arrival, bool commits)
{
    if (to == NOT_INTERNED || !digraph_add(&graph->edges, arrival.parent, to))
        return false;
    return !commits || array_push(&graph->commitments, (Commitment){arrival, to});
}

static bool expand_by_steps(StateGraph *graph, uint32_t state, uint32_t region)
{
    const Level *level = graph->level;
    EACH_EXIT(portal, &level->regions, region)
    {
        const Portal *way = &level->regions.portals.items[portal];
        graph->closure.work++;
        if (way->has_door && walker_barred_by(&graph->walker, way->step.from, way->step.direction))
            continue;
        if (!walker_copy(&graph->next, &graph->walker))
            return false;
        graph->next.at = way->step.from;
        bool commits =
            state == 0 || bits_test(graph->hazards->portals, portal) ||
            walker_preview(&graph->next, way->step.from, way->step.direction) == DOORS_TAKE_KEYS;
        walker_step(&graph->next, way->step.direction);
        if (way->flips && !level->mechanics.names[way->flips].has_gate)
            walker_flip(&graph->next, way->flips);
        Arrival arrival = {ARRIVAL_STEP, state, portal};
        uint32_t to = state_set_add(&graph->states, &graph->next, way->to, arrival);
        if (!add_edge(graph, to, arrival, commits))
            return false;
    }
    return true;
}

static bool check_hazards_of(StateGraph *graph, Position at)
{
    const Regions *regions = &graph->level->regions;
    const Walker *walker = &graph->closure.walker;
    closure_set_toggles(&graph->closure, at.toggles);
    EACH_EXIT(portal, regions, at.region)
    {
        Step step = regions->portals.items[portal].step;
        if (graph->gave_up || !bits_test(graph->hazards->portals, portal) ||
            walker_barred_by(walker, step.from, step.direction))
            continue;
        if (!walker_copy(&graph->next, walker))
            return false;
        graph->next.at = step.from;
        walker_step(&graph->next, step.direction);
        bool harmless = false;
        if (!hazards_judge(graph->hazards, at, portal, &graph->next, &harmless))
            return false;
        graph->gave_up = !harmless;
    }
    return true;
}

// A place of no return beyond the hazards is one from which every walker wins. From one before
// them, the closure does not show all that a walker can do.
static bool check_closure(StateGraph *graph, uint32_t state, bool before_hazard)
{
    const Closure *closure = &graph->closure;
    const Hazards *hazards = graph->hazards;
    bool for_all = before_hazard && graph->style == WALKER_CAREFUL_FOR_ALL;
    bool wins = false;
    for (uint32_t node = 0; node < closure->nodes.count; node++) {
        Position at = closure_position(closure, node);
        bool returns = closure->nodes.items[node].returns;
        bool ahead = bits_test(hazards->ahead, at.region);
        wins |= hazards_has_won(hazards, &closure->walker, at.region) ||
                (!returns && (for_all || !before_hazard));
        graph->gave_up |= for_all && ahead && !returns;
        if (for_all && ahead && !check_hazards_of(graph, at))
            return false;
    }
    return !wins || array_push(&graph->wins, state);
}

// Whether the walker could pay for every door that is left, so that the order is of no account.
static bool can_pay_for_all(StateGraph *graph, const Walker *walker)
{
    const Mechanics *mechanics = walker->mechanics;
    uint64_t *owed = graph->owed;
    EACH(const SpendingDoor, door, &graph->spending_doors)
        owed[door->kind->name] = 0;
    graph->closure.work += graph->spending_doors.count;
    EACH(const SpendingDoor, door, &graph->spending_doors) {
        Name name = door->kind->name;
        if (!bits_test(walker->inventory, door->bit))
            owed[name] += mechanics_keys_needed(mechanics, door->kind);
        if (owed[name] > walker_key_count(walker, name))
            return false;
    }
    return true;
}

// Such a walker may not get back into the door, so it takes single steps, and its state cannot
// stand for a closure.
static bool starts_in_door(const StateGraph *graph, uint32_t state)
{
    return state == 0 && can_bar(map_kind(graph->level->map, graph->level->walker.at));
}

// Beyond the hazards, a walker that can win without paying again cannot lose.
static bool expand_by_closure(StateGraph *graph, uint32_t state, uint32_t region)
{
    Closure *closure = &graph->closure;
    const Hazards *hazards = graph->hazards;
    bool before_hazard = bits_test(hazards->ahead, region);
    bool collects = graph->level->collects;
    // No portal is closed to a walker that collects, so its proofs must stop short of any win.
    bool stops = !before_hazard || (collects && graph->style == WALKER_CAREFUL);
    ClosureLimits limits = {hazards->off_goal, .until = stops ? hazards->at_goal : NULL,
                            .collects = collects};
    if (!closure_run(closure, &graph->walker, region, CLOSURE_FETCHING, limits))
        return false;
    if (closure->found != NO_NODE)
        return array_push(&graph->wins, state);
    Position home = closure_home(closure);
    closure_set_toggles(closure, home.toggles);
    Arrival arrival = {ARRIVAL_SAME, state};
    uint32_t same = state_set_add(&graph->states, &closure->walker, home.region, arrival);
    if (same != state && !starts_in_door(graph, same))
        return add_edge(graph, same, arrival, false);
    if (!check_closure(graph, state, before_hazard))
        return false;
    if (!before_hazard && closure->payments.count > 1 && can_pay_for_all(graph, &closure->walker))
        closure->payments.count = 1;
    EACH(const Crossing, payment, &closure->payments) {
        uint32_t to = state_set_add_payment(&graph->states, closure, *payment, home, &arrival);
        if (!add_edge(graph, to, arrival, true))
            return false;
    }
    return true;
}

static bool expand(StateGraph *graph, uint32_t state)
{
    const Hazards *hazards = graph->hazards;
    uint32_t region = state_set_load(&graph->states, state, &graph->walker);
    // The state of a careful walker that collects also stands for those who have not won yet.
    bool is_shared = graph->level->collects && graph->style != WALKER_ANY && state != 0;
    if (!is_shared && hazards_has_won(hazards, &graph->walker, region))
        return array_push(&graph->wins, state);
    if (!bits_test(hazards->hopeful, region))
        return true;
    return starts_in_door(graph, state) ||
                   (graph->style == WALKER_ANY && bits_test(hazards->ahead, region))
               ? expand_by_steps(graph, state, region)
               : expand_by_closure(graph, state, region);
}

// The walker is given every key that is of no use, so that picking one up makes no new state.
static bool add_first_state(StateGraph *graph)
{
    const Level *level = graph->level;
    if (!walker_copy(&graph->walker, &level->walker))
        return false;
    for (Name name = 1; name <= (Name)level->map->name_count; name++)
        if (!level->mechanics.names[name].has_lock && !level->mechanics.names[name].is_collected)
            walker_give_key(&graph->walker, name);
    uint32_t region = regions_at(&level->regions, level->walker.at);
    return state_set_add(&graph->states, &graph->walker, region, (Arrival){0}) != NOT_INTERNED;
}

static bool list_spending_doors(StateGraph *graph)
{
    const Level *level = graph->level;
    EACH(const Door, door, &level->doors) {
        if (!door->kind->spends)
            continue;
        size_t bit = mechanics_door_bit(&level->mechanics, door->kind, door->tile,
                                        door->on_edge ? door->side : NO_HEADING);
        if (!array_push(&graph->spending_doors, (SpendingDoor){door->kind, bit}))
            return false;
    }
    graph->owed = memory_alloc((size_t)level->map->name_count + 1, sizeof *graph->owed);
    return graph->owed != NULL;
}

static bool must_stop(const StateGraph *graph)
{
    size_t share = graph->style == WALKER_CAREFUL ? CAREFUL_SHARE : 1;
    return graph->gave_up || graph->edges.edges.count > MOST_EDGES ||
           graph->commitments.count * share > KEY_STATE_BUDGET ||
           state_set_is_over_budget(&graph->states, graph->closure.work * share);
}

// Breadth first gives short proofs. The careful walker goes depth first, to come to dead ends soon.
// Leaves the states that it has not expanded in `pending`, from `first` on.
static bool expand_all(StateGraph *graph, size_t *first)
{
    Numbers *pending = &graph->pending;
    for (uint32_t listed = 0;;) {
        for (; listed < graph->states.arrivals.count; listed++)
            if (!array_push(pending, listed))
                return false;
        if (*first == pending->count || must_stop(graph))
            return true;
        size_t next = graph->style == WALKER_CAREFUL ? --pending->count : (*first)++;
        if (!expand(graph, pending->items[next]))
            return false;
    }
}

bool state_graph_build(StateGraph *graph)
{
    Level *level = graph->level;
    size_t first = 0;
    if (!closure_prepare(&graph->closure, &level->regions, &level->mechanics, level->error))
        return false;
    if (!list_spending_doors(graph) || !add_first_state(graph))
        return false;
    if (!expand_all(graph, &first))
        return false;
    graph->is_whole = first == graph->pending.count && !graph->gave_up;
    graph->may_win = bits_new(graph->states.arrivals.count);
    bool ok = graph->may_win != NULL;
    for (size_t i = 0; ok && i < graph->wins.count; i++)
        ok = digraph_mark_sources(&graph->edges, graph->wins.items[i], graph->may_win);
    for (size_t i = first; ok && i < graph->pending.count; i++)
        ok = digraph_mark_sources(&graph->edges, graph->pending.items[i], graph->may_win);
    return ok;
}

void state_graph_free(StateGraph *graph)
{
    state_set_free(&graph->states);
    free(graph->commitments.items);
    free(graph->may_win);
    free(graph->pending.items);
    free(graph->spending_doors.items);
    free(graph->owed);
    digraph_free(&graph->edges);
    free(graph->wins.items);
    closure_free(&graph->closure);
    walker_free(&graph->walker);
    walker_free(&graph->next);
    *graph = (StateGraph){0};
}
