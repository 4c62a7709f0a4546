#include "search/index.h"

#include "search/sample.h"

static bool can_jump(const SearchIndex *index)
{
    return traits_have(index->traits, JUMP_TRAITS);
}

static void drop_blocks(SearchIndex *index)
{
    for (BlockUse use = 0; use < BLOCK_USES; use++)
        block_grid_free(&index->blocks[use]);
}

static void read_kinds(SearchIndex *index)
{
    index->traits = traits_of(index->map, index->rules);
    if (index->method != METHOD_AUTO)
        index->traits.flags &= ~(unsigned)TRAIT_ONE_COST;
    weights_init(&index->weights, index->map, index->rules);
    index->has_equal_steps = corridor_weights_suit(&index->weights);
    double dearest_step = 2 * index->weights.highest_ground;
    for (int number = FIRST_FREE_KIND; number < index->map->kind_count; number++)
        dearest_step = MAX(dearest_step, index->map->kinds[number].toll / index->weights.cheapest);
    index->steps_may_vanish = dearest_step * (double)index->map->size > 0x1p50;
    drop_blocks(index);
}

SearchIndex *search_index_make(const Map *map, Rules rules, Method method)
{
    SearchIndex *index = memory_zeroed(1, sizeof *index);
    if (!index)
        return NULL;
    index->map = map;
    index->rules = rules;
    index->method = method;
    read_kinds(index);
    return index;
}

static void drop_indexes(SearchIndex *index)
{
    landmarks_free(&index->tile_landmarks);
    landmarks_free(&index->block_landmarks);
    landmarks_free(&index->corner_landmarks);
    corner_graph_free(&index->graph);
    hierarchy_free(&index->hierarchy);
    index->failed_budget = 0;
    index->level = INDEX_NONE;
}

void search_index_free(SearchIndex *index)
{
    if (!index)
        return;
    drop_indexes(index);
    drop_blocks(index);
    landmarks_free(&index->locked_landmarks);
    walker_free(&index->usual_walker);
    move_table_free(&index->table);
    jump_grid_free(&index->jump_grid);
    free(index->even_ground);
    goal_trees_free(&index->trees);
    free(index);
}

static void judge_narrow(SearchIndex *index)
{
    enum { SAMPLE_SIZE = 512 };
    size_t size = index->map->size;
    int by_exits[5] = {0};
    for (uint32_t i = 1; i <= MIN(SAMPLE_SIZE, size); i++)
        by_exits[__builtin_popcount(index->table.moves[sample_evenly(i, size)] & STRAIGHT_MOVES)]++;
    index->is_narrow = policy_is_narrow(by_exits, !traits_have(index->traits, TRAIT_WHOLE_CORNERS));
    index->changed_tiles = 0;
}

static void judge_speckled(SearchIndex *index)
{
    const JumpGrid *grid = &index->jump_grid;
    index->is_speckled = policy_is_speckled(grid->corner_count, jump_grid_count_nooks(grid));
    index->judged_corners = grid->corner_count;
}

const MoveTable *search_index_table(SearchIndex *index)
{
    if (index->table.moves)
        return &index->table;
    if (!move_table_build(&index->table, index->map, index->rules)) {
        move_table_free(&index->table);
        return NULL;
    }
    judge_narrow(index);
    return &index->table;
}

const SearchGrid *search_index_grid(SearchIndex *index)
{
    if (index->grid.table)
        return &index->grid;
    if (!search_index_table(index))
        return NULL;
    if (index->method != METHOD_ASTAR) {
        index->even_ground = even_ground_find(&index->table);
        if (!index->even_ground)
            return NULL;
    }
    index->grid = (SearchGrid){&index->table, &index->weights, index->even_ground};
    return &index->grid;
}

const JumpGrid *search_index_jump_grid(SearchIndex *index)
{
    JumpGrid *grid = &index->jump_grid;
    if (grid->table)
        return grid;
    if (!search_index_table(index) || !jump_grid_init(grid, &index->table, &index->weights)) {
        jump_grid_free(grid);
        return NULL;
    }
    judge_speckled(index);
    return grid;
}

const BlockGrid *search_index_blocks(SearchIndex *index, BlockUse use)
{
    BlockGrid *grid = &index->blocks[use];
    if (grid->table)
        return grid;
    BlockMetric metric = {STRAIGHT, index->weights.diagonal, .takes_links = use == BLOCKS_BY_LINKS};
    if (use >= BLOCKS_OUTWARD)
        metric = (BlockMetric){1, rules_diagonal(index->rules), .is_backward = use == BLOCKS_INWARD,
                               .takes_links = true};
    if (search_index_table(index) && block_grid_init(grid, &index->table, metric))
        return grid;
    block_grid_free(grid);
    return NULL;
}

