#include "core/solver.h"

#include "audit/audit.h"
#include "chase/chase.h"
#include "map/atlas.h"
#include "plan/clearance.h"
#include "plan/ends.h"
#include "plan/walk.h"
#include "search/policy.h"

#include <stdatomic.h>

struct Solver {
    Map *map;
    SolverOptions options;
    MapEditor editor;
    Chase *chase;

    // Worked out from those two, and again when a change is more than a planner can follow.
    bool is_stale;
    Map *confined;     // with the margin walled off, or NULL
    Map placements;    // zeroed for an ordinary walker
    const Map *walked; // the last of the three maps that there is
    Names all_keys;
    PlanOptions plan;
    Points starts; // as placements
    Points goals;
    Points vias;
    Tiles goal_set;
    Planner planner; // zeroed until it is needed, and with a clearance
    Clearance *clearance;

    // The stream of routes.
    bool has_forecast;
    Forecast forecast;
    size_t admitted; // since the map was opened or last changed
    size_t next_pause;
    bool takes_threads;
    _Atomic uint64_t work;
    uint64_t work_at_change;
    uint64_t work_at_compaction; // when unused kinds are next looked for
};

bool solver_place(const Solver *solver, Point tile, const char *role, Point *place, Error *error)
{
    Body body = solver->options.body;
    *place = tile;
    return !body_is_large(body) || placements_fit(solver->walked, body, tile, place) ||
           fail(error, ERROR_INPUT,
                "a walker of %d by %d tiles does not fit on the %s at %s; move that, or give a "
                "smaller " SETTING_SIZE,
                body.size.x, body.size.y, role, atlas_text(solver->map->atlas, tile).text);
}

static bool place_ends(Solver *solver, Error *error)
{
    const SolverOptions *options = &solver->options;
    Point place;
    EACH(const Point, start, &options->starts)
        if (!solver_place(solver, *start, "start", &place, error) ||
            !array_push(&solver->starts, place))
            return false;
    // A via that the walker does not fit on is a wall to it, and the route ends closest to that.
    EACH(const Point, via, &options->vias)
        if (!array_push(&solver->vias,
                        placements_fit(solver->walked, options->body, *via, &place) ? place : *via))
            return false;
    EACH(const Point, goal, &options->goals)
        if (!placements_add_covering(solver->walked, options->body, *goal, &solver->goals))
            return false;
    return tiles_from_points(&solver->goal_set, solver->walked, solver->goals.items,
                             solver->goals.count);
}

static bool confine(Solver *solver)
{
    Maze maze = {0};
    bool ok = maze_find(&maze, solver->map) && maze_confine(&maze, &solver->confined);
    maze_free(&maze);
    return ok;
}

static bool has_placements(const Solver *solver)
{
    return body_is_large(solver->options.body) || solver->options.body.avoid_walls > 0;
}

static bool derive(Solver *solver, Error *error)
{
    const SolverOptions *options = &solver->options;
    const Map *map = solver->map;
    for (int i = FIRST_FREE_KIND; options->collects_all && i < map->kind_count; i++)
        if (map->kinds[i].feature == KEY && !array_push(&solver->all_keys, map->kinds[i].name))
            return false;
    solver->plan = options->plan;
    solver->plan.rules = placements_rules(options->plan.rules, options->body);
    solver->plan.collect = options->collects_all ? solver->all_keys : options->plan.collect;

    if (options->stays_inside && !confine(solver))
        return false;
    map = solver->confined ? solver->confined : map;
    if (has_placements(solver) && !placements_build(&solver->placements, map, options->body, error))
        return false;
    solver->walked = has_placements(solver) ? &solver->placements : map;
    if (!place_ends(solver, error))
        return false;
    if (options->clearance > 0)
        solver->clearance = clearance_new(solver->walked, options->clearance, &solver->plan);
    solver->is_stale = options->clearance > 0 && !solver->clearance;
    return !solver->is_stale;
}

static void forget_derived(Solver *solver)
{
    planner_free(&solver->planner);
    clearance_free(solver->clearance);
    if (solver->confined)
        map_free(solver->confined);
    free(solver->confined);
    solver->clearance = NULL;
    solver->confined = NULL;
    map_free(&solver->placements);
    array_free(&solver->all_keys);
    array_free(&solver->starts);
    array_free(&solver->goals);
    array_free(&solver->vias);
    array_free(&solver->goal_set);
}

// The planner of the routes that need no tiles opened for them.
static Planner *usual_planner(Solver *solver)
{
    return solver->clearance ? clearance_usual_planner(solver->clearance) : &solver->planner;
}

static bool start_planning(Solver *solver, Error *error)
{
    if (solver->is_stale) {
        forget_derived(solver);
        if (!derive(solver, error))
            return false;
    }
    return usual_planner(solver)->map ||
           planner_init(&solver->planner, solver->walked, &solver->plan);
}

static bool follow_change(void *context, MapDelta delta)
{
    Solver *solver = context;
    // An outline may move anywhere, and placements are built for a whole map at once.
    solver->is_stale |= solver->options.stays_inside || has_placements(solver);
    if (solver->is_stale || !usual_planner(solver)->map)
        return true;
    return solver->clearance ? clearance_update(solver->clearance, delta)
                             : planner_update(&solver->planner, delta);
}

