#include "search/tile/tile_search.h"

// A search runs up to this many tiles straight across even ground before it queues one again.
enum { LONGEST_RUN = 8 };

// The directions worth passing on from a tile of even ground.
static Moves onward_moves(Rules rules, Direction arrival)
{
    if (rules.four_moves && (arrival == EAST || arrival == WEST))
        return move_of(arrival) | move_of(NORTH) | move_of(SOUTH);
    if (is_diagonal(arrival))
        return move_of(arrival) | move_of(turned(arrival, -1)) | move_of(turned(arrival, 1));
    return move_of(arrival);
}

CPU_DISPATCHED static void mark_even_ground(const Map *map, uint8_t *restrict even)
{
    const uint8_t *restrict tiles = map->tiles;
    size_t row = map->stride;
    size_t end = map->size - row - 1;
    for (size_t i = row + 1; i < end; i++) {
        uint8_t kind = tiles[i];
        uint8_t differ = (tiles[i - row - 1] ^ kind) | (tiles[i - row] ^ kind) |
                         (tiles[i - row + 1] ^ kind) | (tiles[i - 1] ^ kind) |
                         (tiles[i + 1] ^ kind) | (tiles[i + row - 1] ^ kind) |
                         (tiles[i + row] ^ kind) | (tiles[i + row + 1] ^ kind);
        even[i] = (differ == 0) & (kind >= FIRST_FREE_KIND);
    }
}

uint8_t *tile_search_find_even_ground(const MoveTable *table)
{
    uint8_t *even = memory_zeroed(table->map->size, 1);
    if (even && !table->map->east_edges) {
        mark_even_ground(table->map, even);
        EACH(const Tile, fixture, &table->fixtures)
            even[*fixture] = false;
    }
    return even;
}

void tile_search_free(TileSearch *search)
{
    free(search->weights);
    free(search->marks);
    search->weights = NULL;
    search->marks = NULL;
    search->room = 0;
    queue_free(&search->queue);
}

static bool begin(TileSearch *search, SearchGrid grid, Flow flow)
{
    size_t size = grid.table->map->size;
    search->grid = grid;
    search->flow = flow;
    if (size > search->room) {
        tile_search_free(search);
        search->weights = memory_alloc(size, sizeof *search->weights);
        search->marks = memory_zeroed(size, sizeof *search->marks);
        if (!search->weights || !search->marks)
            return false;
        search->room = size;
    }
    search->stamp += STAMP_STEP;
    if (search->stamp == 0) {
        memset(search->marks, 0, search->room * sizeof *search->marks);
        search->stamp = STAMP_STEP;
    }
    return true;
}

static void add_source(TileSearch *search, Tile tile)
{
    search->weights[tile] = 0;
    search->marks[tile] = search->stamp;
    queue_push(&search->queue, 0, tile);
}

static ALWAYS_INLINE bool settle_next(TileSearch *search, Tile *tile)
{
    do {
        if (!queue_pop(&search->queue, tile))
            return false;
    } while (search->marks[*tile] & MARK_SETTLED);
    search->marks[*tile] |= MARK_SETTLED;
    search->work++;
    return true;
}

// The estimate of A*. Without one, the search is Dijkstra's.
typedef struct {
    const GoalSet *goal_set;
    const LandmarkBounds *bounds;
    Tile first_goal;
    Tile last_goal;
} Heuristic;

static ALWAYS_INLINE double estimate(const TileSearch *search, Heuristic heuristic, Tile tile)
{
    if (!heuristic.goal_set)
        return 0;
    double least = goal_set_estimate(heuristic.goal_set, map_point(search->grid.table->map, tile));
    if (!heuristic.bounds)
        return least;
    double bound = landmark_bounds_bound(heuristic.bounds, tile, LANDMARK_LANES) -
                   weights_potential(search->grid.weights, tile);
    return MAX(least, bound);
}

static ALWAYS_INLINE Moves moves_into(const MoveTable *table, Tile tile)
{
    Moves moves = 0;
    for (Direction side = NORTH; side <= NORTHWEST; side++)
        if (move_table_allows(table, map_step(table->map, tile, side), opposite(side)))
            moves |= move_of(side);
    return moves;
}

static ALWAYS_INLINE bool improve(TileSearch *search, Tile tile, double weight, Direction arrival)
{
    uint16_t mark = search->marks[tile];
    if (mark >= search->stamp && (weight >= search->weights[tile] || mark & MARK_SETTLED))
        return false;
    search->weights[tile] = weight;
    search->marks[tile] = (uint16_t)(search->stamp | arrival);
    return true;
}

