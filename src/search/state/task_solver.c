#include "search/state/task_solver.h"

#include "search/index.h"
#include "search/reach/repair.h"
#include "search/state/greedy.h"
#include "search/state/task_costs.h"
#include "search/straighten.h"

// A spell is the queries between two calls of task_solver_prepare(). Regions that a change has
// undone are built again once the queries have done as much work as that took, or after some quiet
// spells.
enum { TILES_LABELLED_FOR_A_NODE = 128, NODES_FOR_A_SPELL = 16, QUIET_SPELLS = 3 };

void task_scratch_free(TaskScratch *scratch)
{
    searcher_free(scratch->searcher);
    pose_search_free(&scratch->poses);
    state_search_free(&scratch->states);
    reach_free(&scratch->reach);
    walker_free(&scratch->walker);
}

void task_solver_free(TaskSolver *solver)
{
    regions_free(&solver->regions);
    array_free(&solver->keys);
    array_free(&solver->links);
    place_graph_free(&solver->places);
}

static bool build_regions(TaskSolver *solver)
{
    if (solver->regions.map)
        return true;
    const MoveTable *table = search_index_table(solver->index);
    if (table &&
        regions_build(&solver->regions, table, (RegionCuts){.at_all_doors = solver->doors_change}))
        return true;
    regions_free(&solver->regions);
    return false;
}

static void keep_regions(TaskSolver *solver)
{
    solver->is_changing = false;
    solver->repairs_regions = true;
    solver->regions_due = solver->effort + solver->index->map->size / TILES_LABELLED_FOR_A_NODE;
}

bool task_solver_prepare(TaskSolver *solver, uint64_t work_done)
{
    solver->is_prepared = true;
    solver->effort = work_done + NODES_FOR_A_SPELL * ++solver->spells;
    if (solver->is_changing &&
        (solver->effort >= solver->regions_due || ++solver->quiet_spells > QUIET_SPELLS))
        keep_regions(solver);
    return !solver->repairs_regions || build_regions(solver);
}

// Regions that were built on first use are not repaired, since with threads they may have been
// built where without they were not.
static bool update_regions(TaskSolver *solver, MapDelta delta)
{
    bool kept = delta.only_doors && solver->doors_change;
    if (!delta.fixtures && solver->repairs_regions && solver->regions.map &&
        !regions_repair(&solver->regions, search_index_table(solver->index), delta.box, &kept))
        return false;
    solver->doors_change |= delta.only_doors;
    if (!kept)
        regions_free(&solver->regions);
    if (!kept && !delta.only_doors) {
        solver->is_changing = true;
        solver->repairs_regions = false;
        solver->quiet_spells = 0;
    }
    return true;
}

bool task_solver_update(TaskSolver *solver, MapDelta delta, bool new_kinds)
{
    solver->is_shared = false;
    if (!delta.only_doors || new_kinds)
        place_graph_free(&solver->places);
    solver->has_stops &= !new_kinds && (delta.only_doors || !delta.fixtures);
    return update_regions(solver, delta);
}

bool task_solver_reach(TaskSolver *solver, TaskScratch *scratch, ReachRequest request, Error *error)
{
    if (solver->is_changing && !solver->is_shared)
        keep_regions(solver);
    return build_regions(solver) && reach_search(&scratch->reach, &solver->regions, request, error);
}

Tile task_solver_missed_key(const TaskScratch *scratch, const Mechanics *mechanics)
{
    EACH(const Tile, key, &mechanics->tracked_keys)
        if (mechanics->names[map_kind(mechanics->map, *key)->name].is_collected &&
            !reach_has(&scratch->reach, *key))
            return *key;
    return 0;
}

static bool list_stops(TaskSolver *solver)
{
    const MoveTable *table = search_index_table(solver->index);
    if (!table || solver->has_stops)
        return table != NULL;
    solver->keys.count = solver->links.count = 0;
    EACH(const Tile, tile, &table->fixtures) {
        const Kind *kind = map_kind(table->map, *tile);
        if (kind->feature == KEY && !array_push(&solver->keys, *tile))
            return false;
        if ((kind->feature == LINK || kind->feature == WARP) && !array_push(&solver->links, *tile))
            return false;
    }
    solver->has_stops = true;
    return true;
}

// Adds what only a search over states needs.
static bool complete_run(TaskSolver *solver, TaskRun *run, PoseGrid *grid)
{
    if (!list_stops(solver))
        return false;
    pose_grid_init(grid, &(SearchGrid){search_index_table(solver->index), &solver->index->weights});
    run->index = solver->index;
    run->grid = grid;
    run->keys = &solver->keys;
    run->links = &solver->links;
    return true;
}

// Whether any route can do more than the cheapest walk through the doors that are open now.
static bool needs_states(const RouteTask *task)
{
    const Mechanics *mechanics = task->walker->mechanics;
    const Map *map = mechanics->map;
    bool needed = task->vias->count > 0 || task->collects || mechanics->rules.turn_cost > 0 ||
                  map_has(map, LINK) || map_has(map, WARP);
    for (Name name = 1; !needed && name <= (Name)map->name_count; name++)
        needed = task_could_use(task, name) || task_heeds_switch(task, name) ||
                 (mechanics->names[name].is_spent && !task->ignores_doors);
    return needed;
}

