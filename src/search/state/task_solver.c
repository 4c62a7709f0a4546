#include "search/state/task_solver.h"

#include "search/index.h"
#include "search/state/spaces.h"
#include "search/straighten.h"

struct TaskSolver {
    SearchIndex *index;
    const Mechanics *mechanics;
    Space forced_space;
    bool is_shared;
    bool doors_change; // so each is a region, and locking one leaves the regions as they are

    uint64_t rounds; // calls of task_solver_prepare(); a round is the queries between two
    uint64_t work_done;
    RegionDemand region_demand; // since they were last built
    bool regions_lapsed;        // a change undid them, and queries have not yet paid for new ones
    uint64_t work_at_change;

    Regions regions;
    LinkGraph links;
    PlaceGraph places;
    bool has_keys;
    Tiles keys;
};

TaskScratch *task_scratch_new(void)
{
    TaskScratch *scratch = memory_zeroed(1, sizeof *scratch);
    if (scratch && (scratch->links.searcher = searcher_new()))
        return scratch;
    free(scratch);
    return NULL;
}

void task_scratch_free(TaskScratch *scratch)
{
    if (!scratch)
        return;
    link_search_free(&scratch->links);
    pose_search_free(&scratch->poses);
    state_search_free(&scratch->states);
    step_search_free(&scratch->steps);
    reach_free(&scratch->reach);
    walker_free(&scratch->walker);
    free(scratch);
}

uint64_t task_scratch_take_work(TaskScratch *scratch)
{
    uint64_t work = searcher_take_work(scratch->links.searcher) + scratch->links.work +
                    scratch->poses.work + scratch->states.work + scratch->steps.work;
    scratch->links.work = scratch->poses.work = scratch->states.work = scratch->steps.work = 0;
    return work;
}

// What is kept about the map.

TaskSolver *task_solver_new(SearchIndex *index, const Mechanics *mechanics)
{
    return memory_copy(&(TaskSolver){index, mechanics}, 1, sizeof(TaskSolver));
}

void task_solver_free(TaskSolver *solver)
{
    if (!solver)
        return;
    regions_free(&solver->regions);
    link_graph_free(&solver->links);
    place_graph_free(&solver->places);
    free(solver->keys.items);
    free(solver);
}

SearchIndex *task_solver_index(const TaskSolver *solver)
{
    return solver->index;
}

void task_solver_force(TaskSolver *solver, Space space)
{
    solver->forced_space = space;
}

static bool build_regions(TaskSolver *solver)
{
    if (solver->regions.map)
        return true;
    solver->regions_lapsed = false;
    solver->region_demand = (RegionDemand){0};
    const MoveTable *table = search_index_table(solver->index);
    if (table &&
        regions_build(&solver->regions, table, (RegionCuts){.at_all_doors = solver->doors_change}))
        return true;
    regions_free(&solver->regions);
    return false;
}

static bool build_links(TaskSolver *solver)
{
    SearchIndex *index = solver->index;
    if (solver->links.table || !traits_have(index->traits, TRAIT_HAS_LINKS))
        return true;
    const MoveTable *table = search_index_table(index);
    bool ok = table && link_graph_build(&solver->links, table, &index->weights);
    solver->links.insists = solver->forced_space == SPACE_LEGS;
    if (!ok)
        link_graph_free(&solver->links);
    return ok;
}

static bool list_keys(TaskSolver *solver)
{
    const MoveTable *table = search_index_table(solver->index);
    if (!table || solver->has_keys)
        return table != NULL;
    solver->keys.count = 0;
    EACH(const Tile, tile, &table->fixtures)
        if (map_find(table->map, *tile, KEY) && !array_push(&solver->keys, *tile))
            return false;
    solver->has_keys = true;
    return true;
}

static bool build_places(TaskSolver *solver, PlaceGraph *places, PoseSearch *search,
                         double most_work)
{
    const SearchGrid *grid = search_index_grid(solver->index);
    return grid && place_graph_build(places, grid, solver->mechanics, search, most_work);
}

