#include "search/terrain/block_search.h"

// With more goals than this, working out their distances from the landmarks does not pay.
enum { MOST_BOUNDED_GOALS = 4 };

typedef struct {
    BlockSearch *search;
    BlockQuery query;
    Point start;
    GoalSet *goal_set; // NULL to reach everything
    LandmarkBounds *bounds;
    uint32_t farthest;
    bool unsuited;
    Block *block; // the one last solved
} BlockRun;

void block_search_free(BlockSearch *search)
{
    borders_free(&search->borders);
    queue_free(&search->queue);
}

static bool begin(const BlockRun *run)
{
    // The ring of buckets spans what crossing a block or two can add to an estimate.
    queue_restart(&run->search->queue,
                  4.0 * BLOCK_SIDE * run->query.grid->step_limit / QUEUE_BUCKETS);
    return borders_restart(&run->search->borders, run->query.grid);
}

static ALWAYS_INLINE void enqueue(const BlockRun *run, uint32_t number, uint32_t key)
{
    Border *border = borders_get(&run->search->borders, number);
    if (key < border->key) {
        border->key = key;
        queue_push(&run->search->queue, key, number);
    }
}

// Solves the loaded block from the distances around it, which lie `spacing` apart.
static ALWAYS_INLINE void relax_from(const BlockRun *run, const uint32_t *ring, size_t spacing,
                                     Point start)
{
    const Borders *borders = &run->search->borders;
    Block *block = run->block;
    for (size_t i = 0; i < BLOCK_TILES; i++)
        block->distances.at[i] = UNREACHED;
#pragma GCC unroll 15
    for (size_t i = 0; i < RING_NODES; i++)
        block->distances.at[borders->ring_cells[i]] = ring[borders->ring_nodes[i] * spacing];
    if (block_contains(block, start))
        *block_distance(block, start) = 0;
    run->query.grid->kernel->relax(&block->distances, &block->steps);
}

static ALWAYS_INLINE bool solve_block(BlockRun *run, uint32_t number)
{
    const BlockGrid *grid = run->query.grid;
    const uint32_t *ring = borders_ring(&run->search->borders, number);
    run->unsuited = !block_load(run->block, grid, run->query.walker, borders_origin(grid, number));
    if (run->unsuited)
        return false;
    relax_from(run, ring, 1, run->start);
    run->search->work += BLOCK_TILES / 2;
    return true;
}

// goal_set_estimate() for the whole ring, in a form that vectorises.
static ALWAYS_INLINE void estimate_ring(const BlockRun *run, uint32_t *restrict estimates)
{
    const Borders *borders = &run->search->borders;
    const GoalSet *goals = run->goal_set;
    Point origin = run->block->origin;
    uint32_t straight = STRAIGHT * run->query.grid->scale;
    uint32_t saving =
        (goals->rules.four_moves ? 0 : 2 * STRAIGHT - DIAGONAL) * run->query.grid->scale;
    int farthest = (int)(UNREACHED / 2 / straight);
    for (const Box *box = goals->boxes; box < goals->boxes + goals->box_count; box++) {
        for (size_t i = 0; i < RING_SLOTS; i++) {
            int x = origin.x + borders->ring_x[i];
            int y = origin.y + borders->ring_y[i];
            uint32_t dx = (uint32_t)CLAMP(MAX(box->low.x - x, x - box->high.x), 0, farthest);
            uint32_t dy = (uint32_t)CLAMP(MAX(box->low.y - y, y - box->high.y), 0, farthest);
            uint32_t estimate = (dx + dy) * straight - MIN(dx, dy) * saving;
            estimates[i] = box == goals->boxes ? estimate : MIN(estimates[i], estimate);
        }
    }
}

// Stores the solved block's ring. The nodes that fell get their keys, and the others NOT_QUEUED.
static ALWAYS_INLINE void store_ring(BlockRun *run, uint32_t number, uint32_t *restrict keys)
{
    const Borders *borders = &run->search->borders;
    uint32_t *ring = borders_ring(borders, number);
    const uint32_t *distances = run->block->distances.at;
    uint32_t estimates[RING_SLOTS] = {0};
    if (run->goal_set)
        estimate_ring(run, estimates);
    Word fell = 0;
#pragma GCC unroll 15
    for (size_t i = 0; i < RING_NODES; i++)
        fell |= (Word)(distances[borders->ring_cells[i]] < ring[borders->ring_nodes[i]]) << i;

    memset(keys, 0xff, RING_SLOTS * sizeof *keys);
    uint32_t farthest = run->farthest;
    while (fell) {
        unsigned i = word_take_lowest(&fell);
        uint32_t distance = ring[borders->ring_nodes[i]] = distances[borders->ring_cells[i]];
        uint32_t node = number * NODE_SLOTS + borders->ring_nodes[i];
        uint32_t bound =
            run->bounds ? (uint32_t)landmark_bounds_bound(run->bounds, node, MOST_LANDMARKS) : 0;
        keys[i] = distance + MAX(estimates[i], bound);
        farthest = MAX(farthest, distance);
    }
    keys[RING_NODES] = keys[0];
    run->farthest = farthest;
}

