#include "search/tile/tile_search.h"

// A mark is the stamp, a flag, and the direction in which the flood arrived.
enum { MARK_DIRECTION = 7, MARK_SETTLED = 8, STAMP_STEP = 16 };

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

void tile_search_free(TileSearch *flood)
{
    free(flood->weights);
    free(flood->marks);
    flood->weights = NULL;
    flood->marks = NULL;
    flood->room = 0;
    queue_free(&flood->queue);
}

static bool begin(TileSearch *flood, SearchGrid grid, Flow flow)
{
    size_t size = grid.table->map->size;
    flood->grid = grid;
    flood->flow = flow;
    if (size > flood->room) {
        tile_search_free(flood);
        flood->weights = memory_alloc(size, sizeof *flood->weights);
        flood->marks = memory_zeroed(size, sizeof *flood->marks);
        if (!flood->weights || !flood->marks)
            return false;
        flood->room = size;
    }
    flood->stamp += STAMP_STEP;
    if (flood->stamp == 0) {
        memset(flood->marks, 0, flood->room * sizeof *flood->marks);
        flood->stamp = STAMP_STEP;
    }
    return true;
}

static void add_source(TileSearch *flood, Tile tile)
{
    flood->weights[tile] = 0;
    flood->marks[tile] = flood->stamp;
    queue_push(&flood->queue, 0, tile);
}

bool tile_search_has_seen(const TileSearch *flood, Tile tile)
{
    return flood->marks[tile] >= flood->stamp;
}

bool tile_search_is_settled(const TileSearch *flood, Tile tile)
{
    return flood->marks[tile] >= flood->stamp + MARK_SETTLED;
}

static ALWAYS_INLINE bool settle_next(TileSearch *flood, Tile *tile)
{
    do {
        if (!queue_pop(&flood->queue, tile))
            return false;
    } while (flood->marks[*tile] & MARK_SETTLED);
    flood->marks[*tile] |= MARK_SETTLED;
    flood->work++;
    return true;
}

// What steers A*. Without one, the search is Dijkstra's.
typedef struct {
    const GoalSet *goal_set;
    const LandmarkBounds *bounds;
    Tile first_goal;
    Tile last_goal;
} Guide;

