#include "search/searcher.h"

#include "search/index.h"

struct Searcher {
    TileSearch tiles;
    JumpSearch jumps;
};

// One query. An engine appends the route to `path`, and leaves the goal reached in `goal_set`.
typedef struct {
    Searcher *searcher;
    SearchIndex *index;
    const LockView *view;
    JumpMap jump_map;
    const PathQuery *query;
    Path *path;
    GoalSet goal_set;
} EngineRun;

Searcher *searcher_new(void)
{
    return memory_zeroed(1, sizeof(Searcher));
}

void searcher_free(Searcher *searcher)
{
    if (!searcher)
        return;
    tile_search_free(&searcher->tiles);
    jump_search_free(&searcher->jumps);
    free(searcher);
}

uint64_t searcher_take_work(Searcher *searcher)
{
    uint64_t work = searcher->tiles.work + searcher->jumps.work;
    searcher->tiles.work = searcher->jumps.work = 0;
    return work;
}

static bool follow_jump_tree(EngineRun *run)
{
    GoalTree *tree = &run->index->trees[run->query->locks];
    Tile goal = run->index->shared_goal;
    if (!tree->started && !jump_search_from_goal(&tree->jumps, run->jump_map, goal))
        return false;
    tree->started = true;
    run->searcher->jumps.work += tree->jumps.work;
    tree->jumps.work = 0;
    return jump_search_follow(&tree->jumps, run->jump_map, run->query->start, goal, &run->goal_set,
                              run->path);
}

static bool follow_tile_tree(EngineRun *run)
{
    GoalTree *tree = &run->index->trees[run->query->locks];
    Tile goal = run->index->shared_goal;
    if (!tree->started &&
        !tile_search_start(&tree->tiles, run->view->grid, FLOW_TO_SOURCES, &goal, 1))
        return false;
    tree->started = true;
    if (!tile_search_until(&tree->tiles, run->query->start))
        return false;
    run->searcher->tiles.work += tree->tiles.work;
    tree->tiles.work = 0;
    run->goal_set.goal = tile_search_is_settled(&tree->tiles, run->query->start) ? goal : 0;
    return !run->goal_set.goal || tile_search_trace(&tree->tiles, run->query->start, run->path);
}

static bool search_jumps(EngineRun *run)
{
    return jump_search_to_goals(&run->searcher->jumps, run->jump_map, run->query->start,
                                run->query->goals, &run->goal_set, run->path);
}

static bool search_tiles(EngineRun *run)
{
    TileSearch *tiles = &run->searcher->tiles;
    const PathQuery *query = run->query;
    if (!tile_search_to_goals(tiles, run->view->grid, &run->index->tile_landmarks, query->start,
                              query->goals, &run->goal_set))
        return false;
    for (Tile tile = 0; query->searched && tile < run->index->map->size; tile++)
        if (tile_search_has_seen(tiles, tile))
            bits_set(query->searched, tile);
    return !run->goal_set.goal || tile_search_trace(tiles, run->goal_set.goal, run->path);
}

typedef struct {
    bool (*run)(EngineRun *run);
    unsigned traits; // that the map must have
    size_t most_goals;
    bool needs_shared_goal;
} Engine;

// To add a search, give it a row: the first that suits a query is used, and the last suits all.
static const Engine ENGINES[] = {
    {follow_jump_tree, JUMP_TRAITS | TRAIT_REVERSIBLE, .most_goals = 1, .needs_shared_goal = true},
    {follow_tile_tree, .most_goals = 1, .needs_shared_goal = true},
    {search_jumps, JUMP_TRAITS, .most_goals = 256}, // it scans from every goal
    {search_tiles, .most_goals = SIZE_MAX},
};

bool searcher_find(Searcher *searcher, SearchIndex *index, const PathQuery *query, Path *path,
                   Tile *end)
{
    const LockView *view = search_index_view(index, query->locks);
    if (!view)
        return false;
    JumpMap jump_map = {&view->jump_grid, &view->graph, &view->corner_landmarks};
    EngineRun run = {searcher, index, view, jump_map, query, path};
    goal_set_init(&run.goal_set, index->map, index->rules, query->goals);
    // A tree of corners takes each step to be reversible, which one off a lock need not be.
    bool shared = query->goals->items[0] == index->shared_goal &&
                  is_plain(index->map, query->start) && is_plain(index->map, index->shared_goal);
    const Engine *engine = ENGINES;
    while (!traits_have(index->traits, engine->traits) ||
           query->goals->count > engine->most_goals || (engine->needs_shared_goal && !shared))
        engine++;
    bool ok = engine->run(&run);
    *end = run.goal_set.goal;
    return ok;
}
