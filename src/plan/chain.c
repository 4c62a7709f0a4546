#include "plan/chain.h"

#include "plan/range.h"

// One query on its way down the chain.
typedef struct {
    TaskSolver *solver;
    ChainScratch *scratch;
    const ChainQuery *query;
    const Map *map;
    Route *route;
    TaskOutcome outcome;
    Error *error;
} ChainRun;

// The tiles on which a route may end; NULL when memory is out.
static const Tiles *list_targets(ChainRun *run)
{
    const RouteTask *task = &run->query->task;
    Tiles *targets = &run->scratch->targets;
    if (run->query->within < 1 &&
        (run->query->goals_are_open || !tiles_have_wall(run->map, task->goals)))
        return task->goals;
    return range_list_ends(run->solver->index, task, run->query->within, targets) ? targets : NULL;
}

static bool try_stage(ChainRun *run, Status status, RouteTask task, Prospect prospect)
{
    run->route->status = status;
    return task_solver_run(run->solver, &run->scratch->tasks, &task, prospect, &run->route->path,
                           &run->outcome, run->error);
}

static bool try_goals(ChainRun *run)
{
    RouteTask task = run->query->task;
    bool has_goals = task.goals->count > 0;
    task.goals = list_targets(run);
    if (!task.goals)
        return false;
    if ((has_goals && task.goals->count == 0) || tiles_have_wall(run->map, task.vias))
        return true;
    if (!try_stage(run, REACHED, task, PROSPECT_LIKELY))
        return false;
    bool has_doors = map_has(run->map, LOCK) || map_has(run->map, GATE);
    task.ignores_doors = true;
    return run->outcome.end || !run->query->fallback.doors || !has_doors ||
           try_stage(run, LOCKED, task, PROSPECT_DOUBTFUL);
}

static bool try_closest(ChainRun *run)
{
    RouteTask task = run->query->task;
    TaskScratch *scratch = &run->scratch->tasks;
    Tiles *closest = &run->scratch->targets;
    if (!task_solver_reach(run->solver, scratch, (ReachRequest){task.walker}, run->error) ||
        !reach_closest(&scratch->reach, task.walker->at, task.goals, closest))
        return false;
    if (task.collects && task_solver_missed_key(scratch, run->solver->mechanics))
        return true;
    task.goals = closest;
    task.orders_ties = true;
    if (!try_stage(run, CLOSEST, task, task.collects ? PROSPECT_DOUBTFUL : PROSPECT_CERTAIN))
        return false;
    if (run->outcome.end)
        return true;
    // Collecting must have cut the walker off from those tiles.
    if (!task_solver_closest(run->solver, scratch, &run->query->task, closest, run->error))
        return false;
    return closest->count == 0 || try_stage(run, CLOSEST, task, PROSPECT_CERTAIN);
}

static bool name_walled_off_key(ChainRun *run)
{
    const Walker *walker = run->query->task.walker;
    TaskScratch *scratch = &run->scratch->tasks;
    if (!task_solver_reach(run->solver, scratch, (ReachRequest){walker, .ignores_doors = true},
                           run->error))
        return false;
    Tile key = task_solver_missed_key(scratch, walker->mechanics);
    run->route->walled_off_key = map_kind(run->map, key)->name;
    run->route->walled_off_at = map_point(run->map, key);
    return true;
}

bool chain_run(TaskSolver *solver, ChainScratch *scratch, const ChainQuery *query, Route *route,
               Error *error)
{
    const RouteTask *task = &query->task;
    ChainRun run = {solver, scratch, query, solver->mechanics->map, route, .error = error};
    if (!try_goals(&run))
        return false;
    if (!run.outcome.end && query->fallback.closest && task->goals->count > 0 && !try_closest(&run))
        return false;
    if (!run.outcome.end && task->collects && !name_walled_off_key(&run))
        return false;

    Tile end = run.outcome.end ? run.outcome.end : task->walker->at;
    bool is_goal = task->goals->count == 0 || tiles_contain(task->goals, end);
    route->status = run.outcome.end ? route->status : NO_ROUTE;
    route->to = map_point(run.map, is_goal ? end : tiles_nearest(task->goals, run.map, end));
    route->approximate |= run.outcome.approximate;
    route->at_least =
        run.outcome.approximate ? route->cost + run.outcome.at_least : route->at_least;
    return true;
}

bool chain_find_impassable(TaskSolver *solver, ChainScratch *scratch, const Walker *walker,
                           Route *route)
{
    const Map *map = solver->mechanics->map;
    size_t locked = 0;
    EACH(const DoorPassed, door, &route->doors)
        locked += door->state == DOOR_LOCKED;
    if (locked < 2 || !(map_has(map, KEY) || map_has(map, SWITCH)))
        return true;
    Error error;
    error.code = ERROR_NONE;
    if (!task_solver_reach(solver, &scratch->tasks, (ReachRequest){walker}, &error))
        return error.code == ERROR_BUDGET;
    EACH(const DoorPassed, door, &route->doors) {
        if (door->state == DOOR_LOCKED &&
            !reach_has(&scratch->tasks.reach, map_tile(map, door->to))) {
            route->impassable_step = door->step;
            break;
        }
    }
    return true;
}
