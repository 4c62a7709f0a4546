#include "plan/chain.h"

#include "plan/range.h"

// One query on its way down the chain.
typedef struct {
    TaskSolver *solver;
    ChainScratch *scratch;
    const ChainQuery *query;
    const Map *map;
    Route *route;
    Tiles aim; // the goals, or the via that cannot be passed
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
    return range_list_ends(task_solver_index(run->solver), task, run->query->within, targets)
               ? targets
               : NULL;
}

static bool try_stage(ChainRun *run, Status status, RouteTask task, Feasibility feasibility)
{
    Route *route = run->route;
    task.feasibility = feasibility;
    task.via_steps = route->via_steps.items;
    if (!task_solver_run(run->solver, run->scratch->tasks, &task, &route->path, &run->outcome,
                         run->error))
        return false;
    route->status = run->outcome.end ? status : NO_ROUTE;
    route->via_steps.count = run->outcome.end ? task.vias->count : 0;
    return true;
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
    if (!try_stage(run, REACHED, task, PROBABLY_POSSIBLE))
        return false;
    bool has_doors = map_has(run->map, LOCK) || map_has(run->map, GATE);
    task.ignores_doors = true;
    return run->outcome.end || !run->query->fallback.doors || !has_doors ||
           try_stage(run, LOCKED, task, MAYBE_IMPOSSIBLE);
}

// Does all that the task asks on the way, and ends as near to its goals as the walker then can.
static bool try_to_approach(ChainRun *run, const RouteTask *whole)
{
    RouteTask task = *whole;
    TaskScratch *scratch = run->scratch->tasks;
    Tiles *closest = &run->scratch->targets;
    Reach *reach = task_solver_reach(run->solver, scratch, (ReachRequest){task.walker}, run->error);
    if (!reach || !reach_closest(reach, task.walker->at, task.goals, closest))
        return false;
    bool possible = !task.collects || !reach_missed_key(reach);
    EACH(const Tile, via, task.vias)
        possible &= reach_has(reach, *via);
    if (!possible || closest->count == 0)
        return true;
    bool has_errands = task.collects || task.vias->count > 0;
    task.goals = closest;
    task.orders_ties = true;
    if (!try_stage(run, CLOSEST, task, has_errands ? MAYBE_IMPOSSIBLE : KNOWN_POSSIBLE))
        return false;
    if (run->outcome.end)
        return true;
    // A via or a key to collect must have cut the walker off from those tiles.
    if (!task_solver_closest(run->solver, scratch, whole, closest, run->error))
        return false;
    return closest->count == 0 || try_stage(run, CLOSEST, task, KNOWN_POSSIBLE);
}

// Approaches the goals, or else the first via that cannot be passed.
static bool try_closest(ChainRun *run)
{
    RouteTask task = run->query->task;
    Tiles passed = *task.vias;
    task.vias = &passed;
    if (task.goals->count > 0 && !try_to_approach(run, &task))
        return false;
    task.collects = false;
    while (!run->outcome.end && passed.count > 0) {
        Tiles via = {&passed.items[--passed.count], 1, 1};
        task.goals = &via;
        if (!try_to_approach(run, &task))
            return false;
        // If it was passed after all, the trouble lies with the keys to collect.
        if (tiles_contain(&via, run->outcome.end)) {
            route_restart(run->route, run->route->from);
            run->outcome.end = 0;
            break;
        }
        run->aim = run->outcome.end ? via : run->aim;
    }
    return true;
}

static bool name_walled_off_key(ChainRun *run)
{
    const Walker *walker = run->query->task.walker;
    Reach *reach = task_solver_reach(run->solver, run->scratch->tasks,
                                     (ReachRequest){walker, .ignores_doors = true}, run->error);
    if (!reach)
        return false;
    Tile key = reach_missed_key(reach);
    EACH_KIND(kind, run->map, map_kind(run->map, key))
        if (kind->feature == KEY && walker->mechanics->names[kind->name].is_collected)
            run->route->walled_off_key = kind->name;
    run->route->walled_off_at = map_point(run->map, key);
    return true;
}

bool chain_run(TaskSolver *solver, ChainScratch *scratch, const ChainQuery *query, Route *route,
               Error *error)
{
    const RouteTask *task = &query->task;
    ChainRun run = {solver, scratch,      query,         task->walker->mechanics->map,
                    route,  *task->goals, .error = error};
    if (!array_reserve(&route->via_steps, task->vias->count) || !try_goals(&run))
        return false;
    if (!run.outcome.end && query->fallback.closest && !try_closest(&run))
        return false;
    if (!run.outcome.end && task->collects && !name_walled_off_key(&run))
        return false;

    Tile end = run.outcome.end ? run.outcome.end : task->walker->at;
    bool is_goal = run.aim.count == 0 || tiles_contain(&run.aim, end);
    route->to = map_point(run.map, is_goal ? end : tiles_nearest(&run.aim, run.map, end));
    route->approximate = run.outcome.approximate;
    route->at_least = run.outcome.at_least;
    return true;
}

bool chain_find_impassable(TaskSolver *solver, ChainScratch *scratch, const Walker *walker,
                           Route *route)
{
    const Map *map = walker->mechanics->map;
    size_t locked = 0;
    EACH(const DoorPassed, door, &route->doors)
        locked += door->state == DOOR_LOCKED;
    if (locked < 2 || !(map_has(map, KEY) || map_has(map, SWITCH)))
        return true;
    Error error;
    error.code = ERROR_NONE;
    const Reach *reach = task_solver_reach(solver, scratch->tasks, (ReachRequest){walker}, &error);
    if (!reach)
        return error.code == ERROR_BUDGET;
    EACH(const DoorPassed, door, &route->doors) {
        if (door->state == DOOR_LOCKED && !reach_has(reach, map_tile(map, door->to))) {
            route->impassable_step = door->step;
            break;
        }
    }
    return true;
}