// Queues the blocks that share a node that fell.
static ALWAYS_INLINE void queue_neighbours(const BlockRun *run, const uint32_t *keys)
{
    const BlockGrid *grid = run->query.grid;
    Point place = {run->block->origin.x / BLOCK_PITCH, run->block->origin.y / BLOCK_PITCH};
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        const uint32_t *side = keys + (size_t)way / 2 * BLOCK_PITCH;
        uint32_t key = side[BLOCK_PITCH];
        if (!is_diagonal(way)) {
#pragma GCC unroll 1
            for (size_t i = 0; i < BLOCK_SIDE; i++)
                key = MIN(key, side[i]);
        }
        Point next = point_step(place, way);
        if (key != NOT_QUEUED && (unsigned)next.x < (unsigned)grid->columns &&
            (unsigned)next.y < (unsigned)grid->rows)
            enqueue(run, (uint32_t)next.y * borders_stride(grid) + (uint32_t)next.x, key);
    }
}

static void offer_goals(const BlockRun *run)
{
    const Map *map = run->query.grid->table->map;
    const Tiles *goals = run->query.goals;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        Tile first = map_tile(map, (Point){run->block->origin.x, run->block->origin.y + y});
        if (first + BLOCK_SIDE <= goals->items[0] || first > array_last(goals))
            continue;
        const uint32_t *distances = run->block->distances.at + (ptrdiff_t)y * BLOCK_SIDE;
        for (Tile x = 0; x < BLOCK_SIDE; x++)
            if (distances[x] < UNREACHED && tiles_contain(goals, first + x))
                (void)goal_set_offer(run->goal_set, first + x, distances[x]);
    }
}

CPU_DISPATCHED static void visit_blocks(BlockRun *run)
{
    Queue *queue = &run->search->queue;
    for (uint32_t number = 0; !run->unsuited && queue_pop(queue, &number);) {
        Border *border = &run->search->borders.items[number];
        if (run->goal_set && queue->least >= run->goal_set->cutoff)
            return;
        if (border->key > queue->least || !solve_block(run, number))
            continue;
        border->key = NOT_QUEUED;
        uint32_t keys[RING_SLOTS];
        store_ring(run, number, keys);
        queue_neighbours(run, keys);
        if (run->goal_set && border->has_goal)
            offer_goals(run);
    }
}

// Finds a step that arrives at `at` in the solved block, keeping `way` if that is one.
static bool find_arrival(Block *block, Point at, Direction *way)
{
    for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
        if (block_arrives_by(block, at, turned(*way, turn))) {
            *way = turned(*way, turn);
            return true;
        }
    }
    return false;
}

// With `corner` from 0 to 3, each of the blocks that have this tile, some more than once.
static uint32_t block_around(const BlockGrid *grid, Point at, int corner)
{
    return borders_block_at(grid, (Point){at.x - corner % 2, at.y - corner / 2});
}

// A tile on a border got its distance in one of the blocks that have it, so those are solved again
// in turn. The one that the route was heading into comes first.
CPU_DISPATCHED static bool trace(BlockRun *run, Point at, Path *path)
{
    const BlockGrid *grid = run->query.grid;
    size_t first = path->count;
    uint32_t solved = borders_block_at(grid, at);
    (void)solve_block(run, solved);
    Direction way = NORTH;
    for (int tries = 0; !point_equals(at, run->start);) {
        if (find_arrival(run->block, at, &way)) {
            if (!array_push(path, (uint8_t)way))
                return false;
            at = point_step(at, opposite(way));
            tries = 0;
            continue;
        }
        Point delta = direction_delta(way);
        uint32_t number = block_around(grid, at, tries++ ^ ((delta.x > 0) + 2 * (delta.y > 0)));
        // A block that the search never came to may not load, but is not on the route either.
        if (number != solved && solve_block(run, number))
            solved = number;
    }
    path_reverse_from(path, first);
    return true;
}

