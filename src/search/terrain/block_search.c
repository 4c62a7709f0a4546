#include "search/terrain/block_search.h"

// A block owns the nodes on its top and left sides, but for their far ends.
enum { OWN_NODES = 2 * BLOCK_PITCH - 1, NODE_ROOM = 32, BORDER_NODES = 4 * BLOCK_PITCH };

// With more goals than this, working out their distances from the landmarks does not pay.
enum { MOST_BOUNDED_GOALS = 4 };

typedef struct BlockBorder {
    uint32_t distances[OWN_NODES];
    uint32_t stamp;
    uint32_t key; // the least estimate among the nodes that fell since the last visit
    uint32_t has_goal;
} BlockBorder;
_Static_assert(sizeof(BlockBorder) == NODE_ROOM * sizeof(uint32_t), "nodes are numbered by slot");

// One of the tiles round a block.
typedef struct {
    uint32_t node; // counted from the block's first
    Point at;
    Moves shared_with; // the neighbouring blocks that have it too
} BorderTile;

typedef struct {
    BlockSearch *search;
    BlockQuery query;
    uint32_t stride; // of the borders
    Point start;
    GoalSet *goal_set; // NULL to reach everything
    LandmarkBounds *bounds;
    uint32_t farthest;
    bool unsuited;
    BorderTile border[BORDER_NODES];
    Block block;
} BlockRun;

static uint32_t border_stride(const BlockGrid *grid)
{
    return (uint32_t)grid->columns + 1;
}

static size_t border_count(const BlockGrid *grid)
{
    return border_stride(grid) * ((size_t)grid->rows + 1);
}

static BorderTile border_tile(uint32_t stride, Point at)
{
    int x = at.x % BLOCK_PITCH;
    int y = at.y % BLOCK_PITCH;
    uint32_t owner = (uint32_t)(at.y / BLOCK_PITCH) * stride + (uint32_t)(at.x / BLOCK_PITCH);
    BorderTile tile = {owner * NODE_ROOM + (uint32_t)(y ? BLOCK_PITCH - 1 + y : x), at};
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Point delta = direction_delta(way);
        if ((unsigned)(at.x - delta.x * BLOCK_PITCH) < BLOCK_SIDE &&
            (unsigned)(at.y - delta.y * BLOCK_PITCH) < BLOCK_SIDE)
            tile.shared_with |= move_of(way);
    }
    return tile;
}

void block_search_free(BlockSearch *search)
{
    free(search->borders);
    search->borders = NULL;
    search->room = 0;
    queue_free(&search->queue);
}

static bool begin(BlockRun *run)
{
    BlockSearch *search = run->search;
    size_t count = border_count(run->query.grid);
    if (count > search->room || ++search->stamp == 0) {
        block_search_free(search);
        search->borders = memory_zeroed(count, sizeof *search->borders);
        if (!search->borders)
            return false;
        search->room = count;
        search->stamp = 1;
    }
    queue_restart(&search->queue, 0);
    run->stride = border_stride(run->query.grid);
    for (int i = 0; i < BLOCK_PITCH; i++) {
        run->border[i] = border_tile(run->stride, (Point){i, 0});
        run->border[BLOCK_PITCH + i] = border_tile(run->stride, (Point){BLOCK_PITCH, i});
        run->border[2 * BLOCK_PITCH + i] =
            border_tile(run->stride, (Point){BLOCK_PITCH - i, BLOCK_PITCH});
        run->border[3 * BLOCK_PITCH + i] = border_tile(run->stride, (Point){0, BLOCK_PITCH - i});
    }
    return true;
}

static ALWAYS_INLINE BlockBorder *border_of(const BlockRun *run, uint32_t number)
{
    BlockBorder *border = &run->search->borders[number];
    if (border->stamp != run->search->stamp) {
        for (size_t i = 0; i < OWN_NODES; i++)
            border->distances[i] = UNREACHED;
        border->stamp = run->search->stamp;
        border->key = UINT32_MAX;
        border->has_goal = false;
    }
    return border;
}

// Of the blocks that have a tile, the one farthest to the south and east.
static uint32_t block_at(const BlockRun *run, Point point)
{
    const BlockGrid *grid = run->query.grid;
    return (uint32_t)MIN(point.y / BLOCK_PITCH, grid->rows - 1) * run->stride +
           (uint32_t)MIN(point.x / BLOCK_PITCH, grid->columns - 1);
}

static Point block_origin(uint32_t stride, uint32_t number)
{
    return (Point){(int)(number % stride) * BLOCK_PITCH, (int)(number / stride) * BLOCK_PITCH};
}

static void enqueue(const BlockRun *run, uint32_t number, uint32_t key)
{
    BlockBorder *border = border_of(run, number);
    if (key < border->key) {
        border->key = key;
        queue_push(&run->search->queue, key, number);
    }
}

static ALWAYS_INLINE uint32_t *in_square(Square *square, Point at)
{
    return &square->at[at.y * BLOCK_SIDE + at.x];
}

static ALWAYS_INLINE void forget_distances(Block *block)
{
    for (size_t i = 0; i < BLOCK_TILES; i++)
        block->distances.at[i] = UNREACHED;
}