bool task_solver_prepare(TaskSolver *solver, Workload workload)
{
    uint64_t work_done = workload.work_done;
    RegionDemand *demand = &solver->region_demand;
    demand->work += work_done - MIN(solver->work_done, work_done);
    demand->rounds++;
    demand->quiet_rounds++;
    solver->rounds++;
    solver->work_done = work_done;
    solver->regions_lapsed &= !policy_regions_pay(*demand, solver->index->map->size);

    LinkGraph *links = &solver->links;
    if (!build_links(solver))
        return false;
    LegDemand legs = {links->hops.count,        links->leg_count,
                      solver->index->map->size, traits_have(solver->index->traits, JUMP_TRAITS),
                      solver->index->is_narrow, work_done - MIN(solver->work_at_change, work_done),
                      workload.squared_spans};
    if (!links->table || links->legs || !policy_measuring_legs_pays(legs) ||
        link_search_measure(solver->index, links))
        return true;
    link_graph_free(links);
    return false;
}

bool task_solver_update(TaskSolver *solver, MapDelta delta)
{
    solver->is_shared = false;
    place_graph_free(&solver->places);
    bool keeps_regions = delta.only_doors && solver->doors_change;
    if (!delta.fixtures && solver->regions.map &&
        !regions_repair(&solver->regions, &solver->index->table, delta.box, &keeps_regions))
        return false;
    if (!keeps_regions)
        regions_free(&solver->regions);
    solver->doors_change |= delta.only_doors;
    if (delta.only_doors)
        return true;
    solver->has_keys &= !delta.fixtures;
    solver->regions_lapsed = !keeps_regions;
    solver->region_demand.quiet_rounds = 0;
    solver->work_at_change = solver->work_done;
    link_graph_free(&solver->links);
    return true;
}

Reach *task_solver_reach(TaskSolver *solver, TaskScratch *scratch, ReachRequest request,
                         Error *error)
{
    return build_regions(solver) && reach_search(&scratch->reach, &solver->regions, request, error)
               ? &scratch->reach
               : NULL;
}

// Choosing a space.

static bool needs_states(const RouteTask *task)
{
    return task->vias->count > 0 || task->collects ||
           task->walker->mechanics->rules.turn_cost > 0 || !task_has_fixed_doors(task);
}

// A leg ends on a tile, and does not say in which of its spots.
static bool has_portal(const Map *map, const Tiles *tiles)
{
    EACH(const Tile, tile, tiles)
        if (map_find(map, *tile, PORTAL))
            return true;
    return false;
}

static void mark_locks_in_reach(const MoveTable *table, const Reach *reach, Word *names)
{
    EACH(const Step, step, &table->passages) {
        const Kind *chains[] = {step_edge(table->map, step->from, step->direction),
                                step_entry(table->map, step->from, step->direction)};
        for (size_t i = 0; i < LENGTH(chains); i++)
            EACH_KIND(door, table->map, chains[i])
                if (door->feature == LOCK && reach_has(reach, step->from))
                    bits_set(names, door->name);
    }
}

// If `reach` is not NULL, only the keys and locks that it has are counted.
static bool count_keys(const TaskSolver *solver, const RouteTask *task, const Reach *reach,
                       TaskSize *size)
{
    const Mechanics *mechanics = solver->mechanics;
    Word has_lock[MAX_NAMES / WORD_BITS + 1] = {0};
    if (reach)
        mark_locks_in_reach(&solver->index->table, reach, has_lock);
    Word *counted = bits_new(mechanics->width * WORD_BITS);
    for (size_t i = 0; counted && i < solver->keys.count; i++) {
        Tile tile = solver->keys.items[i];
        EACH_KIND(key, mechanics->map, map_kind(mechanics->map, tile)) {
            bool opens =
                task_could_use(task, key->name) && (!reach || bits_test(has_lock, key->name));
            if (key->feature != KEY || !(opens || task_collects(task, key->name)) ||
                (reach && !reach_has(reach, tile)))
                continue;
            size_t bit = mechanics_key_bit(mechanics, key, tile);
            size->keys++;
            size->bits += !bits_test(counted, bit);
            bits_set(counted, bit);
        }
    }
    free(counted);
    return counted != NULL;
}