static ALWAYS_INLINE double estimate(const TileSearch *flood, Guide guide, Tile tile)
{
    double least = goal_set_estimate(guide.goal_set, map_point(flood->grid.table->map, tile));
    if (!guide.bounds)
        return least;
    double bound = landmark_bounds_bound(guide.bounds, tile, LANDMARK_LANES) -
                   weights_potential(flood->grid.weights, tile);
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

static ALWAYS_INLINE bool improve(TileSearch *flood, Tile tile, double weight, Direction arrival)
{
    uint16_t mark = flood->marks[tile];
    if (mark >= flood->stamp && (weight >= flood->weights[tile] || mark & MARK_SETTLED))
        return false;
    flood->weights[tile] = weight;
    flood->marks[tile] = (uint16_t)(flood->stamp | arrival);
    return true;
}

// Moves `tile` on for as long as there is only one way to go. False if a better route is there.
static ALWAYS_INLINE bool run_on(TileSearch *flood, Guide guide, Tile *tile, Direction way,
                                 double step)
{
    const MoveTable *table = flood->grid.table;
    if (onward_moves(table->rules, way) != move_of(way))
        return true;
    double weight = flood->weights[*tile];
    for (int run = 1; run < LONGEST_RUN && flood->grid.even[*tile] &&
                      (*tile < guide.first_goal || *tile > guide.last_goal);
         run++) {
        *tile = map_step(table->map, *tile, way);
        weight += step;
        flood->work++;
        if (!improve(flood, *tile, weight, way))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void expand(TileSearch *flood, Tile tile, Moves allowed, Flow flow,
                                 Guide guide)
{
    const MoveTable *table = flood->grid.table;
    const Weights *weights = flood->grid.weights;
    double so_far = flood->weights[tile];
    bool even = flood->grid.even && flood->grid.even[tile] && so_far > 0;
    Moves moves = even ? onward_moves(table->rules, flood->marks[tile] & MARK_DIRECTION)
                  : flow == FLOW_FROM_SOURCES ? table->moves[tile]
                                              : moves_into(table, tile);
    double ground = weights->ground[table->map->tiles[tile]];

    for (moves &= allowed; moves;) {
        Direction direction = moves_take(&moves);
        Tile next = map_step(table->map, tile, direction);
        if (tile_search_is_settled(flood, next))
            continue;
        double weight = so_far;
        if (even)
            weight += step_length(direction) * ground;
        else if (flow == FLOW_FROM_SOURCES)
            weight += weights_step(weights, tile, direction);
        else
            weight += weights_step(weights, next, opposite(direction));
        if (!improve(flood, next, weight, direction))
            continue;
        if (!guide.goal_set)
            queue_push(&flood->queue, weight, next);
        else if (!even || run_on(flood, guide, &next, direction, STRAIGHT * ground))
            queue_push(&flood->queue, flood->weights[next] + estimate(flood, guide, next), next);
    }
}

static ALWAYS_INLINE void search(TileSearch *flood, const Tiles *goals, GoalSet *goal_set,
                                 const LandmarkBounds *bounds)
{
    Tile first_goal = goals->items[0];
    Tile last_goal = array_last(goals);
    for (Tile tile = 0; settle_next(flood, &tile) && flood->queue.least < goal_set->cutoff;) {
        if (tile >= first_goal && tile <= last_goal && tiles_contain(goals, tile))
            (void)goal_set_offer(goal_set, tile, flood->weights[tile]);
        else
            expand(flood, tile, ALL_MOVES, FLOW_FROM_SOURCES,
                   (Guide){goal_set, bounds, first_goal, last_goal});
    }
}

CPU_DISPATCHED static void search_with(TileSearch *flood, const Landmarks *landmarks,
                                       const Tiles *goals, GoalSet *goal_set)
{
    if (!landmarks->distances) {
        search(flood, goals, goal_set, NULL);
        return;
    }
    LandmarkBounds bounds;
    landmark_bounds_start(&bounds, landmarks);
    EACH(const Tile, goal, goals)
        landmark_bounds_add_exit(&bounds, *goal, weights_potential(flood->grid.weights, *goal));
    search(flood, goals, goal_set, &bounds);
}

bool tile_search_to_goals(TileSearch *flood, SearchGrid grid, const Landmarks *landmarks,
                          Tile start, const Tiles *goals, GoalSet *goal_set)
{
    if (!begin(flood, grid, FLOW_FROM_SOURCES))
        return false;
    // The ring should span the most that one step can add to an estimate, within reason.
    double span = 2 * DIAGONAL * MIN(grid.weights->dearest_ground, 32);
    queue_restart(&flood->queue, grid.even ? span / QUEUE_BUCKETS : 0);
    add_source(flood, start);
    search_with(flood, landmarks, goals, goal_set);
    return !flood->queue.failed;
}

bool tile_search_start(TileSearch *flood, SearchGrid grid, Flow flow, const Tile *sources,
                       size_t count)
{
    if (!begin(flood, grid, flow))
        return false;
    queue_restart_rough(&flood->queue, STRAIGHT - 1);
    for (size_t i = 0; i < count; i++)
        add_source(flood, sources[i]);
    return !flood->queue.failed;
}

bool tile_search_next(TileSearch *flood, Tile *tile)
{
    return settle_next(flood, tile);
}

void tile_search_expand(TileSearch *flood, Tile tile, Moves allowed)
{
    expand(flood, tile, allowed, flood->flow, (Guide){0});
}

bool tile_search_until(TileSearch *flood, Tile tile)
{
    for (Tile next = 0; !tile_search_is_settled(flood, tile) && settle_next(flood, &next);)
        expand(flood, next, ALL_MOVES, flood->flow, (Guide){0});
    return !flood->queue.failed;
}

Direction tile_search_way_back(const TileSearch *flood, Tile tile)
{
    return opposite(flood->marks[tile] & MARK_DIRECTION);
}

bool tile_search_trace(const TileSearch *flood, Tile tile, Path *path)
{
    size_t first = path->count;
    bool outward = flood->flow == FLOW_FROM_SOURCES;
    while (flood->weights[tile] > 0) {
        Direction back = tile_search_way_back(flood, tile);
        if (!array_push(path, (uint8_t)(outward ? opposite(back) : back)))
            return false;
        tile = map_step(flood->grid.table->map, tile, back);
    }
    if (outward)
        path_reverse_from(path, first);
    return true;
}