static ALWAYS_INLINE uint32_t *nodes_of(const BlockRun *run, uint32_t number)
{
    return (uint32_t *)run->search->borders + (size_t)number * NODE_ROOM;
}

static ALWAYS_INLINE void solve_block(BlockRun *run, uint32_t number)
{
    Block *block = &run->block;
    const BlockGrid *grid = run->query.grid;
    for (uint32_t i = 0; i < 4; i++)
        border_of(run, number + i / 2 * run->stride + i % 2);
    if (!block_load(block, grid, run->query.walker, block_origin(run->stride, number))) {
        run->unsuited = true;
        return;
    }
    forget_distances(block);
    const uint32_t *nodes = nodes_of(run, number);
    for (const BorderTile *tile = run->border; tile < run->border + BORDER_NODES; tile++)
        *in_square(&block->distances, tile->at) = nodes[tile->node];
    if (block_contains(block, run->start))
        *block_distance(block, run->start) = 0;
    grid->kernel->relax(&block->distances, &block->steps);
    run->search->work += BLOCK_TILES / 2;
}

static ALWAYS_INLINE uint32_t estimate(const BlockRun *run, uint32_t node, Point at)
{
    if (!run->goal_set)
        return 0;
    double open = goal_set_estimate(run->goal_set, at) * run->query.grid->scale;
    uint32_t least = (uint32_t)MIN(open, UNREACHED);
    if (!run->bounds)
        return least;
    return MAX(least, (uint32_t)landmark_bounds_bound(run->bounds, node, MOST_LANDMARKS));
}

// Keeps the distances that fell on the solved block's border, and queues the blocks beyond them.
static ALWAYS_INLINE void pass_on(BlockRun *run, uint32_t number)
{
    Block *block = &run->block;
    uint32_t *nodes = nodes_of(run, number);
    uint32_t keys[DIRECTION_COUNT];
    memset(keys, 0xff, sizeof keys);
    for (const BorderTile *tile = run->border; tile < run->border + BORDER_NODES; tile++) {
        uint32_t distance = *in_square(&block->distances, tile->at);
        if (distance >= nodes[tile->node])
            continue;
        nodes[tile->node] = distance;
        run->farthest = MAX(run->farthest, distance);
        Point at = {block->origin.x + tile->at.x, block->origin.y + tile->at.y};
        uint32_t key = distance + estimate(run, number * NODE_ROOM + tile->node, at);
        for (Moves ways = tile->shared_with; ways;) {
            Direction way = moves_take(&ways);
            keys[way] = MIN(keys[way], key);
        }
    }
    const BlockGrid *grid = run->query.grid;
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Point next =
            point_step((Point){block->origin.x / BLOCK_PITCH, block->origin.y / BLOCK_PITCH}, way);
        if (keys[way] != UINT32_MAX && (unsigned)next.x < (unsigned)grid->columns &&
            (unsigned)next.y < (unsigned)grid->rows)
            enqueue(run, (uint32_t)next.y * run->stride + (uint32_t)next.x, keys[way]);
    }
}

static void offer_goals(BlockRun *run)
{
    const Map *map = run->query.grid->table->map;
    const Tiles *goals = run->query.goals;
    Tile corner = map_tile(map, run->block.origin);
    for (Tile i = 0; i < BLOCK_TILES; i++) {
        Tile tile = corner + i / BLOCK_SIDE * map->stride + i % BLOCK_SIDE;
        uint32_t distance = run->block.distances.at[i];
        if (distance < UNREACHED && tile >= goals->items[0] && tile <= array_last(goals) &&
            tiles_contain(goals, tile))
            (void)goal_set_offer(run->goal_set, tile, distance);
    }
}

CPU_DISPATCHED static void visit_blocks(BlockRun *run)
{
    Queue *queue = &run->search->queue;
    for (uint32_t number = 0; !run->unsuited && queue_pop(queue, &number);) {
        BlockBorder *border = &run->search->borders[number];
        if (run->goal_set && queue->least >= run->goal_set->cutoff)
            return;
        if (border->key != queue->least)
            continue;
        border->key = UINT32_MAX;
        solve_block(run, number);
        pass_on(run, number);
        if (border->has_goal)
            offer_goals(run);
    }
}

// The step that arrives at `at` in the solved block, `straight_on` if that is one.
static bool find_arrival(Block *block, Point at, Direction *way)
{
    for (int turn = 0; block_contains(block, at) && turn < DIRECTION_COUNT; turn++) {
        if (block_arrives_by(block, at, turned(*way, turn))) {
            *way = turned(*way, turn);
            return true;
        }
    }
    return false;
}

// A tile on a border got its distance in one of the blocks that have it, so each is tried in turn.
CPU_DISPATCHED static bool trace(BlockRun *run, Point at, Path *path)
{
    size_t first = path->count;
    solve_block(run, block_at(run, at));
    Direction way = NORTH;
    for (int tried = 0; !point_equals(at, run->start);) {
        if (find_arrival(&run->block, at, &way)) {
            if (!array_push(path, (uint8_t)way))
                return false;
            at = point_step(at, opposite(way));
            tried = 0;
            continue;
        }
        uint32_t number =
            block_at(run, (Point){MAX(at.x - tried % 2, 0), MAX(at.y - tried / 2, 0)});
        tried++;
        if (!point_equals(block_origin(run->stride, number), run->block.origin))
            solve_block(run, number);
    }
    path_reverse_from(path, first);
    return true;
}

