#include "plan/planner.h"

#include "plan/chain.h"
#include "plan/narrow_map.h"
#include "plan/smooth.h"
#include "search/index.h"

static const Tiles NO_TILES;

struct Workspace {
    ChainScratch chain;
    Walker walker;
    Tiles vias;
    Tiles goals;
};

Workspace *workspace_new(void)
{
    Workspace *workspace = memory_zeroed(1, sizeof *workspace);
    if (workspace && (workspace->chain.tasks.searcher = searcher_new()))
        return workspace;
    free(workspace);
    return NULL;
}

void workspace_free(Workspace *workspace)
{
    if (!workspace)
        return;
    task_scratch_free(&workspace->chain.tasks);
    walker_free(&workspace->walker);
    free(workspace->vias.items);
    free(workspace->goals.items);
    free(workspace->chain.targets.items);
    free(workspace);
}

uint64_t workspace_take_work(Workspace *workspace)
{
    TaskScratch *scratch = &workspace->chain.tasks;
    uint64_t work =
        searcher_take_work(scratch->searcher) + scratch->poses.work + scratch->states.work;
    scratch->poses.work = scratch->states.work = 0;
    return work;
}

static bool lay_out_mechanics(Planner *planner)
{
    if (planner->index)
        search_index_forget_walkers(planner->index);
    mechanics_free(&planner->mechanics);
    planner->known_kinds = planner->map->kind_count;
    planner->known_names = planner->map->name_count;
    planner->layout_is_stale = false;
    return mechanics_init(&planner->mechanics, planner->map, planner->options.rules,
                          &planner->options.collect);
}

static bool update_view(NarrowView *view, MapDelta delta)
{
    return !view->planner || planner_update(view->planner, delta);
}

// Makes a view's planner, or brings it up to date. NULL when memory is out.
static Planner *planner_of_view(const Planner *planner, NarrowView *view)
{
    if (!view->planner) {
        PlanOptions options = planner->options;
        options.clearance = 0;
        view->planner = memory_zeroed(1, sizeof(Planner));
        if (!view->planner || !planner_init(view->planner, &view->map, &options, &(Error){0}))
            return NULL;
    }
    if (!planner_follow_changes(view->planner))
        return NULL;
    // A lock that needs all the keys also needs those that the view has closed.
    for (int name = 1; name <= planner->map->name_count; name++)
        view->planner->mechanics.names[name].key_count = planner->mechanics.names[name].key_count;
    return view->planner;
}

bool planner_init(Planner *planner, const Map *map, const PlanOptions *options, Error *error)
{
    *planner = (Planner){.map = map, .options = *options};
    if (options->clearance > 0 && map->east_edges)
        return fail(error, ERROR_INPUT,
                    SETTING_CLEARANCE
                    " measures from wall tiles, and this map has thin walls; "
                    "leave it out, or read the drawing as tiles with " SETTING_INPUT_FORMAT
                    " text");
    if (!lay_out_mechanics(planner))
        return false;
    if (options->clearance > 0) {
        planner->narrow = narrow_map_new(map, options->clearance, update_view);
        return planner->narrow && planner_of_view(planner, &planner->narrow->shared);
    }
    planner->index = search_index_make(map, options->rules, options->method);
    planner->solver =
        memory_copy(&(TaskSolver){planner->index, &planner->mechanics}, 1, sizeof(TaskSolver));
    return planner->index && planner->solver;
}

void planner_free(Planner *planner)
{
    if (planner->solver)
        task_solver_free(planner->solver);
    free(planner->solver);
    search_index_free(planner->index);
    for (NarrowView *view = planner->narrow ? planner->narrow->views : NULL; view;
         view = view->next) {
        if (view->planner)
            planner_free(view->planner);
        free(view->planner);
    }
    narrow_map_free(planner->narrow);
    mechanics_free(&planner->mechanics);
    *planner = (Planner){0};
}

static RouteTask task_for(const Planner *planner, const Walker *walker, const Tiles *goals)
{
    const PlanOptions *options = &planner->options;
    return (RouteTask){walker,
                       &NO_TILES,
                       goals,
                       .collects = options->collect.count > 0,
                       .approximate = options->approximate,
                       .few_turns = !options->costs_only};
}

