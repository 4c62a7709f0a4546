#include "plan/chain.h"

#include "search/index.h"
#include "search/state/key_flood.h"
#include "search/state/key_search.h"

struct Workspace {
    Searcher *searcher;
    TileSearch flood;
    Reach reach;
    Reach key_reach;
    Tiles targets;
    Path trial;
    Walker walker;
    Walker trial_walker;
};

// One query on its way down the chain.
typedef struct {
    Chain *chain;
    SearchIndex *index;
    Workspace *workspace;
    const ChainQuery *query;
    Path *path;
    Tile end; // of the route found, or 0
    Error *error;
} ChainRun;

Workspace *workspace_new(void)
{
    Workspace *workspace = memory_zeroed(1, sizeof *workspace);
    if (workspace && (workspace->searcher = searcher_new()))
        return workspace;
    free(workspace);
    return NULL;
}

void workspace_free(Workspace *workspace)
{
    if (!workspace)
        return;
    searcher_free(workspace->searcher);
    tile_search_free(&workspace->flood);
    reach_free(&workspace->reach);
    reach_free(&workspace->key_reach);
    free(workspace->targets.items);
    free(workspace->trial.items);
    walker_free(&workspace->walker);
    walker_free(&workspace->trial_walker);
    free(workspace);
}

uint64_t workspace_take_work(Workspace *workspace)
{
    uint64_t work = workspace->flood.work + searcher_take_work(workspace->searcher);
    workspace->flood.work = 0;
    return work;
}

Walker *workspace_walker(Workspace *workspace)
{
    return &workspace->walker;
}

Chain *chain_new(SearchIndex *index)
{
    double copies = key_flood_size(index->map, index->useful);
    return memory_copy(&(Chain){index, .most_key_work = copies <= MAX_TILES ? copies : INFINITY}, 1,
                       sizeof(Chain));
}

void chain_free(Chain *chain)
{
    if (!chain)
        return;
    regions_free(&chain->regions);
    key_graph_free(&chain->key_graph);
    free(chain);
}

const Regions *chain_regions(Chain *chain)
{
    if (chain->regions.map)
        return &chain->regions;
    const LockView *view = search_index_view(chain->index, LOCKS_HOLD);
    if (view && regions_init(&chain->regions, &view->table, NULL))
        return &chain->regions;
    regions_free(&chain->regions);
    return NULL;
}

const KeyGraph *chain_key_graph(Chain *chain)
{
    if (!chain->tried_key_graph) {
        const LockView *view = search_index_view(chain->index, LOCKS_OPEN);
        chain->tried_key_graph =
            view && key_graph_init(&chain->key_graph, view->grid, chain->most_key_work);
    }
    return chain->tried_key_graph ? &chain->key_graph : NULL;
}

static bool search(ChainRun *run, Locks locks, const Tiles *targets)
{
    PathQuery query = {run->query->walker.at, targets, locks, run->query->searched};
    return searcher_find(run->workspace->searcher, run->index, &query, run->path, &run->end);
}

typedef struct {
    Tile end;
    double cost;
    bool barred;
} Trip;

// What the path's steps from `first` on come to.
static Trip try_steps(const ChainRun *run, const Path *path, size_t first)
{
    walker_copy(&run->workspace->trial_walker, &run->query->walker);
    Walker walker = run->workspace->trial_walker;
    Trip trip = {0};
    for (size_t i = first; i < path->count; i++) {
        trip.barred |= walker_barred_by(&walker, walker.at, path->items[i]) != NULL;
        trip.cost += walker_step(&walker, path->items[i]).cost;
    }
    trip.end = walker.at;
    return trip;
}

static bool fetch_keys(ChainRun *run, const Tiles *targets)
{
    SearchIndex *index = run->index;
    Workspace *workspace = run->workspace;
    KeyQuery query = {
        .graph = chain_key_graph(run->chain),
        .regions = &run->chain->regions,
        .flood = &workspace->flood,
        .reach = &workspace->key_reach,
        .start = run->query->walker.at,
        .goals = targets,
        .held = run->query->walker.inventory[0],
    };
    if (!query.graph)
        return false;
    if (query.graph->first)
        return key_search(&query, run->path, run->error);
    return key_flood(index->views[LOCKS_OPEN].grid, query.start, targets, query.held, index->useful,
                     run->path, &workspace->flood.work);
}