static bool choose_space(const TaskSolver *solver, const RouteTask *task, const Reach *reach,
                         SpaceChoice *choice)
{
    const Mechanics *mechanics = solver->mechanics;
    const Map *map = mechanics->map;
    TaskSize size = {
        .tiles = (double)map->size,
        .stages = (double)task->vias->count + 1,
        .bits = task->ignores_doors ? 0 : mechanics->door_count,
        .turns = mechanics->rules.turn_cost > 0,
        .has_legs = !task_changes_doors(task) && !has_portal(map, &solver->keys) &&
                    !has_portal(map, task->vias),
        .legs_jump = traits_have(solver->index->traits, TRAIT_ONE_COST) &&
                     (solver->links.legs || policy_tries_legs(solver->links.leg_count, map->size))};
    for (Name name = 1; name <= (Name)map->name_count; name++)
        size.bits += task_heeds_switch(task, name);
    if (!count_keys(solver, task, reach, &size))
        return false;
    *choice = policy_space(size, solver->forced_space);
    return true;
}

bool task_solver_share(TaskSolver *solver, const RouteTask *task)
{
    if (!search_index_share(solver->index) || !build_regions(solver) || !build_links(solver) ||
        !list_keys(solver))
        return false;
    solver->is_shared = true;
    SpaceChoice choice = {0};
    if (needs_states(task) && !choose_space(solver, task, NULL, &choice))
        return false;
    PoseSearch search = {0};
    bool ok = choice.most_graph_work == 0 ||
              build_places(solver, &solver->places, &search, choice.most_graph_work);
    pose_search_free(&search);
    return ok;
}

// One task, by the steps in the header. Each sets `is_settled` if the next is not needed.

static bool rule_out(TaskSolver *solver, const TaskRun *run, bool is_quick, bool *is_settled)
{
    const RouteTask *task = run->task;
    ReachFacts facts = {.is_quick = is_quick,
                        .is_in_doubt = task->feasibility == MAYBE_IMPOSSIBLE,
                        .is_one_of_many = solver->rounds > 0,
                        .regions_lapsed = solver->regions_lapsed,
                        .has_many_regions =
                            solver->links.table || (solver->doors_change && !task->ignores_doors)};
    if (task->feasibility == KNOWN_POSSIBLE || !policy_asks_regions(facts))
        return true;
    bool only_goals = task->vias->count == 0 && !task->collects;
    if (!build_regions(solver))
        return false;
    if (only_goals && regions_at(&solver->regions, task->goals->items[0]) ==
                          regions_of_walker(&solver->regions, task->walker))
        return true;
    ReachRequest request = {task->walker, task->ignores_doors,
                            .until = only_goals ? task->goals : NULL};
    Reach *reach = task_solver_reach(solver, run->scratch, request, run->error);
    if (!reach) {
        // A search with an estimate may still get through.
        bool gave_up = run->error->code == ERROR_BUDGET;
        run->error->code = gave_up ? ERROR_NONE : run->error->code;
        return gave_up;
    }
    *is_settled =
        only_goals ? !reach->found : task->goals->count > 0 && !reach_has_any(reach, task->goals);
    EACH(const Tile, via, task->vias)
        *is_settled |= !reach_has(reach, *via);
    *is_settled |= task->collects && reach_missed_key(reach);
    return true;
}

static bool search_once(const TaskRun *run, const Walker *judge)
{
    Spot start = spot_of_walker(&run->index->table, run->task->walker);
    return leg_find(run, start, run->task->goals, judge, run->path, &run->outcome->end);
}

static bool try_open_doors(const TaskRun *run, bool *is_settled)
{
    const RouteTask *task = run->task;
    if (task->vias->count > 0 || task->collects || run->index->rules.turn_cost > 0)
        return true;
    size_t first = run->path->count;
    if (!search_once(run, NULL) || !walker_copy(&run->scratch->walker, task->walker))
        return false;
    *is_settled = leg_follow(task, &run->scratch->walker, run->path, first);
    if (!*is_settled) {
        run->path->count = first;
        run->outcome->end = 0;
    }
    return true;
}