bool planner_share(Planner *planner)
{
    if (planner->narrow)
        return planner_share(planner->narrow->shared.planner);
    Walker walker = {0};
    RouteTask typical = task_for(planner, &walker, &NO_TILES);
    bool ok = walker_init(&walker, &planner->mechanics, NULL) &&
              task_solver_share(planner->solver, &typical);
    walker_free(&walker);
    return ok;
}

uint64_t planner_take_shared_work(Planner *planner)
{
    return planner->index ? goal_trees_take_work(&planner->index->trees) : 0;
}

bool planner_follow_changes(Planner *planner)
{
    const Map *map = planner->map;
    bool is_stale = planner->layout_is_stale || planner->known_kinds != map->kind_count ||
                    planner->known_names != map->name_count;
    if (is_stale && !lay_out_mechanics(planner))
        return false;
    return !planner->narrow || planner_of_view(planner, &planner->narrow->shared);
}

bool planner_prepare(Planner *planner, Workload workload)
{
    if (!planner_follow_changes(planner))
        return false;
    if (planner->narrow) // in whose shared view the goals may be walls
        return planner_prepare(
            planner->narrow->shared.planner,
            (Workload){.work_done = workload.work_done, .squared_spans = workload.squared_spans});
    if (workload.goals != planner->open_goals)
        planner->open_goals = workload.goals && !tiles_have_wall(planner->map, workload.goals)
                                  ? workload.goals
                                  : NULL;
    return task_solver_prepare(planner->solver, workload.work_done) &&
           search_index_prepare(planner->index, workload);
}

bool planner_update(Planner *planner, MapDelta delta)
{
    planner->open_goals = NULL;
    planner->layout_is_stale =
        planner->layout_is_stale || mechanics_depend_on(&planner->mechanics, delta.box);
    if (planner->narrow)
        return narrow_map_update(planner->narrow, delta);
    return search_index_update(planner->index, delta) &&
           task_solver_update(planner->solver, delta,
                              planner->known_kinds != planner->map->kind_count);
}

bool planner_pursue(Planner *planner, Workspace *workspace, const Walker *walker, Tile goal,
                    Route *route, Error *error)
{
    ChainQuery query = {task_for(planner, walker, &(Tiles){&goal, 1, 1}),
                        .fallback = planner->options.fallback};
    query.task.few_turns = false;
    route_restart(route, map_point(planner->map, walker->at));
    return chain_run(planner->solver, &workspace->chain, &query, route, error);
}

// One request on its way to a route. The workspace's walker is at the end of the route so far.
typedef struct {
    Planner *planner;
    Workspace *workspace;
    const RouteRequest *request;
    Route *route;
    Error *error;
} Planning;

static bool reset_walker(const Planning *planning)
{
    const RouteRequest *request = planning->request;
    Planner *planner = planning->planner;
    return walker_init(&planning->workspace->walker, &planner->mechanics,
                       request->held ? request->held : &planner->options.held);
}

static bool stand_on_start(const Planning *planning)
{
    if (!reset_walker(planning))
        return false;
    walker_start(&planning->workspace->walker,
                 map_tile(planning->planner->map, planning->request->from));
    return true;
}

static bool extend(const Planning *planning, ChainQuery query)
{
    query.task.searched = planning->request->searched;
    if (!chain_run(planning->planner->solver, &planning->workspace->chain, &query, planning->route,
                   planning->error))
        return false;
    return reset_walker(planning) && route_replay(planning->route, &planning->workspace->walker);
}

// The cheapest route that passes all the vias and respects the doors, if there is one.
static bool plan_whole(const Planning *planning, ChainQuery query)
{
    Route *route = planning->route;
    query.task.vias = &planning->workspace->vias;
    if (!array_reserve(&route->via_steps, query.task.vias->count))
        return false;
    query.task.via_steps = route->via_steps.items;
    query.fallback = (Fallback){0};
    if (!extend(planning, query))
        return false;
    route->via_steps.count = route->status == REACHED ? query.task.vias->count : 0;
    return true;
}

