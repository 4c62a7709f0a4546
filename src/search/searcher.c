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
    return jump_search_to_goals(&run->searcher->jumps, map, run->query.goals, &run->goal_set,
                                &trace);
}

static bool has_hierarchy(SearchIndex *index)
{
    return index->hierarchy.ranks != NULL;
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
    BlockQuery query = {&index->blocks, &index->block_landmarks, run->query.walker,
                        run->query.start, run->query.goals};
    BlockOutcome outcome =
        block_search_to_goals(&run->searcher->blocks, &query, run->path, &run->goal_set.goal);
    return outcome == BLOCKS_UNSUITED ? search_tiles(run) : outcome == BLOCKS_ANSWERED;
}

typedef struct {
    bool (*run)(EngineRun *run);
    bool (*suits)(SearchIndex *index); // NULL if the traits say all
    size_t most_goals;
    unsigned traits; // that the map must have
    bool needs_tree;
} Engine;

// To add a search, give it a row: the first that suits a query is used, and the last suits all.
static const Engine ENGINES[] = {
    {follow_tree, .most_goals = SIZE_MAX, .needs_tree = true},
    {search_hierarchy, .most_goals = 4, .suits = has_hierarchy}, // it searches for each goal
    {search_corridors, .most_goals = SIZE_MAX, .suits = search_index_suits_corridors},
    {search_jumps, .traits = JUMP_TRAITS, .most_goals = 256}, // it scans from every goal
    {search_blocks, .most_goals = SIZE_MAX, .suits = search_index_suits_blocks},
    {search_tiles, .most_goals = SIZE_MAX},
};

static bool run_engine(EngineRun *run)
{
    SearchIndex *index = run->index;
    if (!search_index_table(index))
        return false;
    const Engine *engine = ENGINES;
    while (!traits_have(index->traits, engine->traits) ||
           run->query.goals->count > engine->most_goals || (engine->needs_tree && !run->tree) ||
           (engine->suits && !engine->suits(index)))
        engine++;
    if (!engine->needs_tree) // which has no use for boxes round the goals
        goal_set_init(&run->goal_set, index->map, index->rules, run->query.goals);
    return engine->run(run);
}

bool searcher_find(Searcher *searcher, SearchIndex *index, const PathQuery *query, Path *path,
                   Tile *end)
{
    EngineRun run = {searcher, index, *query, path};
    if (!traits_have(index->traits, TRAIT_HAS_LOCKS))
        run.query.walker = NULL;
    run.tree = goal_trees_find(&index->trees, query->goals, run.query.walker);
    size_t first = path->count;
    if (!run_engine(&run))
        return false;
    // The tree may lead to one of its goals that this query does not have.
    if (run.tree && run.goal_set.goal && !tiles_contain(query->goals, run.goal_set.goal)) {
        run.tree = NULL;
        run.is_straight = false;
        path->count = first;
        if (!run_engine(&run))
            return false;
    }
    *end = run.goal_set.goal;
    if (query->few_turns && !run.is_straight)
        straighten_path(&index->table, query->start, path, first);
    return true;
}