// Moves `tile` on for as long as there is only one way to go. False if a better route is there.
static ALWAYS_INLINE bool run_on(TileSearch *search, Heuristic heuristic, Tile *tile, Direction way,
                                 double step)
{
    const MoveTable *table = search->grid.table;
    if (onward_moves(table->rules, way) != move_of(way))
        return true;
    double weight = search->weights[*tile];
    for (int run = 1; run < LONGEST_RUN && search->grid.even[*tile] &&
                      (*tile < heuristic.first_goal || *tile > heuristic.last_goal);
         run++) {
        *tile = map_step(table->map, *tile, way);
        weight += step;
        search->work++;
        if (!improve(search, *tile, weight, way))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void expand(TileSearch *search, Tile tile, Moves allowed, Flow flow,
                                 Heuristic heuristic)
{
    const MoveTable *table = search->grid.table;
    const Weights *weights = search->grid.weights;
    double so_far = search->weights[tile];
    bool even = search->grid.even && search->grid.even[tile] && so_far > 0;
    Moves moves = even ? onward_moves(table->rules, search->marks[tile] & MARK_DIRECTION)
                  : flow == FLOW_TO_SOURCES ? moves_into(table, tile)
                                            : table->moves[tile];
    double ground = even ? weights_ground(weights, tile) : 0;

    for (moves &= allowed; moves;) {
        Direction direction = moves_take(&moves);
        Tile next = map_step(table->map, tile, direction);
        if (tile_search_is_settled(search, next))
            continue;
        double step = even                        ? weights_length(direction) * ground
                      : flow == FLOW_FROM_SOURCES ? weights_step(weights, tile, direction)
                      : flow == FLOW_TO_SOURCES   ? weights_step(weights, next, opposite(direction))
                                                  : weights_symmetric(weights, tile, direction);
        if (flow == FLOW_SYMMETRIC)
            step = (double)(int64_t)step;
        if (!improve(search, next, so_far + step, direction))
            continue;
        bool runs = even && (heuristic.goal_set || flow == FLOW_SYMMETRIC);
        if (!runs || run_on(search, heuristic, &next, direction, step))
            queue_push(&search->queue, search->weights[next] + estimate(search, heuristic, next),
                       next);
    }
}

static ALWAYS_INLINE void run_astar(TileSearch *search, const Tiles *goals, GoalSet *goal_set,
                                    const LandmarkBounds *bounds)
{
    Tile first_goal = goals->items[0];
    Tile last_goal = array_last(goals);
    for (Tile tile = 0; settle_next(search, &tile) && search->queue.least < goal_set->cutoff;) {
        if (tile >= first_goal && tile <= last_goal && tiles_contain(goals, tile))
            (void)goal_set_offer(goal_set, tile, search->weights[tile]);
        else
            expand(search, tile, ALL_MOVES, FLOW_FROM_SOURCES,
                   (Heuristic){goal_set, bounds, first_goal, last_goal});
    }
}

CPU_DISPATCHED static void run_astar_with(TileSearch *search, const Landmarks *landmarks,
                                          const Tiles *goals, GoalSet *goal_set)
{
    if (!landmarks->distances) {
        run_astar(search, goals, goal_set, NULL);
        return;
    }
    LandmarkBounds bounds;
    landmark_bounds_start(&bounds, landmarks);
    EACH(const Tile, goal, goals)
        landmark_bounds_add_exit(&bounds, *goal, weights_potential(search->grid.weights, *goal));
    run_astar(search, goals, goal_set, &bounds);
}

bool tile_search_to_goals(TileSearch *search, SearchGrid grid, const Landmarks *landmarks,
                          Tile start, const Tiles *goals, GoalSet *goal_set)
{
    if (!begin(search, grid, FLOW_FROM_SOURCES))
        return false;
    // The ring should span the most that one step can add to an estimate, within reason.
    double span = 2 * DIAGONAL * MIN(grid.weights->highest_ground, 32);
    queue_restart(&search->queue, grid.even ? span / QUEUE_BUCKETS : 0);
    add_source(search, start);
    run_astar_with(search, landmarks, goals, goal_set);
    return !search->queue.failed;
}

bool tile_search_start(TileSearch *search, SearchGrid grid, Flow flow, const Tile *sources,
                       size_t count)
{
    if (!begin(search, grid, flow))
        return false;
    queue_restart_rough(&search->queue, STRAIGHT - (flow == FLOW_SYMMETRIC ? 2 : 1));
    for (size_t i = 0; i < count; i++)
        add_source(search, sources[i]);
    return !search->queue.failed;
}

bool tile_search_next(TileSearch *search, Tile *tile)
{
    return settle_next(search, tile);
}

void tile_search_expand(TileSearch *search, Tile tile, Moves allowed)
{
    expand(search, tile, allowed, search->flow, (Heuristic){0});
}

CPU_DISPATCHED static void run_dijkstra(TileSearch *search, Tile last)
{
    for (Tile tile = 0; !tile_search_is_settled(search, last) && settle_next(search, &tile);) {
        if (search->flow == FLOW_SYMMETRIC) // a constant flow compiles to a tighter loop
            expand(search, tile, ALL_MOVES, FLOW_SYMMETRIC, (Heuristic){0});
        else
            tile_search_expand(search, tile, ALL_MOVES);
    }
}

bool tile_search_until(TileSearch *search, Tile tile)
{
    run_dijkstra(search, tile);
    return !search->queue.failed;
}

bool tile_search_trace(const TileSearch *search, Tile tile, Path *path)
{
    size_t first = path->count;
    bool outward = search->flow == FLOW_FROM_SOURCES;
    while (search->weights[tile] > 0) {
        Direction back = tile_search_way_back(search, tile);
        if (!array_push(path, (uint8_t)(outward ? opposite(back) : back)))
            return false;
        tile = map_step(search->grid.table->map, tile, back);
    }
    if (outward)
        path_reverse_from(path, first);
    return true;
}
