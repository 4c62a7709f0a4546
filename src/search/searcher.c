#include "search/searcher.h"

#include "search/index.h"

struct Searcher {
    TileSearch tiles;
    JumpSearch jumps;
};

typedef struct {
    Searcher *searcher;
    SearchIndex *index;
    const LockView *view;
    const PathQuery *query;
    Path *path;
    Tile end;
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

static JumpMap jump_map(const LockView *view)
{
    return (JumpMap){&view->jump_grid, &view->graph, &view->corner_landmarks};
}

static bool follow_jump_tree(EngineRun *run)
{
    GoalTree *tree = &run->index->trees[run->query->locks];
    Tile goal = run->index->shared_goal;
    if (!tree->started && !jump_from_goal(&tree->jumps, jump_map(run->view), goal))
        return false;
    tree->started = true;
    run->searcher->jumps.work += tree->jumps.work;
    tree->jumps.work = 0;
    bool found = false;
    bool ok =
        jump_follow(&tree->jumps, jump_map(run->view), run->query->start, goal, run->path, &found);
    run->end = found ? goal : 0;
    return ok;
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
    run->end = tile_search_is_settled(&tree->tiles, run->query->start) ? goal : 0;
    return !run->end || tile_search_trace(&tree->tiles, run->query->start, run->path);
}

static bool search_jumps(EngineRun *run)
{
    GoalSet goal_set;
    goal_set_init(&goal_set, run->index->map, run->index->rules, run->query->goals);
    bool ok = jump_to_goals(&run->searcher->jumps, jump_map(run->view), run->query->start,
                            run->query->goals, &goal_set, run->path);
    run->end = goal_set.goal;
    return ok;
}

static bool search_tiles(EngineRun *run)
{
    TileSearch *tiles = &run->searcher->tiles;
    const PathQuery *query = run->query;
    GoalSet goal_set;
    goal_set_init(&goal_set, run->index->map, run->index->rules, query->goals);
    if (!tile_search_to_goals(tiles, run->view->grid, &run->index->tile_landmarks, query->start,
                              query->goals, &goal_set))
        return false;
    for (Tile tile = 0; query->searched && tile < run->index->map->size; tile++)
        if (tile_search_has_seen(tiles, tile))
            bits_set(query->searched, tile);
    run->end = goal_set.goal;
    return !run->end || tile_search_trace(tiles, run->end, run->path);
}

typedef struct {
    unsigned traits;
    size_t most_goals;
    bool needs_shared_goal;
    bool (*run)(EngineRun *run);
} Engine;

// The first that suits is used. A jump search scans from every goal, so where they are many a
// search over tiles meets one sooner.
static const Engine ENGINES[] = {
    {JUMP_TRAITS | TRAIT_REVERSIBLE, 1, true, follow_jump_tree},
    {0, 1, true, follow_tile_tree},
    {JUMP_TRAITS, 256, false, search_jumps},
    {0, SIZE_MAX, false, search_tiles},
};

bool searcher_find(Searcher *searcher, SearchIndex *index, const PathQuery *query, Path *path,
                   Tile *end)
{
    EngineRun run = {searcher, index, search_index_view(index, query->locks), query, path};
    if (!run.view)
        return false;
    // A tree of corners takes each step to be reversible, which one off a lock need not be.
    bool shared = query->goals->items[0] == index->shared_goal &&
                  is_plain(index->map, query->start) && is_plain(index->map, index->shared_goal);
    const Engine *engine = ENGINES;
    while (!traits_have(index->traits, engine->traits) ||
           query->goals->count > engine->most_goals || (engine->needs_shared_goal && !shared))
        engine++;
    bool ok = engine->run(&run);
    *end = run.end;
    return ok;
}