// A goal's distance from a landmark comes from solving its block with the landmark's distances.
static void bound_goal(BlockRun *run, Point goal)
{
    const BlockGrid *grid = run->query.grid;
    uint32_t number = borders_block_at(grid, goal);
    run->unsuited |= !block_load(run->block, grid, NULL, borders_origin(grid, number));
    const int32_t *rows =
        run->query.landmarks->distances + (size_t)number * NODE_SLOTS * MOST_LANDMARKS;
    for (size_t i = 0; !run->unsuited && i < MOST_LANDMARKS; i++) {
        relax_from(run, (const uint32_t *)rows + i, MOST_LANDMARKS, (Point){-1, -1});
        int32_t *nearest = &run->bounds->nearest[i];
        *nearest = (int32_t)MIN((uint32_t)*nearest, *block_distance(run->block, goal));
    }
}

// Whether some distance may have been too long for 31 bits, and so look like no route.
static bool is_near_limit(const BlockRun *run)
{
    return run->farthest + (uint64_t)BLOCK_TILES * run->query.grid->step_limit >= UNREACHED;
}

// Landmarks save more than they cost only on a route that crosses a few blocks.
static bool landmarks_help(const BlockRun *run)
{
    return run->query.landmarks->distances && run->query.goals->count <= MOST_BOUNDED_GOALS &&
           goal_set_estimate(run->goal_set, run->start) > 2 * BLOCK_SIDE * STRAIGHT;
}

BlockOutcome block_search_to_goals(BlockSearch *search, const BlockQuery *query, Path *path,
                                   Tile *end)
{
    const BlockGrid *grid = query->grid;
    const Map *map = grid->table->map;
    GoalSet goal_set;
    goal_set_init(&goal_set, map, grid->table->rules, query->goals);
    Block block;
    BlockRun run = {search, *query, map_point(map, query->start), &goal_set, .block = &block};
    if (!begin(&run))
        return BLOCKS_NO_MEMORY;
    LandmarkBounds bounds;
    landmark_bounds_start(&bounds, query->landmarks);
    run.bounds = landmarks_help(&run) ? &bounds : NULL;
    EACH(const Tile, goal, query->goals) {
        borders_get(&search->borders, borders_block_at(grid, map_point(map, *goal)))->has_goal =
            true;
        if (run.bounds)
            bound_goal(&run, map_point(map, *goal));
    }
    enqueue(&run, borders_block_at(grid, run.start), 0);
    visit_blocks(&run);
    if (search->queue.failed)
        return BLOCKS_NO_MEMORY;

    if (run.unsuited || (!goal_set.goal && is_near_limit(&run)))
        return BLOCKS_UNSUITED;
    *end = goal_set.goal;
    return !*end || trace(&run, map_point(map, *end), path) ? BLOCKS_ANSWERED : BLOCKS_NO_MEMORY;
}

static bool is_on_floor(const void *context, uint32_t node)
{
    const BlockGrid *grid = ((const BlockRun *)context)->query.grid;
    const Map *map = grid->table->map;
    Point at = borders_node_point(grid, node);
    return map_contains(map, at) && !map_is_wall(map, map_tile(map, at));
}

static bool measure(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    BlockRun *run = context;
    const BlockGrid *grid = run->query.grid;
    const Borders *borders = &run->search->borders;
    if (!begin(run))
        return false;
    for (size_t i = 0; i < count; i++) {
        borders_get(borders, sources[i] / NODE_SLOTS)->distances[sources[i] % NODE_SLOTS] = 0;
        for (int corner = 0; corner < 4; corner++)
            enqueue(run, block_around(grid, borders_node_point(grid, sources[i]), corner), 0);
    }
    visit_blocks(run);
    for (uint32_t number = 0; number < borders_count(grid); number++, distances += NODE_SLOTS) {
        const Border *border = borders_get(borders, number);
        for (size_t i = 0; i < OWN_NODES; i++)
            distances[i] = (int32_t)MIN(border->distances[i], (uint32_t)FAR_AWAY);
    }
    return !run->search->queue.failed;
}

bool block_landmarks_init(Landmarks *landmarks, const BlockGrid *grid)
{
    BlockSearch search = {0};
    Block block;
    BlockRun run = {&search, {grid}, .start = {-1, -1}, .block = &block};
    LandmarkGraph graph = {borders_count(grid) * NODE_SLOTS, &run, is_on_floor, measure};
    bool ok = landmarks_init(landmarks, &graph, MOST_LANDMARKS, false);
    if (run.unsuited || is_near_limit(&run))
        landmarks_free(landmarks);
    block_search_free(&search);
    return ok;
}