bool search_index_facts(SearchIndex *index, unsigned *facts)
{
    // A maze may never need its corners, and is not speckled.
    if (!search_index_table(index) ||
        (can_jump(index) && !index->is_narrow && !search_index_jump_grid(index)))
        return false;
    Rules rules = index->rules;
    *facts =
        (index->method == METHOD_AUTO ? FACT_ANY_ENGINE : 0) |
        (can_jump(index) ? FACT_CAN_JUMP : 0) | (index->has_equal_steps ? FACT_EQUAL_STEPS : 0) |
        (index->steps_may_vanish ? FACT_STEPS_MAY_VANISH : 0) |
        (!rules.four_moves && rules.corners == CUT_NEVER ? FACT_OCTILE : 0) |
        (index->is_narrow     ? FACT_NARROW
         : index->is_speckled ? FACT_SPECKLED
                              : 0) |
        (index->level >= (can_jump(index) ? INDEX_GRAPH : INDEX_LANDMARKS) ? FACT_INDEXED : 0) |
        (index->hierarchy.ranks ? FACT_HAS_HIERARCHY : 0);
    return true;
}

// The engine that an index would serve.
static bool find_indexed_engine(SearchIndex *index, Engine *engine)
{
    unsigned facts;
    if (!search_index_facts(index, &facts))
        return false;
    *engine = policy_engine((facts | FACT_INDEXED) & ~(unsigned)FACT_HAS_HIERARCHY, 1);
    return *engine != ENGINE_CORNERS || search_index_jump_grid(index);
}

JumpMap search_index_jump_map(SearchIndex *index, const Walker *walker, Tile start)
{
    // A walker can leave a locked door that it starts in, which those landmarks do not know.
    bool knows_locks = index->locked_landmarks.distances && walker && is_plain(index->map, start) &&
                       walker_same_inventory(walker, &index->usual_walker);
    return (JumpMap){search_index_jump_grid(index), &index->graph,
                     knows_locks ? &index->locked_landmarks : &index->corner_landmarks, walker};
}

bool search_index_trees_jump(const SearchIndex *index)
{
    return traits_have(index->traits, JUMP_TRAITS | TRAIT_REVERSIBLE) &&
           index->trees.goals.count == 1;
}

bool search_index_grow_tree(SearchIndex *index, GoalTree *tree, Tile start)
{
    if (tree->is_finished)
        return true;
    const Tiles *goals = &index->trees.goals;
    const Walker *walker = tree == &index->trees.closed ? &index->trees.walker : NULL;
    if (search_index_trees_jump(index)) {
        JumpMap map = search_index_jump_map(index, walker, goals->items[0]);
        tree->is_finished = map.grid && jump_search_from_goal(&tree->jumps, map, goals->items[0]);
        return tree->is_finished;
    }
    if (!tree->is_started && search_index_grid(index)) {
        SearchGrid grid = index->grid;
        grid.walker = walker;
        grid.first_source_wins = goals->count > 1;
        tree->is_started =
            tile_search_start(&tree->tiles, grid, FLOW_TO_SOURCES, goals->items, goals->count);
    }
    if (!tree->is_started || !tile_search_until(&tree->tiles, start))
        return false;
    tree->is_finished = start == 0;
    return true;
}

static bool index_corners(SearchIndex *index, IndexLevel level, double budget)
{
    JumpGrid *grid = &index->jump_grid;
    if (!search_index_jump_grid(index))
        return false;
    if (!index->graph.corners &&
        (!jump_grid_renumber(grid) || !corner_graph_init(&index->graph, grid)))
        return false;
    if (level == INDEX_HIERARCHY && !hierarchy_init(&index->hierarchy, &index->graph, grid, budget))
        return false;
    if (level < INDEX_LANDMARKS || index->hierarchy.ranks || index->corner_landmarks.distances)
        return true;
    return corner_graph_add_landmarks(&index->corner_landmarks, &index->graph, grid, NULL);
}

static bool index_tiles(SearchIndex *index, IndexLevel level)
{
    if (level < INDEX_LANDMARKS)
        return true;
    Engine engine;
    if (!find_indexed_engine(index, &engine))
        return false;
    if (engine == ENGINE_BLOCKS) {
        const BlockGrid *blocks = search_index_blocks(index, BLOCKS_FOR_ROUTES);
        return blocks && block_landmarks_init(&index->block_landmarks, blocks);
    }
    const SearchGrid *grid = search_index_grid(index);
    return grid && tile_landmarks_init(&index->tile_landmarks, *grid);
}

