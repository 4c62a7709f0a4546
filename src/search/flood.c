#include "search/flood.h"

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

uint8_t *flood_find_even_ground(const Board *board)
{
    uint8_t *even = memory_zeroed(board->map->size, 1);
    if (even && !board->map->east_edges) {
        mark_even_ground(board->map, even);
        EACH(const Tile, fixture, &board->fixtures)
            even[*fixture] = false;
    }
    return even;
}

void flood_free(Flood *flood)
{
    free(flood->weights);
    free(flood->marks);
    flood->weights = NULL;
    flood->marks = NULL;
    flood->room = 0;
    queue_free(&flood->queue);
}

static bool begin(Flood *flood, Terrain terrain, Flow flow)
{
    size_t size = terrain.board->map->size;
    flood->terrain = terrain;
    flood->flow = flow;
    if (size > flood->room) {
        flood_free(flood);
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

static void add_source(Flood *flood, Tile tile)
{
    flood->weights[tile] = 0;
    flood->marks[tile] = flood->stamp;
    queue_push(&flood->queue, 0, tile);
}

bool flood_has_seen(const Flood *flood, Tile tile)
{
    return flood->marks[tile] >= flood->stamp;
}

bool flood_is_settled(const Flood *flood, Tile tile)
{
    return flood->marks[tile] >= flood->stamp + MARK_SETTLED;
}

static ALWAYS_INLINE bool settle_next(Flood *flood, Tile *tile)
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
    const Aim *aim;
    const Bearings *bearings;
    Tile first_goal;
    Tile last_goal;
} Guide;

static ALWAYS_INLINE double estimate(const Flood *flood, Guide guide, Tile tile)
{
    double least = aim_estimate(guide.aim, map_point(flood->terrain.board->map, tile));
    if (!guide.bearings)
        return least;
    double bound = bearings_bound(guide.bearings, tile, LANDMARK_LANES) -
                   weights_potential(flood->terrain.weights, tile);
    return MAX(least, bound);
}

static ALWAYS_INLINE Moves moves_into(const Board *board, Tile tile)
{
    Moves moves = 0;
    for (Direction side = NORTH; side <= NORTHWEST; side++)
        if (board_allows(board, map_step(board->map, tile, side), opposite(side)))
            moves |= move_of(side);
    return moves;
}

static ALWAYS_INLINE bool improve(Flood *flood, Tile tile, double weight, Direction arrival)
{
    uint16_t mark = flood->marks[tile];
    if (mark >= flood->stamp && (weight >= flood->weights[tile] || mark & MARK_SETTLED))
        return false;
    flood->weights[tile] = weight;
    flood->marks[tile] = (uint16_t)(flood->stamp | arrival);
    return true;
}

// Moves `tile` on for as long as there is only one way to go. False if a better route is there.
static ALWAYS_INLINE bool run_on(Flood *flood, Guide guide, Tile *tile, Direction way, double step)
{
    const Board *board = flood->terrain.board;
    if (onward_moves(board->rules, way) != move_of(way))
        return true;
    double weight = flood->weights[*tile];
    for (int run = 1; run < LONGEST_RUN && flood->terrain.even[*tile] &&
                      (*tile < guide.first_goal || *tile > guide.last_goal);
         run++) {
        *tile = map_step(board->map, *tile, way);
        weight += step;
        flood->work++;
        if (!improve(flood, *tile, weight, way))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void expand(Flood *flood, Tile tile, Moves allowed, Flow flow, Guide guide)
{
    const Board *board = flood->terrain.board;
    const Weights *weights = flood->terrain.weights;
    double so_far = flood->weights[tile];
    bool even = flood->terrain.even && flood->terrain.even[tile] && so_far > 0;
    Moves moves = even ? onward_moves(board->rules, flood->marks[tile] & MARK_DIRECTION)
                  : flow == FLOW_FROM_SOURCES ? board->moves[tile]
                                              : moves_into(board, tile);
    double ground = weights->ground[board->map->tiles[tile]];

    for (moves &= allowed; moves;) {
        Direction direction = moves_take(&moves);
        Tile next = map_step(board->map, tile, direction);
        if (flood_is_settled(flood, next))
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
        if (!guide.aim)
            queue_push(&flood->queue, weight, next);
        else if (!even || run_on(flood, guide, &next, direction, STRAIGHT * ground))
            queue_push(&flood->queue, flood->weights[next] + estimate(flood, guide, next), next);
    }
}

static ALWAYS_INLINE void search(Flood *flood, const Tiles *goals, Aim *aim,
                                 const Bearings *bearings)
{
    Tile first_goal = goals->items[0];
    Tile last_goal = array_last(goals);
    for (Tile tile = 0; settle_next(flood, &tile) && flood->queue.least < aim->cutoff;) {
        if (tile >= first_goal && tile <= last_goal && tiles_contain(goals, tile))
            (void)aim_offer(aim, tile, flood->weights[tile]);
        else
            expand(flood, tile, ALL_MOVES, FLOW_FROM_SOURCES,
                   (Guide){aim, bearings, first_goal, last_goal});
    }
}

CPU_DISPATCHED static void search_with(Flood *flood, const Landmarks *landmarks, const Tiles *goals,
                                       Aim *aim)
{
    if (!landmarks->distances) {
        search(flood, goals, aim, NULL);
        return;
    }
    Bearings bearings;
    bearings_start(&bearings, landmarks);
    EACH(const Tile, goal, goals)
        bearings_add_exit(&bearings, *goal, weights_potential(flood->terrain.weights, *goal));
    search(flood, goals, aim, &bearings);
}

bool flood_to_goals(Flood *flood, Terrain terrain, const Landmarks *landmarks, Tile start,
                    const Tiles *goals, Aim *aim)
{
    if (!begin(flood, terrain, FLOW_FROM_SOURCES))
        return false;
    // The ring should span the most that one step can add to an estimate, within reason.
    double span = 2 * DIAGONAL * MIN(terrain.weights->dearest_ground, 32);
    queue_restart(&flood->queue, terrain.even ? span / QUEUE_BUCKETS : 0);
    add_source(flood, start);
    search_with(flood, landmarks, goals, aim);
    return !flood->queue.failed;
}

bool flood_start(Flood *flood, Terrain terrain, Flow flow, const Tile *sources, size_t count)
{
    if (!begin(flood, terrain, flow))
        return false;
    queue_restart_rough(&flood->queue, STRAIGHT - 1);
    for (size_t i = 0; i < count; i++)
        add_source(flood, sources[i]);
    return !flood->queue.failed;
}

bool flood_next(Flood *flood, Tile *tile)
{
    return settle_next(flood, tile);
}

void flood_expand(Flood *flood, Tile tile, Moves allowed)
{
    expand(flood, tile, allowed, flood->flow, (Guide){0});
}

bool flood_until(Flood *flood, Tile tile)
{
    for (Tile next = 0; !flood_is_settled(flood, tile) && settle_next(flood, &next);)
        expand(flood, next, ALL_MOVES, flood->flow, (Guide){0});
    return !flood->queue.failed;
}

Direction flood_way_back(const Flood *flood, Tile tile)
{
    return opposite(flood->marks[tile] & MARK_DIRECTION);
}

bool flood_trace(const Flood *flood, Tile tile, Path *path)
{
    size_t first = path->count;
    bool outward = flood->flow == FLOW_FROM_SOURCES;
    while (flood->weights[tile] > 0) {
        Direction back = flood_way_back(flood, tile);
        if (!array_push(path, (uint8_t)(outward ? opposite(back) : back)))
            return false;
        tile = map_step(flood->terrain.board->map, tile, back);
    }
    if (outward)
        path_reverse_from(path, first);
    return true;
}
