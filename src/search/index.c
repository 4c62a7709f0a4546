#include "search/index.h"

#include "search/tile/tile_landmarks.h"

// Beyond this, landmarks would take more than a gibibyte.
enum { MOST_LANDMARK_DISTANCES = 1 << 28 };

// Block search keeps a row of landmark distances only for the tiles on the edges of its blocks.
enum { TILES_TO_A_BLOCK_ROW = 7 };

// With this many queries to the same goals, one search back from those is cheaper than one for
// each. A scan from a goal takes about as long as a search takes over this many tiles.
enum { QUERIES_WORTH_A_TREE = 8, TILES_IN_A_SCAN = 64 };

// A hierarchy's work is counted in arcs. This limit also bounds its memory.
enum { MOST_HIERARCHY_WORK = 1 << 25, ARCS_IN_AN_EXPANSION = 60 };

static bool can_jump(const SearchIndex *index)
{
    return traits_have(index->traits, JUMP_TRAITS);
}

static void read_kinds(SearchIndex *index)
{
    index->traits = traits_of(index->map, index->rules);
    if (index->method != METHOD_AUTO)
        index->traits.flags &= ~(unsigned)TRAIT_ONE_COST;
    weights_init(&index->weights, index->map, index->rules);
    index->knows_shape = false;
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
    index->hierarchy_tried_with = 0;
    index->level = INDEX_NONE;
}

void search_index_free(SearchIndex *index)
{
    if (!index)
        return;
    drop_indexes(index);
    landmarks_free(&index->locked_landmarks);
    walker_free(&index->usual_walker);
    move_table_free(&index->table);
    jump_grid_free(&index->jump_grid);
    free(index->even_ground);
    goal_trees_free(&index->trees);
    free(index);
}

const MoveTable *search_index_table(SearchIndex *index)
{
    if (index->table.moves)
        return &index->table;
    if (!move_table_build(&index->table, index->map, index->rules)) {
        move_table_free(&index->table);
        return NULL;
    }
    index->is_narrow = corridor_map_is_narrow(&index->table);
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
    if (!search_index_table(index))
        return NULL;
    if (!grid->table && !jump_grid_init(grid, &index->table, &index->weights))
        jump_grid_free(grid);
    return grid->table ? grid : NULL;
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

static void find_shape(SearchIndex *index)
{
    if (index->knows_shape)
        return;
    index->knows_shape = true;
    bool is_free = index->method == METHOD_AUTO;
    index->is_maze = is_free && index->is_narrow && corridor_weights_suit(&index->weights);
    if (!is_free || index->is_narrow ||
        !block_grid_init(&index->blocks, &index->table, &index->weights))
        index->blocks.table = NULL;
}

bool search_index_suits_corridors(SearchIndex *index)
{
    find_shape(index);
    return index->is_maze && index->level < (can_jump(index) ? INDEX_GRAPH : INDEX_LANDMARKS);
}

bool search_index_suits_blocks(SearchIndex *index)
{
    find_shape(index);
    return index->blocks.table != NULL;
}

static bool index_corners(SearchIndex *index, IndexLevel level, HierarchyBudget budget)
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
    if (!search_index_table(index))
        return false;
    if (search_index_suits_blocks(index) &&
        !block_landmarks_init(&index->block_landmarks, &index->blocks))
        return false;
    if (index->block_landmarks.distances)
        return true;
    const SearchGrid *grid = search_index_grid(index);
    return grid && tile_landmarks_init(&index->tile_landmarks, *grid);
}

static bool build(SearchIndex *index, IndexLevel level, HierarchyBudget budget)
{
    level = can_jump(index) ? level : MIN(level, INDEX_LANDMARKS);
    if (level <= index->level || index->method == METHOD_ASTAR)
        return true;
    if (!(can_jump(index) ? index_corners(index, level, budget) : index_tiles(index, level)))
        return false;
    index->level = index->hierarchy.ranks ? level : MIN(level, INDEX_LANDMARKS);
    return true;
}