// Whether the graph is used depends only on the work that all of it takes, and not on how much of
// it earlier queries have built. So routes do not depend on threads.
static bool try_places(TaskSolver *solver, const TaskRun *run, double most_work, bool *is_settled)
{
    PlaceGraph own = {0};
    PlaceGraph *places = &solver->places;
    bool is_known = place_graph_is_whole(places) || (double)places->work > most_work;
    if (solver->is_shared && !is_known)
        places = &own;
    bool ok = is_known || build_places(solver, places, &run->scratch->poses, most_work);
    *is_settled = ok && place_graph_is_whole(places) && (double)places->work <= most_work;
    if (*is_settled)
        ok = place_space_solve(run, places);
    else
        pose_search_free(&run->scratch->poses);
    place_graph_free(&own);
    return ok;
}

static bool search_space(TaskSolver *solver, const TaskRun *run, SpaceChoice choice,
                         bool *is_straight)
{
    bool is_settled = false;
    if (choice.most_graph_work > 0 && !try_places(solver, run, choice.most_graph_work, &is_settled))
        return false;
    if (is_settled)
        return true;
    *is_straight = choice.otherwise == SPACE_LEGS;
    if (choice.otherwise == SPACE_LEGS)
        return leg_space_solve(run);
    const SearchGrid *grid = search_index_grid(run->index);
    return grid && step_search_run(&run->scratch->steps, &run->scratch->states.progress, grid,
                                   run->task, run->path, run->outcome, run->error);
}

// After a failed search: whether a route could be found all the same.
static bool approximate_greedily(const TaskRun *run)
{
    if (run->error->code != ERROR_BUDGET || !run->task->approximate)
        return false;
    bool ok = legs_solve_greedily(run);
    if (!ok || run->outcome->end)
        run->error->code = ERROR_NONE;
    return ok && run->outcome->end;
}

// Notes where the vias are passed, and straightens each stretch between them if that is still to
// do.
static void finish_route(const TaskRun *run, size_t first, bool is_straight)
{
    const RouteTask *task = run->task;
    const MoveTable *table = &run->index->table;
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

static bool search_states(TaskSolver *solver, const TaskRun *run)
{
    SpaceChoice choice;
    if (!list_keys(solver) || !choose_space(solver, run->task, NULL, &choice))
        return false;
    bool is_quick = choice.most_graph_work == 0 && choice.otherwise == SPACE_LEGS;
    bool is_settled = false;
    if (!rule_out(solver, run, is_quick && solver->regions_lapsed, &is_settled) ||
        (!is_settled && !try_open_doors(run, &is_settled)))
        return false;
    if (is_settled)
        return true;

    // Keys and locks that are walled off must not make the task look harder than it is.
    if (choice.most_graph_work > 0) {
        ReachRequest anywhere = {run->task->walker, .ignores_doors = true};
        const Reach *reach = task_solver_reach(solver, run->scratch, anywhere, run->error);
        if (!reach || !choose_space(solver, run->task, reach, &choice))
            return false;
    }
    size_t first = run->path->count;
    bool is_straight = false;
    if (!search_space(solver, run, choice, &is_straight) && !approximate_greedily(run))
        return false;
    if (run->outcome->end)
        finish_route(run, first, is_straight);
    return true;
}

bool task_solver_run(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task, Path *path,
                     TaskOutcome *outcome, Error *error)
{
    *outcome = (TaskOutcome){0};
    TaskRun run = {task,           solver->index,
                   &solver->links, &solver->regions,
                   &solver->keys,  scratch,
                   path,           outcome,
                   error,          solver->forced_space == SPACE_PLACES};
    if (!build_links(solver))
        return false;
    if (needs_states(task))
        return search_states(solver, &run);
    bool is_settled = false;
    return rule_out(solver, &run, true, &is_settled) &&
           (is_settled || search_once(&run, task->walker));
}

bool task_solver_closest(TaskSolver *solver, TaskScratch *scratch, const RouteTask *task,
                         Tiles *closest, Error *error)
{
    const SearchGrid *grid = search_index_grid(solver->index);
    return grid && step_search_closest(&scratch->steps, &scratch->states.progress, grid, task,
                                       closest, error);
}
