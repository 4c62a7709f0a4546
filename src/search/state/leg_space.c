// A node is a tile, and a state's tag is the number of the leg that leads there.
//
// A leg may pass a key without noticing. That loses nothing: the search also tries the leg that
// ends on the key, and a walker with a key too many is stopped by no door.
#include "search/state/bounds/open_bound.h"
#include "search/state/spaces.h"

typedef struct {
    const TaskRun *run;
    OpenBound bound;
    Path steps;         // of all legs, end to end
    ARRAY(size_t) ends; // of each leg's steps
} LegSpace;

static uint32_t last_leg(const LegSpace *space)
{
    return (uint32_t)space->ends.count - 1;
}

// `end` becomes 0 if there is no such leg.
static bool find_leg(LegSpace *space, StateSearch *search, const Tiles *targets, Tile *end,
                     double *weight)
{
    const TaskRun *run = space->run;
    const RouteTask *task = run->task;
    PathQuery query = {.start = search->state.node,
                       .goals = targets,
                       .searched = task->searched,
                       .walker = task->ignores_doors ? NULL : &search->walker,
                       .few_turns = task->few_turns};
    size_t first = space->steps.count;
    if (!searcher_find(run->scratch->searcher, run->index, &query, &space->steps, end))
        return false;
    search->spent +=
        task->vias->count < MOST_LEGS ? STATE_BUDGET / MOST_LEGS * WORK_PER_STATE / 4 : 0;
    *weight = 0;
    Tile tile = query.start;
    for (size_t i = first; i < space->steps.count; i++) {
        *weight += weights_step(run->grid->weights, tile, space->steps.items[i]);
        tile = map_step(run->grid->table->map, tile, space->steps.items[i]);
    }
    return array_push(&space->ends, space->steps.count);
}

// The leg to a stop, and then along its link if `uses`.
static bool offer_leg(LegSpace *space, StateSearch *search, Tile stop, bool uses)
{
    const PoseGrid *grid = space->run->grid;
    Tile arrival = uses ? map_partner(grid->table->map, stop) : stop;
    double least = open_bound_between(&space->bound, search->state.node, stop) +
                   open_bound_from(&space->bound, arrival, (uint32_t)search->task->vias->count);
    if (map_is_wall(grid->table->map, arrival) || arrival == search->state.node ||
        search->state.weight + least >= search->best.cutoff)
        return true;
    Tile end = 0;
    double weight = 0;
    if (!find_leg(space, search, &(Tiles){&stop, 1, 1}, &end, &weight))
        return false;
    if (!end)
        return true;
    if (uses) {
        if (!array_push(&space->steps, USE))
            return false;
        array_last(&space->ends)++;
        weight += weights_step(grid->weights, stop, USE);
    }
    return state_search_offer(search, arrival, state_search_enter(search, arrival, USE), weight,
                              last_leg(space));
}

static bool try_goals(LegSpace *space, StateSearch *search)
{
    const Tiles *goals = search->task->goals;
    Tile end = 0;
    double weight = 0;
    if (!find_leg(space, search, goals->count ? goals : &(Tiles){&search->state.node, 1, 1}, &end,
                  &weight))
        return false;
    if (end)
        state_search_arrive(search, end, weight, last_leg(space));
    return true;
}

static bool expand(void *context, StateSearch *search)
{
    LegSpace *space = context;
    const RouteTask *task = search->task;
    Tile via = state_search_next_via(search);
    if (state_search_is_done(search) && !try_goals(space, search))
        return false;
    if (via && !offer_leg(space, search, via, false))
        return false;
    EACH(const Tile, key, space->run->keys) {
        Name name = map_kind(task->walker->mechanics->map, *key)->name;
        if (task_wants(task, name) &&
            !walker_has_taken(&search->walker, map_kind(search->walker.mechanics->map, *key),
                              *key) &&
            !offer_leg(space, search, *key, false))
            return false;
    }
    EACH(const Tile, link, space->run->links)
        if (!offer_leg(space, search, *link, true))
            return false;
    return true;
}

static double estimate(void *context, StateSearch *search, uint32_t node, uint32_t progress)
{
    const LegSpace *space = context;
    return open_bound_from(&space->bound, node, search->progress.items[progress].stage);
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
    LegSpace legs = {run};
    StateSpace space = {&legs, run->task->walker->at, 0, expand, estimate, trace};
    bool ok = open_bound_init(&legs.bound, run->task, run->links) &&
              state_search_run(&run->scratch->states, &space, run->task, run->grid->weights,
                               run->path, run->outcome, run->error);
    open_bound_free(&legs.bound);
    free(legs.steps.items);
    free(legs.ends.items);
    return ok;
}
