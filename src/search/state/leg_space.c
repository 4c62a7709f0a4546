// A node is a spot, and a state's tag is the number of the leg that leads there.
//
// A leg may pass a key without noticing. That loses nothing: the search also tries the leg that
// ends on the key, and a walker with a key too many is stopped by no door.
#include "search/index.h"
#include "search/state/spaces.h"

// So that the budget ends a search after a few times as many legs as the policy expects at most.
enum { WORK_PER_LEG = STATE_BUDGET / MOST_LEGS * WORK_PER_STATE / 4 };

bool leg_find(const TaskRun *run, Spot start, const Tiles *ends, const Walker *judge, Path *path,
              Tile *end)
{
    const RouteTask *task = run->task;
    PathQuery query = {.start = start,
                       .goals = ends,
                       .searched = task->searched,
                       .walker = task->ignores_doors ? NULL : judge,
                       .few_turns = task->few_turns};
    return link_search_find(&run->scratch->links, run->index, run->links, &query, path, end);
}

bool leg_follow(const RouteTask *task, Walker *walker, const Path *path, size_t first)
{
    for (double cost = 0; first < path->count; walker_step(walker, path->items[first++])) {
        first += walker_cross_floor(walker, path->items + first, path->count - first, &cost);
        if (first == path->count)
            break;
        if (!task->ignores_doors && walker_barred_by(walker, walker->at, path->items[first]))
            return false;
    }
    return true;
}

typedef struct {
    const TaskRun *run;
    WalkBound bound;
    const Reach *reach; // with the inventory in hand, or NULL if that is not known
    Path steps;         // of all legs, end to end
    ARRAY(size_t) ends; // of each leg's steps
} LegSpace;

static uint32_t last_leg(const LegSpace *space)
{
    return (uint32_t)space->ends.count - 1;
}

// `end` stays 0 if there is no such leg.
static bool add_leg(LegSpace *space, StateSearch *search, const Tiles *targets, Tile *end,
                    double *weight)
{
    const TaskRun *run = space->run;
    size_t first = space->steps.count;
    if (space->reach && !reach_has_any(space->reach, targets))
        return true;
    if (!leg_find(run, search->state.node, targets, &search->progress.walker, &space->steps, end))
        return false;
    search->spent += run->task->vias->count < MOST_LEGS ? WORK_PER_LEG : 0;
    *weight = 0;
    Tile tile = spot_tile(space->bound.table, search->state.node);
    for (size_t i = first; i < space->steps.count; i++) {
        *weight += weights_step(&run->index->weights, tile, space->steps.items[i]);
        tile = step_target(run->index->map, tile, space->steps.items[i]);
    }
    return array_push(&space->ends, space->steps.count);
}

static bool offer_leg(LegSpace *space, StateSearch *search, Tile stop)
{
    double least =
        walk_bound_line(&space->bound, spot_tile(space->bound.table, search->state.node), stop) +
        walk_bound_from(&space->bound, stop, (uint32_t)search->task->vias->count);
    if (search->state.weight + least >= search->best.cutoff)
        return true;
    Tile end = 0;
    double weight = 0;
    if (!add_leg(space, search, &(Tiles){&stop, 1, 1}, &end, &weight))
        return false;
    return !end || state_search_offer(search, stop, progress_on_tile(&search->progress, stop),
                                      weight, last_leg(space));
}

static bool try_goals(LegSpace *space, StateSearch *search)
{
    const Tiles *goals = search->task->goals;
    Tile end = goals->count ? 0 : spot_tile(space->bound.table, search->state.node);
    double weight = 0;
    if (goals->count ? !add_leg(space, search, goals, &end, &weight)
                     : !array_push(&space->ends, space->steps.count))
        return false;
    if (end)
        state_search_arrive(search, end, weight, last_leg(space));
    return true;
}