// Each leg goes down the chain, and the first that does not arrive ends the route.
static bool plan_legs(const Planning *planning, ChainQuery last)
{
    Route *route = planning->route;
    route_restart(route, planning->request->from);
    EACH(Tile, via, &planning->workspace->vias) {
        ChainQuery leg = {last.task, .fallback = last.fallback};
        leg.task.goals = &(Tiles){via, 1, 1};
        leg.task.collects = false;
        if (!extend(planning, leg))
            return false;
        if (route->status != REACHED)
            return true;
        if (!array_push(&route->via_steps, route->path.count))
            return false;
    }
    return extend(planning, last);
}

static bool list_ends(const Planning *planning)
{
    const RouteRequest *request = planning->request;
    const Map *map = planning->planner->map;
    Workspace *workspace = planning->workspace;
    workspace->vias.count = 0;
    for (size_t i = 0; i < request->via_count; i++)
        if (!array_push(&workspace->vias, map_tile(map, request->vias[i])))
            return false;
    return request->goal_set ||
           tiles_from_points(&workspace->goals, map, request->goals, request->goal_count);
}

static bool plan(const Planning *planning)
{
    Planner *planner = planning->planner;
    const PlanOptions *options = &planner->options;
    Workspace *workspace = planning->workspace;
    const RouteRequest *request = planning->request;
    Route *route = planning->route;
    if (!list_ends(planning) || !stand_on_start(planning))
        return false;
    ChainQuery query = {task_for(planner, &workspace->walker,
                                 request->goal_set ? request->goal_set : &workspace->goals),
                        options->within, options->fallback,
                        request->goal_set && request->goal_set == planner->open_goals};
    route_restart(route, request->from);
    if (request->via_count > 0 && !plan_whole(planning, query))
        return false;
    if (route->status != REACHED && !plan_legs(planning, query))
        return false;

    if (route->status == LOCKED &&
        !(stand_on_start(planning) &&
          chain_find_impassable(planner->solver, &workspace->chain, &workspace->walker, route)))
        return false;
    if (options->costs_only || options->no_waypoints)
        return true;
    return options->smooth ? smooth_route(route, planner->map) : route_mark_turns(route);
}

static NarrowView *view_for(const Planning *planning)
{
    const RouteRequest *request = planning->request;
    Points ends = {memory_alloc(1 + request->goal_count + request->via_count, sizeof(Point))};
    if (!ends.items)
        return NULL;
    ends.items[ends.count++] = request->from;
    for (size_t i = 0; i < request->goal_count; i++)
        ends.items[ends.count++] = request->goals[i];
    for (size_t i = 0; i < request->via_count; i++)
        ends.items[ends.count++] = request->vias[i];
    NarrowView *view = narrow_map_view(planning->planner->narrow, planning->workspace, &ends);
    free(ends.items);
    return view;
}

// A key that is to be collected and is too near a wall, or 0.
static Tile find_closed_key(const Mechanics *mechanics, const Map *view)
{
    EACH(const Tile, key, &mechanics->tracked_keys)
        if (mechanics->names[map_kind(mechanics->map, *key)->name].is_collected &&
            map_is_wall(view, *key))
            return *key;
    return 0;
}

static bool plan_with_clearance(Planning planning)
{
    const Planner *planner = planning.planner;
    NarrowView *view = view_for(&planning);
    if (!view)
        return false;
    Tile closed_key = find_closed_key(&planner->mechanics, &view->map);
    if (closed_key) {
        route_restart(planning.route, planning.request->from);
        planning.route->walled_off_key = map_kind(planner->map, closed_key)->name;
        planning.route->walled_off_at = map_point(planner->map, closed_key);
        if (planning.request->goal_count > 0)
            planning.route->to = planning.request->goals[0];
        return true;
    }
    if (view == &planner->narrow->shared) {
        planning.planner = view->planner;
        return plan(&planning);
    }
    // Work in a workspace's own view depends on its earlier routes, so it must not be counted
    // towards an index.
    uint64_t work = workspace_take_work(planning.workspace);
    planning.planner = planner_of_view(planner, view);
    view->failed = !planning.planner;
    bool ok = planning.planner && plan(&planning);
    (void)workspace_take_work(planning.workspace);
    planning.workspace->chain.tasks.states.work = work;
    return ok;
}

bool planner_route(Planner *planner, Workspace *workspace, const RouteRequest *request,
                   Route *route, Error *error)
{
    Planning planning = {planner, workspace, request, route, error};
    return planner->index ? plan(&planning) : plan_with_clearance(planning);
}
