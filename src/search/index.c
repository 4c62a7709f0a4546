#include "search/index.h"

#include "search/tile/tile_landmarks.h"

// Beyond this, landmarks would take more than a gibibyte.
enum { MOST_LANDMARK_DISTANCES = 1 << 28 };

// With this many queries to one goal, one search back from it is cheaper than one for each.
enum { QUERIES_WORTH_A_TREE = 8 };

static bool can_jump(const SearchIndex *index)
{
    return traits_have(index->traits, JUMP_TRAITS);
}

SearchIndex *search_index_new(const Map *map, Rules rules, KeySet held, Method method)
{
    SearchIndex *index = memory_zeroed(1, sizeof *index);
    if (!index)
        return NULL;
    *index = (SearchIndex){map, rules, method, traits_of(map, rules), held};
    index->closed = map_keys_of(map, LOCK) & ~held;
    index->useful = map_keys_of(map, KEY) & index->closed;
    if (method != METHOD_AUTO)
        index->traits.flags &= ~(unsigned)TRAIT_ONE_COST;
    weights_init(&index->weights, map, rules);
    return index;
}

static void view_free(LockView *view)
{
    move_table_free(&view->table);
    jump_grid_free(&view->jump_grid);
    corner_graph_free(&view->graph);
    landmarks_free(&view->corner_landmarks);
    view->ready = false;
}

void search_index_free(SearchIndex *index)
{
    if (!index)
        return;
    for (Locks locks = LOCKS_HOLD; locks <= LOCKS_OPEN; locks++) {
        view_free(&index->views[locks]);
        tile_search_free(&index->trees[locks].tiles);
        jump_search_free(&index->trees[locks].jumps);
    }
    landmarks_free(&index->tile_landmarks);
    free(index->even_ground);
    free(index);
}

static bool view_init(LockView *view, SearchIndex *index, KeySet keys)
{
    if (!move_table_init(&view->table, index->map, index->rules, keys))
        return false;
    bool floods = index->method != METHOD_ASTAR && (!can_jump(index) || index->useful);
    if (floods && !index->even_ground)
        index->even_ground = tile_search_find_even_ground(&view->table);
    view->grid = (SearchGrid){&view->table, &index->weights, index->even_ground};
    return (!floods || index->even_ground) &&
           (!can_jump(index) || jump_grid_init(&view->jump_grid, &view->table, &index->weights));
}

LockView *search_index_view(SearchIndex *index, Locks locks)
{
    LockView *view = &index->views[index->closed ? locks : LOCKS_HOLD];
    if (view->ready)
        return view;
    view->ready = view_init(view, index, locks == LOCKS_OPEN ? ALL_KEYS : index->held);
    if (!view->ready)
        view_free(view);
    return view->ready ? view : NULL;
}

static bool index_corners(SearchIndex *index, Locks locks, IndexLevel level)
{
    LockView *view = search_index_view(index, locks);
    if (!view || (!view->graph.corners && !corner_graph_init(&view->graph, &view->jump_grid)))
        return false;
    return level < INDEX_LANDMARKS || view->corner_landmarks.distances ||
           corner_graph_add_landmarks(&view->corner_landmarks, &view->graph, &view->jump_grid);
}

bool search_index_build(SearchIndex *index, IndexLevel level)
{
    if (level <= index->level || index->method == METHOD_ASTAR)
        return true;
    if (can_jump(index)) {
        // While there are keys to fetch, routes are looked for only with the locks open.
        if (!index_corners(index, LOCKS_OPEN, level) ||
            (!index->useful && !index_corners(index, LOCKS_HOLD, level)))
            return false;
    } else if (level == INDEX_LANDMARKS) {
        const LockView *view = search_index_view(index, LOCKS_OPEN);
        if (!view || !tile_landmarks_init(&index->tile_landmarks, view->grid))
            return false;
    }
    index->level = level;
    return true;
}

bool search_index_prepare(SearchIndex *index, Workload workload)
{
    bool shares = workload.goal_queries >= QUERIES_WORTH_A_TREE && index->method != METHOD_ASTAR;
    index->shared_goal = shares ? workload.goal : 0;
    index->trees[LOCKS_HOLD].started = index->trees[LOCKS_OPEN].started = false;
    if (shares)
        return search_index_build(index, INDEX_GRAPH);
    const LockView *view = search_index_view(index, LOCKS_HOLD);
    if (!view)
        return false;
    // Work is measured in sweeps of the whole map. A search tends to cover half the square on its
    // span; a graph takes about one sweep to build, and a landmark somewhat less.
    const Map *map = index->map;
    double tiles = (double)map->width * map->height;
    double nodes = can_jump(index) ? view->jump_grid.corners.total : tiles;
    double sweeps = (double)workload.work_done / (nodes + 1) + workload.squared_spans / 2 / tiles;
    double landmarks = can_jump(index) ? MOST_LANDMARKS : LANDMARK_LANES;
    if (sweeps >= landmarks && nodes * landmarks <= MOST_LANDMARK_DISTANCES)
        return search_index_build(index, INDEX_LANDMARKS);
    return search_index_build(index, sweeps >= 2 ? INDEX_GRAPH : INDEX_NONE);
}