// The best route with all locks open is often good as it stands, and far cheaper to find.
static bool search_with_keys(ChainRun *run, const Tiles *targets)
{
    if (!run->index->useful)
        return search(run, LOCKS_HOLD, targets);
    size_t first = run->path->count;
    if (!search(run, LOCKS_OPEN, targets))
        return false;
    if (!try_steps(run, run->path, first).barred)
        return true;
    run->path->count = first;
    if (!fetch_keys(run, targets))
        return false;
    run->end = try_steps(run, run->path, first).end;
    return true;
}

// Lists as targets the goals that a walker with these keys can get to, or with `reach` NULL, all
// that are not walls.
static bool list_targets(ChainRun *run, const Reach *reach)
{
    Tiles *targets = &run->workspace->targets;
    targets->count = 0;
    EACH(const Tile, goal, run->query->goals) {
        bool possible = reach ? reach_has(reach, *goal) : !map_is_wall(run->index->map, *goal);
        if (possible && !array_push(targets, *goal))
            return false;
    }
    return true;
}

static bool explore(ChainRun *run, KeySet held)
{
    const Regions *regions = chain_regions(run->chain);
    return regions && reach_explore(&run->workspace->reach, regions,
                                    (ReachQuery){regions_at(regions, run->query->walker.at), held,
                                                 run->index->useful},
                                    run->error);
}

// Labelling regions costs about as much as a search, so a lone query tries its luck first.
static bool is_worth_a_try(const ChainRun *run)
{
    const Regions *regions = &run->chain->regions;
    const Tiles *targets = &run->workspace->targets;
    if (run->index->useful)
        return false;
    return !regions->map || (targets->count == 1 && regions_at(regions, targets->items[0]) ==
                                                        regions_at(regions, run->query->walker.at));
}

static bool try_goals(ChainRun *run)
{
    const Tiles *targets = &run->workspace->targets;
    if (!list_targets(run, NULL))
        return false;
    if (targets->count > 0 && !is_worth_a_try(run) &&
        (!explore(run, run->query->walker.inventory[0]) ||
         !list_targets(run, &run->workspace->reach)))
        return false;
    return targets->count == 0 || search_with_keys(run, targets);
}

static bool try_through_locks(ChainRun *run)
{
    const Tiles *targets = &run->workspace->targets;
    return explore(run, ALL_KEYS) && list_targets(run, &run->workspace->reach) &&
           (targets->count == 0 || search(run, LOCKS_OPEN, targets));
}

// The key search does not order equally cheap goals, so it is asked about each in turn.
static bool pick_cheapest_target(ChainRun *run)
{
    Tiles *targets = &run->workspace->targets;
    ChainRun trial = *run;
    trial.path = &run->workspace->trial;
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

static bool try_closest(ChainRun *run)
{
    Workspace *workspace = run->workspace;
    return explore(run, run->query->walker.inventory[0]) &&
           reach_closest(&workspace->reach, run->query->walker.at, run->query->goals,
                         &workspace->targets) &&
           (!run->index->useful || workspace->targets.count == 1 || pick_cheapest_target(run)) &&
           search_with_keys(run, &workspace->targets);
}

bool chain_run(Chain *chain, Workspace *workspace, const ChainQuery *query, Route *route,
               Error *error)
{
    SearchIndex *index = chain->index;
    ChainRun run = {chain, index, workspace, query, &route->path, 0, error};
    if (!walker_copy(&workspace->trial_walker, &query->walker))
        return false;
    route->status = REACHED;
    if (!try_goals(&run))
        return false;
    if (!run.end && query->fallback.doors && index->closed) {
        route->status = LOCKED;
        if (!try_through_locks(&run))
            return false;
    }
    if (!run.end && query->fallback.closest) {
        route->status = CLOSEST;
        if (!try_closest(&run))
            return false;
    }
    if (!run.end)
        route->status = NO_ROUTE;
    Tile end = run.end ? run.end : query->walker.at;
    Tile goal = route->status <= LOCKED ? end : tiles_nearest(query->goals, index->map, end);
    route->to = map_point(index->map, goal);
    return true;
}
