#include "search/solver.h"

#include "search/atlas.h"
#include "search/key_flood.h"
#include "search/key_search.h"

// A jump search scans from every goal. Where they are many, a flood meets one sooner.
enum { MOST_GOALS_TO_JUMP_TO = 256 };

// One search back from a goal that many queries share.
typedef struct {
    bool started;
    Flood flood;
    Jumper jumper;
} Tree;

struct Solver {
    Flood flood;
    Jumper jumper;
    Reach reach;
    Reach key_reach;
    Tiles targets;
    Path trial;
    Word *searched;

    Tile shared_goal;
    Tree trees[2]; // by Locks
};

// One query on its way down the chain.
typedef struct {
    Solver *solver;
    Atlas *atlas;
    const Query *query;
    Path *path;
    Tile end; // of the route found, or 0
    Error *error;
} Chain;

Solver *solver_new(void)
{
    return memory_zeroed(1, sizeof(Solver));
}

void solver_free(Solver *solver)
{
    if (!solver)
        return;
    flood_free(&solver->flood);
    jumper_free(&solver->jumper);
    reach_free(&solver->reach);
    reach_free(&solver->key_reach);
    free(solver->targets.items);
    free(solver->trial.items);
    for (Locks locks = LOCKS_HOLD; locks <= LOCKS_OPEN; locks++) {
        flood_free(&solver->trees[locks].flood);
        jumper_free(&solver->trees[locks].jumper);
    }
    free(solver);
}

static uint64_t take_work(Flood *flood, Jumper *jumper)
{
    uint64_t work = flood->work + jumper->work;
    flood->work = jumper->work = 0;
    return work;
}

uint64_t solver_take_work(Solver *solver)
{
    uint64_t work = take_work(&solver->flood, &solver->jumper);
    for (Locks locks = LOCKS_HOLD; locks <= LOCKS_OPEN; locks++)
        work += take_work(&solver->trees[locks].flood, &solver->trees[locks].jumper);
    return work;
}

void solver_record_search(Solver *solver, Word *searched)
{
    solver->searched = searched;
}

void solver_share_goal(Solver *solver, Tile goal)
{
    solver->shared_goal = goal;
    solver->trees[LOCKS_HOLD].started = solver->trees[LOCKS_OPEN].started = false;
}

static JumpMap jump_map(const Layer *layer)
{
    return (JumpMap){&layer->sight, &layer->graph, &layer->corner_landmarks};
}

static bool follow_tree(Chain *chain, const Layer *layer, Tree *tree)
{
    Tile start = chain->query->start;
    Tile goal = chain->solver->shared_goal;
    bool jumps = chain->atlas->jumps && !map_has(chain->atlas->map, ONEWAY);
    if (!tree->started &&
        !(jumps ? jump_from_goal(&tree->jumper, jump_map(layer), goal)
                : flood_start(&tree->flood, layer->terrain, FLOW_TO_SOURCES, &goal, 1)))
        return false;
    tree->started = true;

    bool found = false;
    bool ok = false;
    if (jumps) {
        ok = jump_follow(&tree->jumper, jump_map(layer), start, goal, chain->path, &found);
    } else {
        ok = flood_until(&tree->flood, start);
        found = flood_is_settled(&tree->flood, start);
        ok = ok && (!found || flood_trace(&tree->flood, start, chain->path));
    }
    chain->end = found ? goal : 0;
    return ok;
}

// One search, which picks up no keys.
static bool search(Chain *chain, Locks locks, const Tiles *targets)
{
    Solver *solver = chain->solver;
    Tile start = chain->query->start;
    const Layer *layer = atlas_layer(chain->atlas, locks);
    if (!layer)
        return false;
    // A tree of corners takes each step to be reversible, which one off a lock need not be.
    if (targets->count == 1 && targets->items[0] == solver->shared_goal &&
        is_plain(layer->board.map, start) && is_plain(layer->board.map, solver->shared_goal))
        return follow_tree(chain, layer, &solver->trees[locks]);

    Aim aim;
    aim_init(&aim, chain->atlas->map, chain->atlas->rules, targets);
    if (chain->atlas->jumps && targets->count <= MOST_GOALS_TO_JUMP_TO) {
        if (!jump_to_goals(&solver->jumper, jump_map(layer), start, targets, &aim, chain->path))
            return false;
    } else {
        if (!flood_to_goals(&solver->flood, layer->terrain, &chain->atlas->tile_landmarks, start,
                            targets, &aim) ||
            (aim.goal && !flood_trace(&solver->flood, aim.goal, chain->path)))
            return false;
        for (Tile tile = 0; solver->searched && tile < chain->atlas->map->size; tile++)
            if (flood_has_seen(&solver->flood, tile))
                bits_set(solver->searched, tile);
    }
    chain->end = aim.goal;
    return true;
}

typedef struct {
    Tile end;
    double cost;
    bool barred;
} Trip;

// What the path's steps from `first` on come to.
static Trip try_steps(const Chain *chain, const Path *path, size_t first)
{
    const Map *map = chain->atlas->map;
    Trip trip = {.end = chain->query->start};
    KeySet keys = chain->query->held;
    for (size_t i = first; i < path->count; i++) {
        keys |= key_given(map_kind(map, trip.end));
        trip.barred |= (step_needs(map, trip.end, path->items[i]) & ~keys) != 0;
        trip.cost += step_cost(map, chain->atlas->rules, trip.end, path->items[i]);
        trip.end = map_step(map, trip.end, path->items[i]);
    }
    return trip;
}

