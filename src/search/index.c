#include "search/index.h"

#include "search/tile/tile_landmarks.h"

// Beyond this, landmarks would take more than a gibibyte.
enum { MOST_LANDMARK_DISTANCES = 1 << 28 };

// With this many queries to the same goals, one search back from those is cheaper than one for
// each. A scan from a goal takes about as long as a search takes over this many tiles.
enum { QUERIES_WORTH_A_TREE = 8, TILES_IN_A_SCAN = 64 };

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
    SearchIndex *index = memory_copy(&(SearchIndex){map, rules, method}, 1, sizeof *index);
    if (index)
        read_kinds(index);
    return index;
}

static void drop_indexes(SearchIndex *index)
{
    landmarks_free(&index->tile_landmarks);
    landmarks_free(&index->block_landmarks);
    landmarks_free(&index->corner_landmarks);
    corner_graph_free(&index->graph);
    index->level = INDEX_NONE;
}

static void drop_grids(SearchIndex *index)
{
    move_table_free(&index->table);
    move_table_free(&index->views[LOCKS_HOLD].table);
    jump_grid_free(&index->jump_grid);
    free(index->even_ground);
    index->even_ground = NULL;
    index->grid = (SearchGrid){0};
    index->views[LOCKS_OPEN] = (LockView){0};
}

void search_index_free(SearchIndex *index)
{
    if (!index)
        return;
    drop_indexes(index);
    drop_grids(index);
    goal_trees_free(&index->trees);
    free(index);
}

const MoveTable *search_index_table(SearchIndex *index)
{
    if (!index->table.moves && !move_table_init(&index->table, index->map, index->rules, ALL_KEYS))
        move_table_free(&index->table);
    return index->table.moves ? &index->table : NULL;
}

const SearchGrid *search_index_grid(SearchIndex *index)
{
    if (index->grid.table)
        return &index->grid;
    if (!search_index_table(index))
        return NULL;
    if (index->method != METHOD_ASTAR) {
        index->even_ground = tile_search_find_even_ground(&index->table);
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

static void find_shape(SearchIndex *index)
{
    if (index->knows_shape)
        return;
    index->knows_shape = true;
    bool is_narrow = corridor_map_is_narrow(&index->table);
    bool is_free = index->method == METHOD_AUTO;
    index->is_maze = is_free && is_narrow && corridor_weights_suit(&index->weights);
    if (!is_free || is_narrow || !block_grid_init(&index->blocks, &index->table, &index->weights))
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

static bool index_corners(SearchIndex *index, IndexLevel level)
{
    const JumpGrid *grid = search_index_jump_grid(index);
    if (!grid || (!index->graph.corners && !corner_graph_init(&index->graph, grid)))
        return false;
    return level < INDEX_LANDMARKS ||
           corner_graph_add_landmarks(&index->corner_landmarks, &index->graph, grid);
}

static bool index_tiles(SearchIndex *index, IndexLevel level)
{
    if (level < INDEX_LANDMARKS)
        return true;
    if (search_index_table(index) && search_index_suits_blocks(index))
        return block_landmarks_init(&index->block_landmarks, &index->blocks);
    const SearchGrid *grid = search_index_grid(index);
    return grid && tile_landmarks_init(&index->tile_landmarks, *grid);
}

bool search_index_build(SearchIndex *index, IndexLevel level)
{
    if (level <= index->level || index->method == METHOD_ASTAR)
        return true;
    if (!(can_jump(index) ? index_corners(index, level) : index_tiles(index, level)))
        return false;
    index->level = level;
    return true;
}

static bool is_worth_a_tree(const SearchIndex *index, size_t queries, const Tiles *goals)
{
    if (queries < QUERIES_WORTH_A_TREE || index->method == METHOD_ASTAR)
        return false;
    // Several goals get a tree of tiles, which has to beat scanning from each goal for each query.
    return goals->count == 1 || !can_jump(index) ||
           (double)queries * (double)goals->count * TILES_IN_A_SCAN >= (double)index->map->size;
}

bool search_index_prepare(SearchIndex *index, Workload workload)
{
    if (index->has_changed)
        index->work_before = workload.work_done;
    index->has_changed = false;

    const Map *map = index->map;
    const Tiles *goals = workload.goals ? workload.goals : &(Tiles){&workload.goal, 1, 1};
    if (is_worth_a_tree(index, workload.goal_queries, goals)) {
        const Walker *walker = traits_have(index->traits, TRAIT_HAS_LOCKS) ? workload.walker : NULL;
        return goal_trees_set(&index->trees, map, goals, walker) &&
               search_index_build(index, goals->count == 1 ? INDEX_GRAPH : INDEX_NONE);
    }
    if (workload.goal_queries == 0)
        goal_trees_clear(&index->trees);
    if (can_jump(index) && !search_index_jump_grid(index))
        return false;

    // Work is measured in sweeps of the whole map. A search tends to cover half the square on its
    // span; a graph takes about one sweep to build, and a landmark somewhat less.
    double tiles = (double)map->width * map->height;
    double nodes = can_jump(index) ? index->jump_grid.corners.total : tiles;
    double work = (double)(workload.work_done - MIN(index->work_before, workload.work_done));
    double sweeps = work / (nodes + 1) + workload.squared_spans / 2 / tiles;
    double landmarks = can_jump(index) ? MOST_LANDMARKS : LANDMARK_LANES;
    if (sweeps >= landmarks && nodes * landmarks <= MOST_LANDMARK_DISTANCES)
        return search_index_build(index, INDEX_LANDMARKS);
    return search_index_build(index, sweeps >= 2 ? INDEX_GRAPH : INDEX_NONE);
}

bool search_index_share(SearchIndex *index)
{
    if (!search_index_grid(index) || (can_jump(index) && !search_index_jump_grid(index)))
        return false;
    find_shape(index);
    return searcher_finish_trees(index);
}

bool search_index_update(SearchIndex *index, MapDelta delta)
{
    goal_trees_clear(&index->trees);
    read_kinds(index);
    if (delta.only_doors)
        return true;
    drop_indexes(index);
    drop_grids(index);
    index->has_changed = true;
    return true;
}

SearchIndex *search_index_holding(const Map *map, Rules rules, KeySet held, Method method)
{
    SearchIndex *index = search_index_make(map, rules, method);
    if (index) {
        index->held = held;
        index->closed = map_keys_of(map, LOCK) & ~held;
        index->useful = map_keys_of(map, KEY) & index->closed;
    }
    return index;
}

LockView *search_index_view(SearchIndex *index, Locks locks)
{
    if (!search_index_grid(index))
        return NULL;
    LockView *view = &index->views[index->closed ? locks : LOCKS_OPEN];
    if (!index->views[LOCKS_OPEN].table.moves)
        index->views[LOCKS_OPEN] = (LockView){index->table, index->grid};
    if (!view->table.moves) {
        if (!move_table_init(&view->table, index->map, index->rules, index->held)) {
            move_table_free(&view->table);
            return NULL;
        }
        view->grid = (SearchGrid){&view->table, &index->weights, index->even_ground};
    }
    return view;
}