Solver *solver_open(Map *map, const SolverOptions *options, Error *error)
{
    Solver *solver = memory_zeroed(1, sizeof *solver);
    if (!solver)
        return NULL;
    solver->map = map;
    solver->options = *options;
    solver->editor = (MapEditor){map, follow_change, solver};
    solver->work_at_compaction = policy_next_compaction(0, map->size);
    if (derive(solver, error))
        return solver;
    solver_close(solver);
    return NULL;
}

void solver_close(Solver *solver)
{
    if (!solver)
        return;
    forget_derived(solver);
    map_editor_free(&solver->editor);
    free(solver);
}

static bool compact(Solver *solver)
{
    bool compacted;
    bool ok = map_editor_compact(&solver->editor, &compacted);
    solver->is_stale |= compacted;
    return ok;
}

bool solver_change(Solver *solver, const MapChange *change, Error *error)
{
    solver->admitted = solver->next_pause = 0;
    solver->takes_threads = false;
    solver->work_at_change = solver->work;
    // Compaction renumbers names, which a chase's walkers hold.
    if (!solver->chase && map_editor_must_compact(&solver->editor) && !compact(solver))
        return false;
    int kind_count = solver->map->kind_count;
    if (!map_editor_apply(&solver->editor, change, error))
        return false;
    solver->is_stale |= solver->options.collects_all && solver->map->kind_count > kind_count;
    if (!solver->chase)
        return true;
    // Its walkers are under way, and their starts may be walls by now.
    solver->options.starts = (Points){0};
    if (!start_planning(solver, error))
        return false;
    chase_see_change(solver->chase, change, solver->editor.changed);
    return true;
}

const Word *solver_changed_tiles(const Solver *solver)
{
    return solver->editor.changed;
}

uint64_t solver_work(Solver *solver)
{
    Planner *planner = usual_planner(solver);
    return solver->work + (planner->index ? planner_take_shared_work(planner) : 0);
}

void solver_expect(Solver *solver, Forecast forecast)
{
    solver->has_forecast = true;
    solver->forecast = forecast;
}

// With many goals, a sample of the starts stands for them all.
static Forecast forecast_starts(const Points *starts, const Points *goals)
{
    enum { MOST_PAIRS_MEASURED = 1 << 16 };
    Forecast forecast = {starts->count};
    size_t stride = 1 + starts->count * goals->count / MOST_PAIRS_MEASURED;
    for (size_t i = 0; i < starts->count && goals->count > 0; i += stride) {
        int64_t nearest = INT64_MAX;
        EACH(const Point, goal, goals)
            nearest = MIN(nearest, squared_distance(starts->items[i], *goal));
        forecast.squared_spans += (double)nearest * (double)MIN(stride, starts->count - i);
    }
    return forecast;
}

static bool prepare(Solver *solver, Forecast forecast)
{
    Planner *planner = usual_planner(solver);
    Walker walker = {0};
    Workload workload = {solver->work, forecast.squared_spans, .walker = &walker};
    if (solver->vias.count == 0 && solver->goal_set.count > 0 && !solver->clearance) {
        workload.goals = &solver->goal_set;
        workload.goal_queries = solver->starts.count;
    }
    bool ok = planner_follow_changes(planner) &&
              walker_init(&walker, &planner->mechanics, &solver->plan.held) &&
              planner_prepare(planner, workload);
    walker_free(&walker);

    // Whether there really are threads plays no part, so that it cannot show in the routes. With a
    // clearance, each route may open tiles of its own.
    uint64_t quiet_work = solver->work - solver->work_at_change + solver->admitted;
    solver->takes_threads =
        !solver->clearance &&
        (!solver->editor.changed || policy_sharing_pays(quiet_work, solver->map->size));
    return ok && (!solver->takes_threads || planner_share(planner));
}

bool solver_needs_pause(const Solver *solver)
{
    return solver->admitted == solver->next_pause;
}

bool solver_admit(Solver *solver, Error *error)
{
    if (!solver_needs_pause(solver)) {
        solver->admitted++;
        return true;
    }
    bool has_changed = solver->editor.changed;
    if (has_changed && solver->work >= solver->work_at_compaction) {
        solver->work_at_compaction = policy_next_compaction(solver->work, solver->map->size);
        if (!compact(solver))
            return false;
    }
    if (!start_planning(solver, error))
        return false;
    Forecast forecast = solver->has_forecast
                            ? solver->forecast
                            : forecast_starts(&solver->starts, &solver->options.goals);
    solver_expect(solver, (Forecast){0});

    // A lone route pays for no index. Should another come after all, it pauses.
    bool is_alone = forecast.count == 1 && !has_changed;
    solver->next_pause = is_alone ? 1 : policy_next_checkpoint(solver->admitted);
    bool ok = is_alone || prepare(solver, forecast);
    solver->admitted++;
    return ok;
}

bool solver_takes_threads(const Solver *solver)
{
    return solver->takes_threads;
}