static bool fetch_keys(Chain *chain, const Tiles *targets)
{
    Atlas *atlas = chain->atlas;
    Solver *solver = chain->solver;
    KeyQuery query = {
        .graph = atlas_key_graph(atlas),
        .regions = &atlas->regions,
        .flood = &solver->flood,
        .reach = &solver->key_reach,
        .start = chain->query->start,
        .goals = targets,
        .held = chain->query->held,
    };
    if (!query.graph)
        return false;
    if (query.graph->first)
        return key_search(&query, chain->path, chain->error);
    return key_flood(atlas->layers[LOCKS_OPEN].terrain, query.start, targets, query.held,
                     atlas->useful, chain->path, &solver->flood.work);
}

// The best route with all locks open is often good as it stands, and far cheaper to find.
static bool search_with_keys(Chain *chain, const Tiles *targets)
{
    size_t first = chain->path->count;
    if (!search(chain, LOCKS_OPEN, targets))
        return false;
    if (!try_steps(chain, chain->path, first).barred)
        return true;
    chain->path->count = first;
    if (!fetch_keys(chain, targets))
        return false;
    chain->end = try_steps(chain, chain->path, first).end;
    return true;
}

static bool search_respecting_locks(Chain *chain, const Tiles *targets)
{
    return chain->atlas->useful ? search_with_keys(chain, targets)
                                : search(chain, LOCKS_HOLD, targets);
}

// Lists as targets the goals that a walker with these keys can get to, or with `reach` NULL, all
// that are not walls.
static bool list_targets(Chain *chain, const Reach *reach)
{
    Tiles *targets = &chain->solver->targets;
    targets->count = 0;
    EACH(const Tile, goal, chain->query->goals) {
        bool possible = reach ? reach_has(reach, *goal) : !map_is_wall(chain->atlas->map, *goal);
        if (possible && !array_push(targets, *goal))
            return false;
    }
    return true;
}

static bool explore(Chain *chain, KeySet held)
{
    const Regions *regions = atlas_regions(chain->atlas);
    return regions && reach_explore(&chain->solver->reach, regions,
                                    (Outset){regions_at(regions, chain->query->start), held,
                                             chain->atlas->useful},
                                    chain->error);
}

// Labelling regions costs about as much as a search, so a lone query tries its luck first.
static bool is_worth_a_try(const Chain *chain)
{
    const Regions *regions = &chain->atlas->regions;
    const Tiles *targets = &chain->solver->targets;
    if (chain->atlas->useful)
        return false;
    return !regions->map || (targets->count == 1 && regions_at(regions, targets->items[0]) ==
                                                        regions_at(regions, chain->query->start));
}

static bool try_goals(Chain *chain)
{
    const Tiles *targets = &chain->solver->targets;
    if (!list_targets(chain, NULL))
        return false;
    if (targets->count > 0 && !is_worth_a_try(chain) &&
        (!explore(chain, chain->query->held) || !list_targets(chain, &chain->solver->reach)))
        return false;
    return targets->count == 0 || search_respecting_locks(chain, targets);
}

static bool try_through_locks(Chain *chain)
{
    const Tiles *targets = &chain->solver->targets;
    return explore(chain, ALL_KEYS) && list_targets(chain, &chain->solver->reach) &&
           (targets->count == 0 || search(chain, LOCKS_OPEN, targets));
}

// The key search does not order equally cheap goals, so it is asked about each in turn.
static bool pick_cheapest_target(Chain *chain)
{
    Tiles *targets = &chain->solver->targets;
    Chain trial = *chain;
    trial.path = &chain->solver->trial;
    Trip best = {.cost = INFINITY};
    EACH(Tile, target, targets) {
        trial.path->count = 0;
        if (!search_with_keys(&trial, &(Tiles){target, 1, 1}))
            return false;
        Trip trip = try_steps(&trial, trial.path, 0);
        best = clearly_less(trip.cost, best.cost) ? trip : best;
    }
    targets->count = 0;
    return array_push(targets, best.end);
}

static bool try_closest(Chain *chain)
{
    Solver *solver = chain->solver;
    return explore(chain, chain->query->held) &&
           reach_closest(&solver->reach, chain->query->start, chain->query->goals,
                         &solver->targets) &&
           (!chain->atlas->useful || solver->targets.count == 1 || pick_cheapest_target(chain)) &&
           search_respecting_locks(chain, &solver->targets);
}

bool solver_run(Solver *solver, Atlas *atlas, const Query *query, Route *route, Error *error)
{
    Chain chain = {solver, atlas, query, &route->path, 0, error};
    route->status = REACHED;
    if (!try_goals(&chain))
        return false;
    if (!chain.end && query->fallback.doors && atlas->closed) {
        route->status = LOCKED;
        if (!try_through_locks(&chain))
            return false;
    }
    if (!chain.end && query->fallback.closest) {
        route->status = CLOSEST;
        if (!try_closest(&chain))
            return false;
    }
    if (!chain.end)
        route->status = NO_ROUTE;
    Tile end = chain.end ? chain.end : query->start;
    Tile goal = route->status <= LOCKED ? end : tiles_nearest(query->goals, atlas->map, end);
    route->to = map_point(atlas->map, goal);
    return true;
}