static bool build(SearchIndex *index, IndexLevel level, double budget)
{
    level = can_jump(index) ? level : MIN(level, INDEX_LANDMARKS);
    if (level <= index->level || index->method == METHOD_ASTAR)
        return true;
    if (!(can_jump(index) ? index_corners(index, level, budget) : index_tiles(index, level)))
        return false;
    index->level = index->hierarchy.ranks ? level : MIN(level, INDEX_LANDMARKS);
    if (index->level < level)
        index->failed_budget = budget;
    return true;
}

bool search_index_build(SearchIndex *index, IndexLevel level)
{
    return build(index, level, INFINITY);
}

bool search_index_learn_locks(SearchIndex *index, const Walker *walker)
{
    // Two doors that spend keys can bar a step one way only, and landmarks need it to be both.
    if (!index->corner_landmarks.distances || index->locked_landmarks.distances ||
        !traits_have(index->traits, TRAIT_HAS_LOCKS) ||
        traits_have(index->traits, TRAIT_SPENDS_KEYS))
        return true;
    return walker_copy(&index->usual_walker, walker) &&
           corner_graph_add_landmarks(&index->locked_landmarks, &index->graph, &index->jump_grid,
                                      walker);
}

static double work_since(WorkSince *since, uint64_t work_done)
{
    if (since->has_happened)
        *since = (WorkSince){.work_before = work_done};
    return (double)(work_done - MIN(since->work_before, work_done));
}

bool search_index_prepare(SearchIndex *index, Workload workload)
{
    double work = work_since(&index->ground_change, workload.work_done);
    double work_with_these_doors = work_since(&index->any_change, workload.work_done);
    const Map *map = index->map;
    const Tiles *goals = workload.goals;
    if (goals && index->method != METHOD_ASTAR &&
        policy_tree_pays(workload.goal_queries, goals->count, can_jump(index), map->size)) {
        const Walker *walker = traits_have(index->traits, TRAIT_HAS_LOCKS) ? workload.walker : NULL;
        return goal_trees_set(&index->trees, map, goals, walker) &&
               search_index_build(index, goals->count == 1 ? INDEX_GRAPH : INDEX_NONE);
    }
    index->trees.given = NULL;
    if (workload.goal_queries == 0)
        goal_trees_clear(&index->trees);
    Engine engine;
    if (!find_indexed_engine(index, &engine))
        return false;

    double tiles = (double)map->width * map->height;
    double nodes = engine == ENGINE_CORNERS ? (double)index->jump_grid.corner_count : tiles;
    IndexDemand demand = {engine,
                          tiles,
                          nodes,
                          index->is_speckled,
                          work,
                          work_with_these_doors,
                          workload.squared_spans,
                          index->failed_budget};
    IndexPlan plan = policy_index(demand);
    return build(index, plan.level, plan.budget) &&
           (!plan.learns_locks || !workload.walker ||
            search_index_learn_locks(index, workload.walker));
}

bool search_index_share(SearchIndex *index)
{
    if (!search_index_grid(index) || (can_jump(index) && !search_index_jump_grid(index)))
        return false;
    for (BlockUse use = 0; use <= BLOCKS_OUTWARD; use++)
        if (!search_index_blocks(index, use))
            return false;
    GoalTrees *trees = &index->trees;
    if (trees->goals.count > 0 && !search_index_grow_tree(index, &trees->open, 0))
        return false;
    return !trees->has_walker || trees->goals.count == 0 ||
           search_index_grow_tree(index, &trees->closed, 0);
}

void search_index_forget_walkers(SearchIndex *index)
{
    goal_trees_clear(&index->trees);
    landmarks_free(&index->locked_landmarks);
    index->any_change.has_happened = true;
}

bool search_index_update(SearchIndex *index, MapDelta delta)
{
    search_index_forget_walkers(index);
    read_kinds(index);
    if (delta.only_doors) {
        index->table.traits = traits_of(index->map, index->rules);
        return true;
    }
    drop_indexes(index);
    index->ground_change.has_happened = true;
    if (!can_jump(index))
        jump_grid_free(&index->jump_grid);
    if (!index->table.moves)
        return true;
    if (index->jump_grid.table)
        jump_grid_prefetch(&index->jump_grid, delta.box.low);
    if (!move_table_update(&index->table, delta.box))
        return false;
    index->changed_tiles += (size_t)(delta.box.high.x - delta.box.low.x + 1) *
                            (size_t)(delta.box.high.y - delta.box.low.y + 1);
    if (policy_rejudges_narrow(index->changed_tiles, index->map->size))
        judge_narrow(index);
    if (index->even_ground)
        even_ground_update(index->even_ground, &index->table, delta.box);
    if (!index->jump_grid.table)
        return true;
    if (!jump_grid_update(&index->jump_grid, delta.box))
        return false;
    if (policy_rejudges_speckled(index->judged_corners, index->jump_grid.corner_count))
        judge_speckled(index);
    return true;
}