static bool check_ends(const Solver *solver, Point from, Point to, Error *error)
{
    if (!ends_check(solver->map, from, "start", error) ||
        !ends_check(solver->map, to, "goal", error))
        return false;
    return !solver->confined || !map_is_wall(solver->confined, map_tile(solver->map, from)) ||
           fail(error, ERROR_INPUT, "the start %s is outside the walls; leave out " SETTING_INSIDE,
                atlas_text(solver->map->atlas, from).text);
}

// The planner whose map is open around all these points. NULL when memory is out.
static Planner *planner_for(Solver *solver, const Points *lists, size_t count)
{
    if (!solver->clearance)
        return &solver->planner;
    Points ends = {0};
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        EACH(const Point, end, &lists[i])
            ok = ok && array_push(&ends, *end);
    Planner *planner = ok ? clearance_planner_for(solver->clearance, &ends) : NULL;
    free(ends.items);
    return planner;
}

// The goal that a route went for, where the planner knows only the placements that cover it.
static void name_goal(const Solver *solver, const Points *goals, Route *route)
{
    bool went_for_via = route->status == CLOSEST && route->via_steps.count < solver->vias.count;
    if (went_for_via)
        route->to = solver->options.vias.items[route->via_steps.count];
    else if (goals->count > 0)
        route->to = placements_nearest(solver->options.body, route->to, goals);
}

bool solver_route(Solver *solver, Workspace *workspace, const RouteQuestion *question, Route *route,
                  Error *error)
{
    Point from;
    Point to = question->to ? *question->to : (Point){0};
    if ((question->to && !check_ends(solver, question->from, to, error)) ||
        !solver_place(solver, question->from, "start", &from, error))
        return false;
    bool is_large = body_is_large(solver->options.body);
    Points goals = question->to ? (Points){&to, 1} : solver->options.goals;
    Points covering = {0};
    bool ok = !is_large || !question->to ||
              placements_add_covering(solver->walked, solver->options.body, to, &covering);
    Points places = !question->to ? solver->goals : is_large ? covering : goals;

    RouteRequest request = {from,
                            places.items,
                            places.count,
                            solver->vias.items,
                            solver->vias.count,
                            question->to ? NULL : &solver->goal_set,
                            question->held,
                            question->searched};
    Planner *planner =
        ok ? planner_for(solver, (Points[]){{&from, 1}, places, solver->vias}, 3) : NULL;
    ok = planner && planner_route(planner, workspace, &request, route, error);
    solver->work += workspace_take_work(workspace);
    if (ok && is_large)
        name_goal(solver, &goals, route);
    free(covering.items);
    return ok;
}

const FieldSearch *solver_field(Solver *solver, Workspace *workspace, const FieldQuestion *question,
                                Error *error)
{
    Point from;
    if (question->from ? !check_ends(solver, *question->from, *question->from, error) ||
                             !solver_place(solver, *question->from, "start", &from, error)
                       : !start_planning(solver, error))
        return NULL;
    Points ends = question->from         ? (Points){&from, 1}
                  : question->is_outward ? solver->starts
                                         : solver->goals;
    FieldRequest request = {&ends, question->is_outward,
                            question->is_outward ? 0 : solver->plan.within, question->range};
    Planner *planner = planner_for(solver, &ends, 1);
    return planner ? planner_field(planner, workspace,
                                   question->held ? question->held : &solver->plan.held, request)
                   : NULL;
}

bool solver_walk(Solver *solver, const Path *steps, Walk *walk)
{
    if (!walk_steps(walk, solver->walked, &solver->plan, solver->starts.items[0], &solver->goals,
                    steps))
        return false;
    name_goal(solver, &solver->options.goals, &walk->route);
    return true;
}

bool solver_check(Solver *solver, const AuditOptions *checks, Audit *audit, Error *error)
{
    AuditOptions options = *checks;
    options.rules = solver->plan.rules;
    options.held = solver->plan.held;
    options.collect = solver->plan.collect;
    options.within = solver->plan.within;
    options.starts = &solver->starts;
    options.goals = &solver->goals;
    if (body_is_large(solver->options.body))
        options.drawn = (DrawnMap){solver->map, &solver->options.goals, solver->options.body.size};
    const Planner *planner = planner_for(solver, (Points[]){solver->starts, solver->goals}, 2);
    if (!planner)
        return false;
    Map map = solver->clearance ? *planner->map : *solver->walked;
    if (!map.atlas || !body_is_large(solver->options.body))
        return audit_level(audit, &map, &options, error);
    Atlas atlas;
    bool ok = placements_atlas(&map, solver->options.body, &atlas);
    map.atlas = &atlas;
    ok = ok && audit_level(audit, &map, &options, error);
    placements_free_atlas(&atlas);
    return ok;
}

bool solver_chase(Solver *solver, const ChaseOptions *options, Chase *chase, Error *error)
{
    Point target;
    solver->chase = chase;
    return solver_place(solver, solver->options.goals.items[0], "goal", &target, error) &&
           start_planning(solver, error) &&
           chase_start(chase, &solver->planner, options, &solver->starts, target, error);
}
