// A node is a pose, and a state's tag is the step onto it.
#include "search/state/bounds/open_bound.h"
#include "search/state/spaces.h"

typedef struct {
    const PoseGrid *grid;
    OpenBound bound;
    const Tiles *goals; // that `closest` is nearest to
    Tiles *closest;     // NULL in a search for a route
    int64_t least;      // squared
} StepSpace;

// Only what the task has a use for goes into the inventory, or each key passed would double the
// states.
static bool changes_progress(const StateSearch *search, Tile to)
{
    const RouteTask *task = search->task;
    const Kind *kind = map_kind(task->walker->mechanics->map, to);
    if (to == state_search_next_via(search))
        return true;
    if (kind->feature == SWITCH)
        return task_heeds_switch(task, kind->name);
    return kind->feature == KEY && task_wants(task, kind->name) &&
           !walker_has_taken(&search->walker, kind, to);
}

static bool offer_step(const StepSpace *space, StateSearch *search, Direction step)
{
    const PoseGrid *grid = space->grid;
    const Map *map = grid->table->map;
    Tile from = pose_place(grid, search->state.node);
    Direction heading = pose_heading(grid, search->state.node);
    Tile to = step_target(map, from, step);
    DoorOutlook doors = DOORS_OPEN;
    if (!search->task->ignores_doors && !step_is_plain(map, from, step))
        doors = walker_preview(&search->walker, from, step);
    if (doors == DOORS_BAR)
        return true;
    uint32_t progress = search->state.progress;
    if (doors == DOORS_TAKE_KEYS || changes_progress(search, to))
        progress = state_search_enter(search, to, step);
    return state_search_offer(search, pose_of(grid, to, step == USE ? heading : step), progress,
                              pose_step_weight(grid, from, heading, step), step);
}

static bool note_if_closest(StepSpace *space, Tile tile)
{
    const Map *map = space->grid->table->map;
    int64_t distance = squared_distance(map_point(map, tile),
                                        map_point(map, tiles_nearest(space->goals, map, tile)));
    if (distance < space->least) {
        space->least = distance;
        space->closest->count = 0;
    }
    return distance > space->least || array_push(space->closest, tile);
}

static bool expand(void *context, StateSearch *search)
{
    StepSpace *space = context;
    const MoveTable *table = space->grid->table;
    const RouteTask *task = search->task;
    Tile tile = pose_place(space->grid, search->state.node);
    if (task->searched)
        bits_set(task->searched, tile);
    bool is_done = state_search_is_done(search);
    if (is_done && space->closest && !note_if_closest(space, tile))
        return false;
    if (is_done && !space->closest &&
        (task->goals->count == 0 || tiles_contain(task->goals, tile))) {
        state_search_arrive(search, tile, 0, 0);
        return true;
    }
    for (Moves moves = table->moves[tile]; moves;)
        if (!offer_step(space, search, moves_take(&moves)))
            return false;
    return map_is_wall(table->map, map_partner(table->map, tile)) || offer_step(space, search, USE);
}

static double estimate(void *context, StateSearch *search, uint32_t node, uint32_t progress)
{
    const StepSpace *space = context;
    return open_bound_from(&space->bound, pose_place(space->grid, node),
                           search->progress.items[progress].stage);
}

static bool trace(void *context, StateSearch *search, const State *next, Path *path)
{
    (void)context, (void)search;
    return !next || array_push(path, (uint8_t)next->tag);
}

static bool search_steps(const TaskRun *run, StepSpace steps)
{
    const PoseGrid *grid = run->grid;
    const Walker *walker = run->task->walker;
    StateSpace space = {&steps,
                        pose_of(grid, walker->at, walker->heading),
                        grid->table->map->size * grid->headings,
                        expand,
                        estimate,
                        trace};
    bool ok = open_bound_init(&steps.bound, run->task, run->links) &&
              state_search_run(&run->scratch->states, &space, run->task, grid->weights, run->path,
                               run->outcome, run->error);
    open_bound_free(&steps.bound);
    return ok;
}

bool step_space_solve(const TaskRun *run)
{
    return search_steps(run, (StepSpace){run->grid});
}

bool step_space_closest(const TaskRun *run, Tiles *closest)
{
    RouteTask anywhere = *run->task;
    anywhere.goals = &(Tiles){0};
    TaskRun everywhere = *run;
    everywhere.task = &anywhere;
    closest->count = 0;
    bool ok = search_steps(&everywhere,
                           (StepSpace){run->grid, .goals = run->task->goals, closest, INT64_MAX});
    tiles_make_set(closest);
    return ok;
}
