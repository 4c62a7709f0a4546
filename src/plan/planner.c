#include "plan/planner.h"

#include "plan/chain.h"
#include "plan/clearance.h"
#include "plan/smooth.h"
#include "plan/straighten.h"
#include "search/index.h"

bool planner_init(Planner *planner, const Map *map, const PlanOptions *options, Error *error)
{
    *planner = (Planner){.map = map, .options = *options};
    if (options->clearance > 0 && map->east_edges)
        return fail(error, ERROR_INPUT,
                    SETTING_CLEARANCE
                    " measures from wall tiles, and this map has thin walls; "
                    "leave it out, or read the drawing as tiles with " SETTING_INPUT_FORMAT
                    " text");
    if (!mechanics_init(&planner->mechanics, map, options->rules, &options->collect))
        return false;
    if (options->clearance > 0)
        planner->cramped = clearance_find_cramped(map, options->clearance);
    else
        planner->index =
            search_index_new(map, options->rules, key_set_from(&options->held), options->method);
    planner->chain = planner->index ? chain_new(planner->index) : NULL;
    return planner->cramped || planner->chain;
}

void planner_free(Planner *planner)
{
    chain_free(planner->chain);
    search_index_free(planner->index);
    free(planner->cramped);
    mechanics_free(&planner->mechanics);
    *planner = (Planner){0};
}

bool planner_share(Planner *planner)
{
    SearchIndex *index = planner->index;
    return !index || (chain_regions(planner->chain) && search_index_view(index, LOCKS_OPEN) &&
                      (!index->useful || chain_key_graph(planner->chain)));
}

bool planner_prepare(Planner *planner, Workload workload)
{
    return !planner->index ||
           (chain_regions(planner->chain) && search_index_prepare(planner->index, workload));
}

bool planner_update(Planner *planner, MapDelta delta)
{
    (void)delta;
    const Map *map = planner->map;
    PlanOptions options = planner->options;
    planner_free(planner);
    return planner_init(planner, map, &options, &(Error){0});
}

bool planner_pursue(Planner *planner, Workspace *workspace, const Walker *walker, Tile goal,
                    Route *route, Error *error)
{
    ChainQuery query = {*walker, &(Tiles){&goal, 1, 1}, planner->options.fallback};
    route_restart(route, map_point(planner->map, walker->at));
    return chain_run(planner->chain, workspace, &query, route, error);
}

static bool add_leg(Planner *planner, Workspace *workspace, const RouteRequest *request,
                    const Tiles *goals, Route *route, Error *error)
{
    const PlanOptions *options = &planner->options;
    SearchIndex *index = planner->index;
    size_t first = route->path.count;
    Walker *walker = workspace_walker(workspace);
    const Names *held = request->held ? request->held : &options->held;
    if (!walker_init(walker, &planner->mechanics, held) || !route_replay(route, walker))
        return false;
    ChainQuery query = {*walker, goals, options->fallback, request->searched};
    if (!chain_run(planner->chain, workspace, &query, route, error))
        return false;
    if (!options->costs_only) {
        const LockView *view = search_index_view(index, index->useful ? LOCKS_OPEN : LOCKS_HOLD);
        if (!view)
            return false;
        straighten(&view->table, query.walker.at, &route->path, first);
    }
    return walker_init(walker, &planner->mechanics, held) && route_replay(route, walker);
}

static bool plan(Planner *planner, Workspace *workspace, const RouteRequest *request, Route *route,
                 Error *error)
{
    const PlanOptions *options = &planner->options;
    route_restart(route, request->from);
    route->status = REACHED;
    for (size_t i = 0; i < request->via_count && route->status == REACHED; i++) {
        Tile via = map_tile(planner->map, request->vias[i]);
        if (!add_leg(planner, workspace, request, &(Tiles){&via, 1, 1}, route, error) ||
            (route->status == REACHED && !array_push(&route->via_steps, route->path.count)))
            return false;
    }
    Tiles goals = {0};
    bool ok = route->status != REACHED ||
              (tiles_from_points(&goals, planner->map, request->goals, request->goal_count) &&
               add_leg(planner, workspace, request, &goals, route, error));
    free(goals.items);
    if (!ok || options->costs_only)
        return ok;
    return options->smooth ? smooth_route(route, planner->map) : route_mark_turns(route);
}

static bool plan_with_clearance(const Planner *planner, Workspace *workspace,
                                const RouteRequest *request, Route *route, Error *error)
{
    const PlanOptions *options = &planner->options;
    Points ends = {0};
    bool ok = array_push(&ends, request->from);
    for (size_t i = 0; i < request->goal_count; i++)
        ok = ok && array_push(&ends, request->goals[i]);
    for (size_t i = 0; i < request->via_count; i++)
        ok = ok && array_push(&ends, request->vias[i]);

    Map narrowed = {0};
    Planner inner = {0};
    PlanOptions unshaped = *options;
    unshaped.clearance = 0;
    ok = ok &&
         clearance_narrow(&narrowed, planner->map, planner->cramped, options->clearance, &ends) &&
         planner_init(&inner, &narrowed, &unshaped, error) &&
         plan(&inner, workspace, request, route, error);
    planner_free(&inner);
    map_free(&narrowed);
    free(ends.items);
    return ok;
}

bool planner_route(Planner *planner, Workspace *workspace, const RouteRequest *request,
                   Route *route, Error *error)
{
    return planner->index ? plan(planner, workspace, request, route, error)
                          : plan_with_clearance(planner, workspace, request, route, error);
}
