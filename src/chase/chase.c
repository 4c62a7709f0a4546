#include "chase/chase.h"

#include "chase/crowd.h"
#include "chase/flee.h"
#include "search/index.h"

typedef struct ChaseScratch {
    Planner *planner;
    Workspace *workspace;
    Crowd crowd; // if they may not overlap
    Tiles pursuer_tiles;
    FleeSearch flee;
    bool map_changed; // since the last tick
} ChaseScratch;

static bool place_agent(const Chase *chase, Agent *agent, Point at)
{
    agent->keeps_trail = chase->options.keep_trails;
    return agent_init(agent, &chase->scratch->planner->mechanics,
                      &chase->scratch->planner->options.held, at);
}

// Spends the tick resting, if the last step is not yet paid for.
static bool rests(Agent *agent)
{
    return agent->resting > 0 && agent->resting--;
}

static bool is_still_on_detour(const Pursuer *pursuer)
{
    return pursuer && pursuer->is_on_detour && pursuer_can_go_on(pursuer);
}

static bool is_due(const Chase *chase, size_t number)
{
    const Pursuer *pursuer = &chase->pursuers[number];
    if (pursuer->is_on_detour)
        return !is_still_on_detour(pursuer) && !is_still_on_detour(pursuer->lets_by);
    uint64_t period = (uint64_t)chase->options.replan;
    uint64_t phase = chase->options.stagger ? number * period / chase->pursuer_count : 0;
    return chase->tick == 0 || (uint64_t)chase->tick % period == phase;
}

// What is left of a cheapest route is a cheapest route, so one to the same tile needs no search.
static bool can_keep_plan(const Pursuer *pursuer, Tile goal)
{
    return pursuer->aim == goal && pursuer->plan.status == REACHED && !pursuer->is_on_detour;
}

static bool plan(Chase *chase, Pursuer *pursuer, Tile goal, Error *error)
{
    const Agent *agent = &pursuer->agent;
    Route *route = &pursuer->plan;
    if (can_keep_plan(pursuer, goal))
        return true;
    pursuer->fewest_steps = pursuer->aim == goal ? pursuer->fewest_steps : SIZE_MAX;
    pursuer->aim = goal;
    pursuer->walked = 0;
    pursuer->is_on_detour = false;
    pursuer->lets_by = NULL;
    if (!map_is_wall(chase->map, agent->walker.at))
        return planner_pursue(chase->scratch->planner, chase->scratch->workspace, &agent->walker,
                              goal, route, error);
    route_restart(route, agent->at);
    route->status = NO_ROUTE;
    return true;
}

static bool plan_all_due(Chase *chase, Error *error)
{
    ChaseScratch *scratch = chase->scratch;
    Tile goal = map_tile(chase->map, chase->target.at);
    Workload workload = {.work_done = chase->work, .goals = &(Tiles){&goal, 1, 1}};
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        Pursuer *pursuer = &chase->pursuers[i];
        pursuer->planned = is_due(chase, i);
        chase->plans += pursuer->planned;
        if (pursuer->planned && !can_keep_plan(pursuer, goal) && workload.goal_queries++ == 0)
            workload.walker = &pursuer->agent.walker;
    }
    if (!planner_prepare(scratch->planner, workload))
        return false;
    for (size_t i = 0; i < chase->pursuer_count; i++)
        if (chase->pursuers[i].planned && !plan(chase, &chase->pursuers[i], goal, error))
            return false;
    uint64_t work =
        workspace_take_work(scratch->workspace) + planner_take_shared_work(scratch->planner);
    chase->work += work;
    if (chase->tick > 0)
        chase->worst_tick_work = MAX(chase->worst_tick_work, work);
    return true;
}

static bool end_tick(Chase *chase)
{
    Tiles *tiles = &chase->scratch->pursuer_tiles;
    tiles->count = 0;
    for (size_t i = 0; i < chase->pursuer_count; i++)
        if (!array_push(tiles, map_tile(chase->map, chase->pursuers[i].agent.at)))
            return false;
    tiles_make_set(tiles);
    chase->overlaps += chase->pursuer_count - tiles->count;
    chase->caught = tiles_contain(tiles, chase->target.walker.at);
    return true;
}