// An engine takes longest over a leg that does not exist.
static bool find_reach(LegSpace *space, StateSearch *search)
{
    static const Word NO_NAMES[MAX_NAMES / WORD_BITS + 1];
    const TaskRun *run = space->run;
    Walker *walker = &search->progress.walker;
    if (!run->regions->map || run->task->ignores_doors ||
        !traits_have(run->index->traits, TRAIT_HAS_LOCKS))
        return true;
    walker->at = spot_tile(space->bound.table, search->state.node);
    walker->in_portal = walker->at != search->state.node;
    space->reach = &run->scratch->reach;
    return reach_search(&run->scratch->reach, run->regions,
                        (ReachRequest){walker, .takes = NO_NAMES}, run->error);
}

static bool expand(void *context, StateSearch *search)
{
    LegSpace *space = context;
    Tile via = progress_next_via(&search->progress);
    if (!find_reach(space, search))
        return false;
    if (progress_loaded(&search->progress)->is_done && !try_goals(space, search))
        return false;
    if (via && !offer_leg(space, search, via))
        return false;
    EACH(const Tile, key, space->run->keys)
        if (task_wants_from(search->task, &search->progress.walker, *key) &&
            !offer_leg(space, search, *key))
            return false;
    return true;
}

static double estimate(void *context, StateSearch *search, uint32_t node, uint32_t progress)
{
    const LegSpace *space = context;
    return walk_bound_from(&space->bound, node, search->progress.all.items[progress].stage);
}

static bool trace(void *context, StateSearch *search, const State *next, Path *path)
{
    const LegSpace *space = context;
    uint32_t leg = next ? next->tag : search->best_tag;
    for (size_t i = leg ? space->ends.items[leg - 1] : 0; i < space->ends.items[leg]; i++)
        if (!array_push(path, space->steps.items[i]))
            return false;
    return true;
}

bool leg_space_solve(const TaskRun *run)
{
    const MoveTable *table = &run->index->table;
    LegSpace legs = {run};
    StateSpace space = {&legs, spot_of_walker(table, run->task->walker), expand, estimate, trace};
    bool ok = walk_bound_init(&legs.bound, run->task, (SearchGrid){table}, NULL) &&
              state_search_run(&run->scratch->states, &space, run->task, &run->index->weights,
                               run->path, run->outcome, run->error);
    walk_bound_free(&legs.bound);
    free(legs.steps.items);
    free(legs.ends.items);
    return ok;
}

// Moves the scratch's walker to the nearest target. A leg knows nothing of the keys spent and the
// switches flipped on its way, so the walker may get stuck on it.
static bool go_to(const TaskRun *run, const Tiles *targets, bool *arrives)
{
    Walker *walker = &run->scratch->walker;
    size_t first = run->path->count;
    Tile end = 0;
    if (!leg_find(run, spot_of_walker(&run->index->table, walker), targets, walker, run->path,
                  &end))
        return false;
    *arrives = end && leg_follow(run->task, walker, run->path, first);
    return true;
}

static bool fetch_keys(const TaskRun *run, Tiles *wanted, bool *has_all)
{
    const RouteTask *task = run->task;
    const Walker *walker = &run->scratch->walker;
    for (bool arrives = true; arrives;) {
        size_t done = run->path->count;
        wanted->count = 0;
        *has_all = true;
        EACH(const Tile, key, run->keys) {
            if (!task_wants_from(task, walker, *key))
                continue;
            *has_all &= !task->collects || !walker_has_yet_to_collect(walker, *key);
            if (!array_push(wanted, *key))
                return false;
        }
        arrives = wanted->count > 0;
        if (arrives && !go_to(run, wanted, &arrives))
            return false;
        *has_all &= arrives || run->path->count == done;
    }
    return true;
}

bool legs_solve_greedily(const TaskRun *run)
{
    const RouteTask *task = run->task;
    Tiles wanted = {0};
    bool going = false;
    bool ok = walker_copy(&run->scratch->walker, task->walker) && fetch_keys(run, &wanted, &going);
    free(wanted.items);
    for (size_t via = 0; ok && going && via < task->vias->count; via++)
        ok = go_to(run, &(Tiles){&task->vias->items[via], 1, 1}, &going);
    if (ok && going && task->goals->count > 0)
        ok = go_to(run, task->goals, &going);
    run->outcome->end = going ? run->scratch->walker.at : 0;
    return ok;
}