// A goal's distance from a landmark comes from solving its block with the landmark's distances.
static void bound_goal(BlockRun *run, LandmarkBounds *bounds, Point goal)
{
    const BlockGrid *grid = run->query.grid;
    Block *block = &run->block;
    uint32_t number = block_at(run, goal);
    run->unsuited |= !block_load(block, grid, NULL, block_origin(run->stride, number));
    const int32_t *rows =
        bounds->landmarks->distances + (size_t)number * NODE_ROOM * MOST_LANDMARKS;
    for (size_t i = 0; !run->unsuited && i < MOST_LANDMARKS; i++) {
        forget_distances(block);
        for (const BorderTile *tile = run->border; tile < run->border + BORDER_NODES; tile++)
            *in_square(&block->distances, tile->at) =
                (uint32_t)rows[(size_t)tile->node * MOST_LANDMARKS + i];
        grid->kernel->relax(&block->distances, &block->steps);
        bounds->nearest[i] =
            (int32_t)MIN((uint32_t)bounds->nearest[i], *block_distance(block, goal));
    }
}

BlockOutcome block_search_to_goals(BlockSearch *search, const BlockQuery *query, Path *path,
                                   Tile *end)
{
    const MoveTable *table = query->grid->table;
    GoalSet goal_set;
    goal_set_init(&goal_set, table->map, table->rules, query->goals);
    BlockRun run = {search, *query, .start = map_point(table->map, query->start),
                    .goal_set = &goal_set};
    if (!begin(&run))
        return BLOCKS_NO_MEMORY;
    LandmarkBounds bounds;
    if (query->landmarks->distances && query->goals->count <= MOST_BOUNDED_GOALS) {
        landmark_bounds_start(&bounds, query->landmarks);
        run.bounds = &bounds;
    }
    EACH(const Tile, goal, query->goals) {
        Point at = map_point(table->map, *goal);
        border_of(&run, block_at(&run, at))->has_goal = true;
        if (run.bounds)
            bound_goal(&run, &bounds, at);
    }
    enqueue(&run, block_at(&run, run.start), 0);
    visit_blocks(&run);
    if (search->queue.failed)
        return BLOCKS_NO_MEMORY;
    // A route too long for 31 bits looks like no route.
    bool may_have_overflowed =
        run.farthest + (uint64_t)BLOCK_TILES * query->grid->step_limit >= UNREACHED;
    if (run.unsuited || (!goal_set.goal && may_have_overflowed))
        return BLOCKS_UNSUITED;
    *end = goal_set.goal;
    return !*end || trace(&run, map_point(table->map, *end), path) ? BLOCKS_ANSWERED
                                                                   : BLOCKS_NO_MEMORY;
}

static bool is_on_floor(const void *context, uint32_t node)
{
    const BlockRun *run = context;
    const Map *map = run->query.grid->table->map;
    Point at = block_origin(run->stride, node / NODE_ROOM);
    int slot = (int)(node % NODE_ROOM);
    at = slot < BLOCK_PITCH ? (Point){at.x + slot, at.y}
                            : (Point){at.x, at.y + slot - (BLOCK_PITCH - 1)};
    return slot < OWN_NODES && map_contains(map, at) && !map_is_wall(map, map_tile(map, at));
}

static bool measure(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    BlockRun *run = context;
    if (!begin(run))
        return false;
    for (size_t i = 0; i < count; i++) {
        border_of(run, sources[i] / NODE_ROOM)->distances[sources[i] % NODE_ROOM] = 0;
        Point owner = block_origin(run->stride, sources[i] / NODE_ROOM);
        for (int side = 0; side < 4; side++)
            enqueue(run,
                    block_at(run, (Point){MAX(owner.x - side % 2, 0), MAX(owner.y - side / 2, 0)}),
                    0);
    }
    visit_blocks(run);
    for (uint32_t number = 0; number < border_count(run->query.grid); number++) {
        const BlockBorder *border = border_of(run, number);
        for (size_t i = 0; i < OWN_NODES; i++)
            distances[(size_t)number * NODE_ROOM + i] =
                (int32_t)MIN(border->distances[i], (uint32_t)FAR_AWAY);
    }
    return !run->search->queue.failed;
}

bool block_landmarks_init(Landmarks *landmarks, const BlockGrid *grid)
{
    BlockSearch search = {0};
    BlockRun run = {&search, {grid}, border_stride(grid), .start = {-1, -1}};
    LandmarkGraph graph = {border_count(grid) * NODE_ROOM, &run, is_on_floor, measure};
    bool ok = landmarks_init(landmarks, &graph, MOST_LANDMARKS, false);
    if (run.unsuited)
        landmarks_free(landmarks);
    block_search_free(&search);
    return ok;
}