static bool build_places(TaskSolver *solver, PlaceGraph *places, PoseSearch *search,
                         double most_work)
{
    const SearchGrid *tiles = search_index_grid(solver->index);
    if (!tiles)
        return false;
    PoseGrid grid;
    pose_grid_init(&grid, tiles);
    return place_graph_build(places, &grid, solver->mechanics, search, most_work);
}

bool task_solver_share(TaskSolver *solver, const RouteTask *task)
{
    if (!search_index_share(solver->index) || !build_regions(solver) || !list_stops(solver))
        return false;
    solver->is_shared = true;
    PoseGrid grid;
    TaskRun run = {task};
    SpaceChoice choice;
    if (!needs_states(task))
        return true;
    if (!complete_run(solver, &run, &grid) || !task_costs_choose(&run, NULL, &choice))
        return false;
    PoseSearch search = {0};
    bool ok = choice.most_graph_work == 0 ||
              build_places(solver, &solver->places, &search, choice.most_graph_work);
    pose_search_free(&search);
    return ok;
}

// Where every door is a region, a flood of them all takes longer than the search that it might
// save. This looks only for a goal in a closet, since a start in one makes the search fail at once.
static bool is_shut_off(const TaskSolver *solver, const RouteTask *task)
{
    enum { MOST_REGIONS = 48 };
    const Regions *regions = &solver->regions;
    if (task->goals->count > 1 || !traits_have(solver->index->traits, TRAIT_REVERSIBLE))
        return false;
    uint32_t start = regions_at(regions, task->walker->at);
    uint32_t inside[MOST_REGIONS] = {regions_at(regions, task->goals->items[0])};
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        EACH_EXIT(number, regions, inside[i])
        {
            const Portal *out = &regions->portals.items[number];
            size_t known = 0;
            while (known < count && inside[known] != out->to)
                known++;
            Tile outside = map_step(regions->map, out->step.from, out->step.direction);
            if (known < count ||
                walker_barred_by(task->walker, outside, opposite(out->step.direction)))
                continue;
            if (out->to == start || count == MOST_REGIONS)
                return false;
            inside[count++] = out->to;
        }
    }
    return true;
}

// Rules out, without a search over tiles, most tasks that cannot be done.
static bool check_reach(TaskSolver *solver, const TaskRun *run, bool *possible)
{
    const RouteTask *task = run->task;
    const Reach *reach = &run->scratch->reach;
    bool only_goals = task->vias->count == 0 && !task->collects;
    if (!build_regions(solver))
        return false;
    *possible = true;
    if (only_goals && regions_at(&solver->regions, task->goals->items[0]) ==
                          regions_at(&solver->regions, task->walker->at))
        return true;
    if (solver->doors_change && !needs_states(task) && !task->ignores_doors) {
        *possible = !is_shut_off(solver, task);
        return true;
    }
    ReachRequest request = {task->walker, task->ignores_doors,
                            .until = only_goals ? task->goals : NULL};
    if (!task_solver_reach(solver, run->scratch, request, run->error)) {
        // A search with an estimate may still get through.
        bool gave_up = run->error->code == ERROR_BUDGET;
        run->error->code = gave_up ? ERROR_NONE : run->error->code;
        return gave_up;
    }
    *possible =
        only_goals ? reach->found : task->goals->count == 0 || reach_has_any(reach, task->goals);
    EACH(const Tile, via, task->vias)
        *possible &= reach_has(reach, *via);
    *possible &= !task->collects || !task_solver_missed_key(run->scratch, solver->mechanics);
    return true;
}

static bool search_once(const TaskRun *run, const Walker *judge)
{
    const RouteTask *task = run->task;
    PathQuery query = {.start = task->walker->at,
                       .goals = task->goals,
                       .searched = task->searched,
                       .walker = judge,
                       .few_turns = task->few_turns};
    return searcher_find(run->scratch->searcher, run->index, &query, run->path, &run->outcome->end);
}

// The cheapest route with all doors open is often good as it stands, and far quicker to find.
static bool try_open_doors(const TaskRun *run, bool *settled)
{
    const RouteTask *task = run->task;
    const Mechanics *mechanics = task->walker->mechanics;
    *settled = false;
    if (task->vias->count > 0 || task->collects || mechanics->rules.turn_cost > 0 ||
        run->links->count > 0)
        return true;
    Walker *walker = &run->scratch->walker;
    Path *path = run->path;
    size_t first = path->count;
    if (!search_once(run, NULL) || !walker_copy(walker, task->walker))
        return false;
    size_t done = first;
    for (double cost = 0; done < path->count; walker_step(walker, path->items[done++])) {
        done += walker_cross_floor(walker, path->items + done, path->count - done, &cost);
        if (done == path->count || walker_barred_by(walker, walker->at, path->items[done]))
            break;
    }
    *settled = done == path->count;
    if (!*settled) {
        path->count = first;
        run->outcome->end = 0;
    }
    return true;
}

