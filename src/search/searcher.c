#include "search/searcher.h"

#include "search/index.h"
#include "search/jump/hierarchy_search.h"
#include "search/straighten.h"

struct Searcher {
    TileSearch tiles;
    JumpSearch jumps;
    HierarchySearch hierarchy;
    CorridorSearch corridors;
    BlockSearch blocks;
};

// One query. An engine appends the route to `path`, and leaves the goal reached in `goal_set`.
typedef struct {
    Searcher *searcher;
    SearchIndex *index;
    PathQuery query;
    Path *path;
    Engine engine;
    GoalTree *tree;
    GoalSet goal_set;
    bool is_straight; // set by an engine whose route needs no straightening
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
    hierarchy_search_free(&searcher->hierarchy);
    corridor_search_free(&searcher->corridors);
    block_search_free(&searcher->blocks);
    free(searcher);
}

uint64_t searcher_take_work(Searcher *searcher)
{
    uint64_t work = searcher->tiles.work + searcher->jumps.work + searcher->corridors.work +
                    searcher->blocks.work;
    searcher->tiles.work = searcher->jumps.work = searcher->corridors.work = searcher->blocks.work =
        0;
    return work;
}

static Trace begin_trace(EngineRun *run)
{
    run->is_straight = true;
    return trace_begin(&run->index->jump_grid, run->query.start, run->path, run->query.few_turns);
}

static bool follow_tree(EngineRun *run)
{
    SearchIndex *index = run->index;
    Tile at = run->query.start;
    if (!search_index_grow_tree(index, run->tree, at))
        return false;
    if (search_index_trees_jump(index)) {
        Trace trace = begin_trace(run);
        return jump_search_follow(&run->searcher->jumps, &run->tree->jumps,
                                  search_index_jump_map(index, run->query.walker, at),
                                  index->trees.goals.items[0], &run->goal_set, &trace);
    }
    if (!tile_search_is_settled(&run->tree->tiles, at))
        return true;
    size_t first = run->path->count;
    if (!tile_search_trace(&run->tree->tiles, at, run->path))
        return false;
    for (size_t i = first; i < run->path->count; i++)
        at = map_step(index->map, at, run->path->items[i]);
    run->goal_set.goal = at;
    return true;
}

static bool search_jumps(EngineRun *run)
{
    JumpMap map = search_index_jump_map(run->index, run->query.walker, run->query.start);
    if (!map.grid)
        return false;
    Trace trace = begin_trace(run);
    return jump_search_to_goals(&run->searcher->jumps, map, run->engine == ENGINE_JUMP_POINTS,
                                run->query.goals, &run->goal_set, &trace);
}

static bool search_hierarchy(EngineRun *run)
{
    Trace trace = begin_trace(run);
    return hierarchy_search_to_goals(&run->searcher->hierarchy, &run->index->hierarchy,
                                     run->query.goals, &run->goal_set, &trace);
}

static bool search_corridors(EngineRun *run)
{
    const PathQuery *query = &run->query;
    bool ok = corridor_search_to_goals(&run->searcher->corridors, &run->index->table, query->walker,
                                       query->start, query->goals, run->path, &run->goal_set.goal);
    run->is_straight = !run->searcher->corridors.met_a_loop;
    return ok;
}

static bool search_tiles(EngineRun *run)
{
    TileSearch *tiles = &run->searcher->tiles;
    const PathQuery *query = &run->query;
    if (!search_index_grid(run->index))
        return false;
    SearchGrid grid = run->index->grid;
    grid.walker = query->walker;
    if (!tile_search_to_goals(tiles, grid, &run->index->tile_landmarks, query->start, query->goals,
                              &run->goal_set))
        return false;
    for (Tile tile = 0; query->searched && tile < run->index->map->size; tile++)
        if (tile_search_has_seen(tiles, tile))
            bits_set(query->searched, tile);
    return !run->goal_set.goal || tile_search_trace(tiles, run->goal_set.goal, run->path);
}

static bool search_blocks(EngineRun *run)
{
    SearchIndex *index = run->index;
    BlockQuery query = {search_index_blocks(index, BLOCKS_FOR_ROUTES), &index->block_landmarks,
                        run->query.walker, run->query.start, run->query.goals};
    return query.grid &&
           block_search_to_goals(&run->searcher->blocks, &query, run->path, &run->goal_set.goal);
}

static bool (*const RUN_ENGINE[])(EngineRun *run) = {
    [ENGINE_GOAL_TREE] = follow_tree,      [ENGINE_HIERARCHY] = search_hierarchy,
    [ENGINE_CORRIDORS] = search_corridors, [ENGINE_JUMP_POINTS] = search_jumps,
    [ENGINE_CORNERS] = search_jumps,       [ENGINE_BLOCKS] = search_blocks,
    [ENGINE_TILES] = search_tiles,
};

bool searcher_find(Searcher *searcher, SearchIndex *index, const PathQuery *query, Path *path,
                   Tile *end)
{
    EngineRun run = {searcher, index, *query, path};
    if (!traits_have(index->traits, TRAIT_HAS_LOCKS))
        run.query.walker = NULL;
    run.tree = goal_trees_find(&index->trees, query->goals, run.query.walker);
    unsigned facts;
    if (!search_index_facts(index, &facts))
        return false;
    run.engine = policy_engine(facts | (run.tree ? FACT_GOALS_HAVE_TREE : 0), query->goals->count);
    if (!run.tree) // which has no use for boxes round the goals
        goal_set_init(&run.goal_set, index->map, index->rules, query->goals);
    size_t first = path->count;
    if (!RUN_ENGINE[run.engine](&run))
        return false;
    *end = run.goal_set.goal;
    if (query->few_turns && !run.is_straight)
        straighten_path(&index->table, query->start, path, first);
    return true;
}
