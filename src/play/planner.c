#include "play/planner.h"

#include "play/clearance.h"
#include "play/smooth.h"
#include "play/straighten.h"
#include "search/atlas.h"

bool planner_init(Planner *planner, const Map *map, const PlanOptions *options, Error *error)
{
    *planner = (Planner){.map = map, .options = *options};
    if (options->clearance > 0 && map->east_edges)
        return fail(error, "--clearance measures from wall tiles, and this map has thin walls; "
                           "leave it out, or read the drawing as tiles with --input text");
    if (options->clearance > 0)
        planner->cramped = clearance_find_cramped(map, options->clearance);
    else
        planner->atlas = atlas_new(map, options->rules, options->held, options->method);
    return planner->cramped || planner->atlas;
}

void planner_free(Planner *planner)
{
    atlas_free(planner->atlas);
    free(planner->cramped);
    *planner = (Planner){0};
}

bool planner_share(Planner *planner)
{
    return !planner->atlas || atlas_complete(planner->atlas);
}

bool planner_adapt(Planner *planner, uint64_t work_done, double squared_spans)
{
    return !planner->atlas || atlas_adapt(planner->atlas, work_done, squared_spans);
}

static bool add_leg(const PlanOptions *options, Atlas *atlas, Solver *solver, const Tiles *goals,
                    Route *route, Error *error)
{
    size_t first = route->path.count;
    Query query = {map_tile(atlas->map, route->end), goals, route->keys_at_stop, options->fallback};
    if (!solver_run(solver, atlas, &query, route, error))
        return false;
    if (!options->costs_only) {
        const Layer *layer = atlas_layer(atlas, atlas->useful ? LOCKS_OPEN : LOCKS_HOLD);
        if (!layer)
            return false;
        straighten(&layer->board, query.start, &route->path, first);
    }
    return route_replay(route, atlas->map, options->rules, options->held);
}

static bool plan(const PlanOptions *options, Atlas *atlas, Solver *solver, const Request *request,
                 Route *route, Error *error)
{
    route_restart(route, request->from);
    route->keys_at_stop = options->held;
    route->status = REACHED;
    for (size_t i = 0; i < request->via_count && route->status == REACHED; i++) {
        Tile via = map_tile(atlas->map, request->vias[i]);
        if (!add_leg(options, atlas, solver, &(Tiles){&via, 1, 1}, route, error) ||
            (route->status == REACHED && !array_push(&route->via_steps, route->path.count)))
            return false;
    }
    Tiles goals = {0};
    bool ok = route->status != REACHED ||
              (tiles_from_points(&goals, atlas->map, request->goals, request->goal_count) &&
               add_leg(options, atlas, solver, &goals, route, error));
    free(goals.items);
    if (!ok || options->costs_only)
        return ok;
    return options->smooth ? smooth_route(route, atlas->map) : route_mark_turns(route);
}

static bool plan_with_clearance(const Planner *planner, Solver *solver, const Request *request,
                                Route *route, Error *error)
{
    const PlanOptions *options = &planner->options;
    Points ends = {0};
    bool ok = array_push(&ends, request->from);
    for (size_t i = 0; i < request->goal_count; i++)
        ok = ok && array_push(&ends, request->goals[i]);
    for (size_t i = 0; i < request->via_count; i++)
        ok = ok && array_push(&ends, request->vias[i]);

    Map narrowed = {0};
    Atlas *atlas = NULL;
    if (ok &&
        clearance_narrow(&narrowed, planner->map, planner->cramped, options->clearance, &ends))
        atlas = atlas_new(&narrowed, options->rules, options->held, options->method);
    ok = atlas && plan(options, atlas, solver, request, route, error);
    atlas_free(atlas);
    map_free(&narrowed);
    free(ends.items);
    return ok;
}

bool planner_route(const Planner *planner, Solver *solver, const Request *request, Route *route,
                   Error *error)
{
    return planner->atlas ? plan(&planner->options, planner->atlas, solver, request, route, error)
                          : plan_with_clearance(planner, solver, request, route, error);
}