bool search_index_build(SearchIndex *index, IndexLevel level)
{
    return build(index, level, (HierarchyBudget){INFINITY, INFINITY});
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

// Whether a hierarchy suits a map shows only in building it. So a try may take about a sixth of the
// time of the landmarks and of the searches, past and forecast, that it would replace. A search
// with landmarks expands about the square root of the corners.
static bool try_hierarchy(SearchIndex *index, double corners, double work, double coming_sweeps)
{
    double expansions = work + 5 * coming_sweeps * sqrt(corners);
    double budget = MIN(MOST_LANDMARKS * corners + 1.5 * expansions, MOST_HIERARCHY_WORK);
    if (budget < 2 * index->hierarchy_tried_with)
        return true;
    index->hierarchy_tried_with = budget;
    return build(index, INDEX_HIERARCHY,
                 (HierarchyBudget){budget, ARCS_IN_AN_EXPANSION * sqrt(corners)});
}

static bool is_worth_a_tree(const SearchIndex *index, size_t queries, const Tiles *goals)
{
    if (!goals || queries < QUERIES_WORTH_A_TREE || index->method == METHOD_ASTAR)
        return false;
    // Several goals get a tree of tiles, which has to beat scanning from each goal for each query.
    return goals->count == 1 || !can_jump(index) ||
           (double)queries * (double)goals->count * TILES_IN_A_SCAN >= (double)index->map->size;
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
    if (is_worth_a_tree(index, workload.goal_queries, goals)) {
        const Walker *walker = traits_have(index->traits, TRAIT_HAS_LOCKS) ? workload.walker : NULL;
        return goal_trees_set(&index->trees, map, goals, walker) &&
               search_index_build(index, goals->count == 1 ? INDEX_GRAPH : INDEX_NONE);
    }
    index->trees.given = NULL;
    if (workload.goal_queries == 0)
        goal_trees_clear(&index->trees);
    if (!search_index_table(index) || (can_jump(index) && !search_index_jump_grid(index)))
        return false;

    // Work is measured in sweeps of the whole map. A search tends to cover half the square on its
    // span; a graph takes about one sweep to build, and a landmark somewhat less.
    double tiles = (double)map->width * map->height;
    double nodes = can_jump(index) ? (double)index->jump_grid.corner_count : tiles;
    double coming_sweeps = workload.squared_spans / 2 / tiles;
    double sweeps = work / (nodes + 1) + coming_sweeps;
    bool by_blocks = !can_jump(index) && search_index_suits_blocks(index);
    double landmarks = can_jump(index) || by_blocks ? MOST_LANDMARKS : LANDMARK_LANES;
    double rows = by_blocks ? tiles / TILES_TO_A_BLOCK_ROW : nodes;
    if (sweeps < landmarks || rows * landmarks > MOST_LANDMARK_DISTANCES)
        return search_index_build(index, sweeps >= 2 ? INDEX_GRAPH : INDEX_NONE);
    if (!try_hierarchy(index, nodes, work, coming_sweeps))
        return false;
    // A second set of landmarks only improves on the first, so it needs more work to pay for it.
    return !workload.walker ||
           work_with_these_doors / (nodes + 1) + coming_sweeps < 4 * landmarks ||
           search_index_learn_locks(index, workload.walker);
}

bool search_index_share(SearchIndex *index)
{
    if (!search_index_grid(index) || (can_jump(index) && !search_index_jump_grid(index)))
        return false;
    find_shape(index);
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
    if (index->changed_tiles > index->map->size / 16) {
        index->changed_tiles = 0;
        index->is_narrow = corridor_map_is_narrow(&index->table);
    }
    if (index->even_ground)
        even_ground_update(index->even_ground, &index->table, delta.box);
    return !index->jump_grid.table || jump_grid_update(&index->jump_grid, delta.box);
}
