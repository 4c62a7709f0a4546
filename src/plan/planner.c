#include "plan/planner.h"

#include "plan/chain.h"
#include "plan/smooth.h"
#include "search/index.h"

static const Tiles NO_TILES;

struct Workspace {
    ChainScratch chain;
    Walker walker;
    Tiles vias;
    Tiles goals;
    FieldSearch *field; // made on first use
};

Workspace *workspace_new(void)
{
    Workspace *workspace = memory_zeroed(1, sizeof *workspace);
    if (workspace && (workspace->chain.tasks = task_scratch_new()))
        return workspace;
    free(workspace);
    return NULL;
}

void workspace_free(Workspace *workspace)
{
    if (!workspace)
        return;
    task_scratch_free(workspace->chain.tasks);
    walker_free(&workspace->walker);
    field_search_free(workspace->field);
    free(workspace->vias.items);
    free(workspace->goals.items);
    free(workspace->chain.targets.items);
    free(workspace);
}

uint64_t workspace_take_work(Workspace *workspace)
{
    return task_scratch_take_work(workspace->chain.tasks);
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

bool planner_init(Planner *planner, const Map *map, const PlanOptions *options)
{
    *planner = (Planner){.map = map, .options = *options};
    if (!lay_out_mechanics(planner))
        return false;
    planner->index = search_index_make(map, options->rules, options->method);
    planner->solver = task_solver_new(planner->index, &planner->mechanics);
    return planner->index && planner->solver;
}

void planner_free(Planner *planner)
{
    task_solver_free(planner->solver);
    search_index_free(planner->index);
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
    Walker walker = {0};
    RouteTask typical = task_for(planner, &walker, &NO_TILES);
    bool ok = walker_init(&walker, &planner->mechanics, NULL) &&
              task_solver_share(planner->solver, &typical);
    walker_free(&walker);
    return ok;
}

uint64_t planner_take_shared_work(Planner *planner)
{
    return goal_trees_take_work(&planner->index->trees);
}

bool planner_follow_changes(Planner *planner)
{
    const Map *map = planner->map;
    bool is_stale = planner->layout_is_stale || planner->known_kinds != map->kind_count ||
                    planner->known_names != map->name_count;
    return !is_stale || lay_out_mechanics(planner);
}

bool planner_prepare(Planner *planner, Workload workload)
{
    if (!planner_follow_changes(planner))
        return false;
    if (workload.goals != planner->open_goals)
        planner->open_goals = workload.goals && !tiles_have_wall(planner->map, workload.goals)
                                  ? workload.goals
                                  : NULL;
    return search_index_prepare(planner->index, workload) &&
           task_solver_prepare(planner->solver, workload);
}

bool planner_update(Planner *planner, MapDelta delta)
{
    planner->open_goals = NULL;
    planner->layout_is_stale =
        planner->layout_is_stale || mechanics_depend_on(&planner->mechanics, delta.box);
    return search_index_update(planner->index, delta) && task_solver_update(planner->solver, delta);
}

const FieldSearch *planner_field(Planner *planner, Workspace *workspace, const Names *held,
                                 FieldRequest request)
{
    if (!workspace->field)
        workspace->field = field_search_new();
    bool ok = workspace->field && walker_init(&workspace->walker, &planner->mechanics, held) &&
              field_search_run(workspace->field, planner->index, &workspace->walker, request);
    return ok ? workspace->field : NULL;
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

static bool list_ends(const Map *map, const RouteRequest *request, Workspace *workspace)
{
    workspace->vias.count = 0;
    for (size_t i = 0; i < request->via_count; i++)
        if (!array_push(&workspace->vias, map_tile(map, request->vias[i])))
            return false;
    return request->goal_set ||
           tiles_from_points(&workspace->goals, map, request->goals, request->goal_count);
}

static bool reset_walker(const Planner *planner, const RouteRequest *request, Walker *walker)
{
    return walker_init(walker, &planner->mechanics,
                       request->held ? request->held : &planner->options.held);
}

static bool stand_on_start(const Planner *planner, const RouteRequest *request, Walker *walker)
{
    if (!reset_walker(planner, request, walker))
        return false;
    walker_start(walker, map_tile(planner->map, request->from));
    return true;
}

bool planner_route(Planner *planner, Workspace *workspace, const RouteRequest *request,
                   Route *route, Error *error)
{
    const PlanOptions *options = &planner->options;
    Walker *walker = &workspace->walker;
    const Tiles *goals = request->goal_set ? request->goal_set : &workspace->goals;
    ChainQuery query = {task_for(planner, walker, goals), options->within, options->fallback,
                        goals == planner->open_goals};
    query.task.vias = &workspace->vias;
    query.task.searched = request->searched;
    route_restart(route, request->from);
    if (!list_ends(planner->map, request, workspace) || !stand_on_start(planner, request, walker) ||
        !chain_run(planner->solver, &workspace->chain, &query, route, error))
        return false;

    if (!reset_walker(planner, request, walker) || !route_replay(route, walker))
        return false;
    if (route->status == LOCKED &&
        !(stand_on_start(planner, request, walker) &&
          chain_find_impassable(planner->solver, &workspace->chain, walker, route)))
        return false;
    if (options->costs_only || options->no_waypoints)
        return true;
    return options->smooth ? smooth_route(route, planner->map) : route_mark_turns(route);
}