// Whether the graph is used depends only on the work that all of it takes, and not on how much of
// it earlier queries have built. So routes do not depend on threads.
static bool solve_over_places(TaskSolver *solver, const TaskRun *run, double most_work,
                              bool *solved)
{
    PlaceGraph own = {0};
    PlaceGraph *places = &solver->places;
    bool is_settled = place_graph_is_whole(places) || (double)places->work > most_work;
    if (solver->is_shared && !is_settled)
        places = &own;
    bool ok = is_settled || build_places(solver, places, &run->scratch->poses, most_work);
    *solved = ok && place_graph_is_whole(places) && (double)places->work <= most_work;
    if (*solved)
        ok = place_space_solve(run, places);
    place_graph_free(&own);
    return ok;
}

// Notes where the vias are passed, and straightens each stretch between them if that is still to
// do.
static void finish_route(const TaskRun *run, size_t first, bool is_straight)
{
    const RouteTask *task = run->task;
    const MoveTable *table = run->grid->table;
    bool straightens = task->few_turns && !is_straight && table->rules.turn_cost == 0;
    Tile at = task->walker->at;
    for (size_t via = 0; via <= task->vias->count; via++) {
        Tile start = at;
        Path stretch = {run->path->items, via < task->vias->count ? first : run->path->count,
                        run->path->room};
        for (; via < task->vias->count && at != task->vias->items[via]; stretch.count++)
            at = step_target(table->map, at, stretch.items[stretch.count]);
        if (straightens)
            straighten_path(table, start, &stretch, first);
        first = stretch.count;
        if (via < task->vias->count)
            task->via_steps[via] = first;
    }
}

static bool search_space(TaskSolver *solver, const TaskRun *run, SpaceChoice choice,
                         bool *is_straight)
{
    bool solved = false;
    if (choice.most_graph_work > 0 &&
        !solve_over_places(solver, run, choice.most_graph_work, &solved))
        return false;
    *is_straight = !solved && choice.legs;
    return solved || (choice.legs ? leg_space_solve(run) : step_space_solve(run));
}

// After a failed search: whether a route could be found all the same.
static bool approximate_greedily(const TaskRun *run)
{
    if (run->error->code != ERROR_BUDGET || !run->task->approximate)
        return false;
    bool ok = greedy_solve(run);
    if (!ok || run->outcome->end)
        run->error->code = ERROR_NONE;
    return ok && run->outcome->end;
}

static bool search_states(TaskSolver *solver, const TaskRun *run, Prospect prospect)
{
    SpaceChoice choice;
    if (!task_costs_choose(run, NULL, &choice))
        return false;
    bool is_quick = choice.most_graph_work == 0 && choice.legs;
    bool possible = true;
    if (prospect != PROSPECT_CERTAIN && !(is_quick && solver->is_changing) &&
        !check_reach(solver, run, &possible))
        return false;
    bool settled = !possible;
    if (!settled && !try_open_doors(run, &settled))
        return false;
    if (settled)
        return true;

    // Keys and locks that are walled off must not make the task look harder than it is.
    if (choice.most_graph_work > 0) {
        ReachRequest anywhere = {run->task->walker, .ignores_doors = true};
        if (!task_solver_reach(solver, run->scratch, anywhere, run->error) ||
            !task_costs_choose(run, &run->scratch->reach, &choice))
            return false;
    }
    if (solver->forced_space)
        choice =
            (SpaceChoice){solver->forced_space == SPACE_PLACES ? INFINITY : 0,
                          solver->forced_space == SPACE_LEGS && task_costs_allow_legs(run->task)};

    size_t first = run->path->count;
    bool is_straight = false;
    if (!search_space(solver, run, choice, &is_straight) && !approximate_greedily(run))
        return false;
    if (run->outcome->end)
        finish_route(run, first, is_straight);
    return true;
}

bool task_solver_run(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                     Prospect prospect, Path *path, TaskOutcome *outcome, Error *error)
{
    *outcome = (TaskOutcome){0};
    TaskRun run = {task, solver->index, .scratch = scratch, path, outcome, error};
    if (needs_states(task)) {
        PoseGrid grid;
        return complete_run(solver, &run, &grid) && search_states(solver, &run, prospect);
    }
    // Labelling regions costs about as much as a search, so a lone query tries its luck first.
    bool checks =
        prospect == PROSPECT_DOUBTFUL || (prospect == PROSPECT_LIKELY && solver->is_prepared);
    bool possible = true;
    if (checks && !solver->is_changing && !check_reach(solver, &run, &possible))
        return false;
    return !possible || search_once(&run, task->ignores_doors ? NULL : task->walker);
}

bool task_solver_closest(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                         Tiles *closest, Error *error)
{
    PoseGrid grid;
    TaskRun run = {task, .scratch = scratch, &(Path){0}, &(TaskOutcome){0}, error};
    return complete_run(solver, &run, &grid) && step_space_closest(&run, closest);
}