bool chase_start(Chase *chase, Planner *planner, const ChaseOptions *options, const Points *starts,
                 Point target, Error *error)
{
    const Map *map = planner->map;
    *chase = (Chase){.map = map, .options = *options};
    chase->pursuers = memory_zeroed(starts->count, sizeof *chase->pursuers);
    ChaseScratch *scratch = chase->scratch = memory_zeroed(1, sizeof *scratch);
    if (!chase->pursuers || !scratch)
        return false;
    scratch->planner = planner;
    scratch->workspace = workspace_new();
    if (!scratch->workspace || !place_agent(chase, &chase->target, target))
        return false;
    EACH(const Point, start, starts)
        if (!place_agent(chase, &chase->pursuers[chase->pursuer_count++].agent, *start))
            return false;
    scratch->crowd = (Crowd){map, chase->pursuers, chase->pursuer_count};
    if (options->no_overlap && !crowd_init(&scratch->crowd, error))
        return false;
    return plan_all_due(chase, error) && end_tick(chase);
}

bool chase_wants_move(const Chase *chase)
{
    return !chase->options.flee && chase->target.resting == 0;
}

static bool flee(Chase *chase)
{
    ChaseScratch *scratch = chase->scratch;
    const SearchGrid *grid = search_index_grid(scratch->planner->index);
    const Path *path = &scratch->flee.path;
    return grid &&
           flee_choose(&scratch->flee, *grid, &chase->target.walker, &scratch->pursuer_tiles) &&
           (path->count == 0 || agent_step(&chase->target, path->items[0]));
}

static bool move_target(Chase *chase, const TargetMove *move)
{
    if (rests(&chase->target))
        return true;
    if (chase->options.flee)
        return flee(chase);
    if (move && move->type == TARGET_JUMPS)
        return agent_jump(&chase->target, move->to);
    return !move || move->type == TARGET_WAITS ||
           !walker_can_step(&chase->target.walker, move->step) ||
           agent_step(&chase->target, move->step);
}

// One that the target has run into stays to catch it, so the two can never swap tiles.
static bool move_pursuers(Chase *chase)
{
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        Pursuer *pursuer = &chase->pursuers[i];
        pursuer->is_ready =
            !rests(&pursuer->agent) && !point_equals(pursuer->agent.at, chase->target.at);
        if (!chase->options.no_overlap && pursuer->is_ready && pursuer_can_go_on(pursuer) &&
            !agent_step(&pursuer->agent, pursuer->plan.path.items[pursuer->walked++]))
            return false;
    }
    return !chase->options.no_overlap || crowd_move(&chase->scratch->crowd);
}

void chase_see_change(Chase *chase, const MapChange *change, const Word *changed)
{
    chase->changed = changed;
    chase->scratch->map_changed = true;
    agent_see_change(&chase->target, chase->map, change);
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        agent_see_change(&chase->pursuers[i].agent, chase->map, change);
        chase->pursuers[i].aim = 0;
    }
}

static bool catch_up_with_changes(Chase *chase)
{
    Planner *planner = chase->scratch->planner;
    chase->scratch->map_changed = false;
    bool ok = planner_follow_changes(planner) && agent_restore(&chase->target, &planner->mechanics);
    for (size_t i = 0; ok && i < chase->pursuer_count; i++)
        ok = agent_restore(&chase->pursuers[i].agent, &planner->mechanics);
    return ok;
}

bool chase_tick(Chase *chase, const TargetMove *move, Error *error)
{
    if (chase->scratch->map_changed && !catch_up_with_changes(chase))
        return false;
    chase->tick++;
    return move_target(chase, move) && plan_all_due(chase, error) && move_pursuers(chase) &&
           end_tick(chase);
}

void chase_free(Chase *chase)
{
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        agent_free(&chase->pursuers[i].agent);
        route_free(&chase->pursuers[i].plan);
    }
    free(chase->pursuers);
    agent_free(&chase->target);
    if (chase->scratch) {
        workspace_free(chase->scratch->workspace);
        crowd_free(&chase->scratch->crowd);
        free(chase->scratch->pursuer_tiles.items);
        flee_free(&chase->scratch->flee);
        free(chase->scratch);
    }
    *chase = (Chase){0};
}
