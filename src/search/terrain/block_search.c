#include "search/terrain/block_search.h"

#include "search/policy.h"

typedef struct {
    BlockSearch *search;
    const BlockGrid *grid;
    const Tiles *goals; // NULL for a flood, which has no estimates
    GoalSet *goal_set;
    LandmarkBounds *bounds;
    double cutoff; // no block with this key or more is visited
    bool failed;
    Block *block; // the one last solved
} BlockRun;

void block_search_free(BlockSearch *search)
{
    borders_free(&search->borders);
    array_free(&search->seeds);
    array_free(&search->solved);
    queue_free(&search->queue);
}

static bool begin(BlockSearch *search, const BlockGrid *grid, const Walker *walker)
{
    search->grid = grid;
    search->walker = walker;
    search->seeds.count = search->solved.count = 0;
    // The ring of buckets spans what crossing a block or two can add to an estimate, within reason.
    double step = grid->metric.diagonal * MIN(grid->dearest, 256 * grid->cheapest);
    queue_restart(&search->queue, 4 * BLOCK_SIDE * step / QUEUE_BUCKETS);
    return borders_restart(&search->borders, grid);
}

static ALWAYS_INLINE void enqueue(BlockSearch *search, uint32_t number, double key)
{
    Border *border = borders_get(&search->borders, number);
    if (key < border->key) {
        border->key = key;
        queue_push(&search->queue, key, number);
    }
}

static uint8_t own_cell(Point at)
{
    return (uint8_t)(at.y % BLOCK_PITCH * BLOCK_SIDE + at.x % BLOCK_PITCH);
}

static Seed *find_seed(BlockSearch *search, Point at, bool is_last)
{
    for (uint32_t i = borders_get(&search->borders, block_owning(search->grid, at))->seeds; i;) {
        Seed *seed = &search->seeds.items[i - 1];
        if (seed->cell == own_cell(at) && seed->is_last == is_last)
            return seed;
        i = seed->next;
    }
    return NULL;
}

static bool add_seed(BlockSearch *search, Point at, double distance, const BlockLink *link)
{
    uint32_t number = block_owning(search->grid, at);
    Border *border = borders_get(&search->borders, number);
    bool is_last = link && link->ends_in_portal && !search->grid->metric.is_backward;
    Seed seed = {distance, link, border->seeds, own_cell(at), is_last};
    // Sources come once each, but links may offer their end ever less.
    Seed *known = link ? find_seed(search, at, is_last) : NULL;
    if (known) {
        if (distance < known->distance) {
            known->link = link;
            enqueue(search, number, known->distance = distance);
        }
        return true;
    }
    if (!array_push(&search->seeds, seed))
        return false;
    border->seeds = (uint32_t)search->seeds.count;
    enqueue(search, number, distance);
    return true;
}

static ALWAYS_INLINE void plant_seeds(const BlockSearch *search, uint32_t number, Block *block,
                                      bool last)
{
    for (uint32_t i = search->borders.items[number].seeds; i;) {
        const Seed *seed = &search->seeds.items[i - 1];
        double *distance = &block->distances.at[seed->cell];
        *distance = seed->is_last == last ? MIN(*distance, seed->distance) : *distance;
        i = seed->next;
    }
}

static ALWAYS_INLINE void clear_distances(Block *block)
{
    for (size_t i = 0; i < BLOCK_TILES; i++)
        block->distances.at[i] = INFINITY;
}

// The borders around the block must be current.
static ALWAYS_INLINE void solve(const BlockSearch *search, uint32_t number, Block *block)
{
    const Borders *borders = &search->borders;
    const double *ring = (const double *)borders->items + (size_t)number * NODE_SLOTS;
    block_load(block, search->grid, search->walker, block_origin(search->grid, number));
    clear_distances(block);
#pragma GCC unroll 15
    for (size_t i = 0; i < RING_NODES; i++)
        block->distances.at[borders->ring_cells[i]] = ring[borders->ring_nodes[i]];
    plant_seeds(search, number, block, false);
    sweep_until_settled(search->grid->kernel, block);
}

static ALWAYS_INLINE void solve_block(BlockRun *run, uint32_t number)
{
    (void)borders_ring(&run->search->borders, number);
    solve(run->search, number, run->block);
    run->search->work += BLOCK_TILES / 2;
}

// What a landmark's distances count, so that nearly any route's fit below FAR_AWAY.
static double landmark_unit(const BlockGrid *grid)
{
    const Map *map = grid->table->map;
    double long_route = 2.0 * (map->width + map->height) * STRAIGHT * grid->dearest;
    return MAX(grid->cheapest, long_route / FAR_AWAY);
}

// goal_set_estimate() for the whole ring, in a form that vectorises.
static ALWAYS_INLINE void estimate_ring(const BlockRun *run, double *restrict estimates)
{
    const Borders *borders = &run->search->borders;
    const GoalSet *goals = run->goal_set;
    Point origin = run->block->origin;
    double straight = STRAIGHT * run->grid->cheapest;
    double saving = goals->diagonal_saves * run->grid->cheapest;
    for (const Box *box = goals->boxes; box < goals->boxes + goals->box_count; box++) {
        int sums[RING_SLOTS];
        int diagonals[RING_SLOTS];
        for (size_t i = 0; i < RING_SLOTS; i++) {
            int x = origin.x + borders->ring_x[i];
            int y = origin.y + borders->ring_y[i];
            int dx = MAX(MAX(box->low.x - x, x - box->high.x), 0);
            int dy = MAX(MAX(box->low.y - y, y - box->high.y), 0);
            sums[i] = dx + dy;
            diagonals[i] = MIN(dx, dy);
        }
        for (size_t i = 0; i < RING_SLOTS; i++) {
            double estimate = sums[i] * straight - diagonals[i] * saving;
            estimates[i] = MIN(estimates[i], estimate);
        }
    }
}

// The landmarks' rows are seldom in the cache, and can come while the block is solved.
static ALWAYS_INLINE void prefetch_landmarks(const BlockRun *run, uint32_t number)
{
    const int32_t *rows =
        run->bounds->landmarks->distances + (size_t)number * NODE_SLOTS * MOST_LANDMARKS;
    for (size_t i = 0; i < RING_NODES; i++)
        __builtin_prefetch(rows + (size_t)run->search->borders.ring_nodes[i] * MOST_LANDMARKS, 0,
                           2);
}

// So can the tiles and the borders of the block that is likely to be next.
static ALWAYS_INLINE void prefetch_next_block(const BlockSearch *search)
{
    enum { CACHE_LINE = 64 };
    const MoveTable *table = search->grid->table;
    const Map *map = table->map;
    uint32_t number = 0;
    if (!queue_guess_next(&search->queue, &number))
        return;
    Point origin = block_origin(search->grid, number);
    Tile middle = map_tile(map, origin) + BLOCK_SIDE / 2;
    for (int y = MIN(BLOCK_SIDE, map->height - origin.y); y > 0; y--, middle += map->stride) {
        __builtin_prefetch(map->tiles + middle, 0, 2);
        __builtin_prefetch(table->moves + middle, 0, 2);
    }
    const Border *border = &search->borders.items[number];
    for (size_t at = 0; at < 2 * sizeof *border; at += CACHE_LINE) {
        __builtin_prefetch((const char *)border + at, 0, 2);
        __builtin_prefetch((const char *)(border + search->borders.stride) + at, 0, 2);
    }
}

// Stores the solved block's ring. The nodes that fell get their keys, and the others INFINITY.
static ALWAYS_INLINE void store_ring(BlockRun *run, uint32_t number, double *restrict keys)
{
    const Borders *borders = &run->search->borders;
    double *ring = (double *)borders->items + (size_t)number * NODE_SLOTS;
    const double *distances = run->block->distances.at;
    double estimates[RING_SLOTS];
    for (size_t i = 0; i < RING_SLOTS; i++)
        estimates[i] = keys[i] = INFINITY;
    bool is_aimed = run->goals && !run->grid->metric.takes_links; // which could beat any estimate
    if (is_aimed)
        estimate_ring(run, estimates);
    Word fell = 0;
#pragma GCC unroll 15
    for (size_t i = 0; i < RING_NODES; i++)
        fell |= (Word)(distances[borders->ring_cells[i]] < ring[borders->ring_nodes[i]]) << i;

    double unit = run->bounds ? landmark_unit(run->grid) : 0;
    int32_t slack = run->bounds ? run->bounds->landmarks->slack : 0;
    while (fell) {
        unsigned i = word_take_lowest(&fell);
        double distance = ring[borders->ring_nodes[i]] = distances[borders->ring_cells[i]];
        uint32_t node = number * NODE_SLOTS + borders->ring_nodes[i];
        int32_t units =
            run->bounds ? landmark_bounds_bound(run->bounds, node, MOST_LANDMARKS) - slack : 0;
        keys[i] = distance + (is_aimed ? MAX(estimates[i], unit * units) : 0);
    }
    keys[RING_NODES] = keys[0];
}

// Queues the blocks that share a node that fell.
static ALWAYS_INLINE void queue_neighbours(const BlockRun *run, const double *keys)
{
    const BlockGrid *grid = run->grid;
    Point place = {run->block->origin.x / BLOCK_PITCH, run->block->origin.y / BLOCK_PITCH};
    // Of equal keys the last is taken first, and a block at a corner is best left till last.
    static const Direction CORNERS_FIRST[] = {NORTHEAST, SOUTHEAST, SOUTHWEST, NORTHWEST,
                                              NORTH,     EAST,      SOUTH,     WEST};
#pragma GCC unroll 8
    for (size_t turn = 0; turn < LENGTH(CORNERS_FIRST); turn++) {
        Direction way = CORNERS_FIRST[turn];
        const double *side = keys + (size_t)way / 2 * BLOCK_PITCH;
        double key = side[BLOCK_PITCH];
        for (size_t i = 0; !is_diagonal(way) && i < BLOCK_PITCH; i++)
            key = MIN(key, side[i]);
        Point next = point_step(place, way);
        if (key < INFINITY && (unsigned)next.x < (unsigned)grid->columns &&
            (unsigned)next.y < (unsigned)grid->rows)
            enqueue(run->search, (uint32_t)next.y * block_stride(grid) + (uint32_t)next.x, key);
    }
}

static void take_links(BlockRun *run, uint32_t number)
{
    const BlockGrid *grid = run->grid;
    const Map *map = grid->table->map;
    const Walker *walker = run->search->walker;
    bool is_backward = grid->metric.is_backward;
    for (size_t i = block_first_link(grid, number);
         i < grid->links.count && grid->links.items[i].block == number; i++) {
        const BlockLink *link = &grid->links.items[i];
        double near = run->block->distances.at[block_cell(run->block, map_point(map, link->near))];
        // Going backward, a route ends in a portal only if that is a source.
        if (near == INFINITY || (link->ends_in_portal && is_backward && near > 0) ||
            (walker && walker_barred_by(walker, link->first.from, link->first.direction)))
            continue;
        run->failed |= !add_seed(run->search, map_point(map, link->far), near + link->weight, link);
    }
}

static void offer_goals(BlockRun *run, uint32_t number)
{
    plant_seeds(run->search, number, run->block, true);
    const Map *map = run->grid->table->map;
    const Tiles *goals = run->goals;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        Tile first = map_tile(map, (Point){run->block->origin.x, run->block->origin.y + y});
        if (first + BLOCK_SIDE <= goals->items[0] || first > array_last(goals))
            continue;
        const double *distances = run->block->distances.at + (ptrdiff_t)y * BLOCK_SIDE;
        for (Tile x = 0; x < BLOCK_SIDE; x++)
            if (distances[x] < INFINITY && tiles_contain(goals, first + x))
                (void)goal_set_offer(run->goal_set, first + x, distances[x]);
    }
    run->cutoff = run->goal_set->cutoff;
}

CPU_DISPATCHED static bool visit_blocks(BlockRun *run)
{
    BlockSearch *search = run->search;
    Queue *queue = &search->queue;
    for (uint32_t number = 0; queue_pop(queue, &number) && queue->least < run->cutoff;) {
        Border *border = &search->borders.items[number];
        if (border->key > queue->least)
            continue;
        border->key = INFINITY;
        if (run->bounds)
            prefetch_landmarks(run, number);
        prefetch_next_block(search);
        solve_block(run, number);
        double keys[RING_SLOTS];
        store_ring(run, number, keys);
        queue_neighbours(run, keys);
        if (run->grid->links.count > 0)
            take_links(run, number);
        if (border->has_goal)
            offer_goals(run, number);
        if (!run->goals && !border->was_solved)
            run->failed |= !array_push(&search->solved, number);
        border->was_solved = true;
    }
    return !run->failed && !queue->failed;
}

// Finds a step that arrives at `at` in the solved block, keeping `way` if that is one.
static bool find_arrival(const Block *block, Point at, Direction *way)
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
    return block_owning(grid, (Point){MAX(at.x - corner % 2, 0), MAX(at.y - corner / 2, 0)});
}

// Appends a link's steps, the last first, and goes back to where it began.
static bool trace_link(const BlockRun *run, const BlockLink *link, Point *at, Path *path)
{
    *at = map_point(run->grid->table->map, link->near);
    return (link->ends_in_portal || array_push(path, USE)) &&
           (link->first.direction == USE || array_push(path, (uint8_t)link->first.direction));
}

// A tile on a border got its distance in one of the blocks that have it, so those are solved again
// in turn. The one that the route was heading into comes first. If none has a step that gives it,
// a link did.
CPU_DISPATCHED static bool trace(BlockRun *run, Point start, Point at, Path *path)
{
    enum { BLOCKS_AROUND = 4 };
    const BlockGrid *grid = run->grid;
    size_t first = path->count;
    const Seed *last = find_seed(run->search, at, true);
    if (last && last->distance <= run->goal_set->weight && !trace_link(run, last->link, &at, path))
        return false;
    uint32_t solved = block_owning(grid, at);
    solve_block(run, solved);
    Direction way = NORTH;
    for (int tries = 0; !point_equals(at, start);) {
        if (find_arrival(run->block, at, &way)) {
            if (!array_push(path, (uint8_t)way))
                return false;
            at = point_step(at, opposite(way));
            tries = 0;
        } else if (tries == BLOCKS_AROUND) {
            if (!trace_link(run, find_seed(run->search, at, false)->link, &at, path))
                return false;
            solve_block(run, solved = block_owning(grid, at));
            tries = 0;
        } else {
            Point delta = direction_delta(way);
            uint32_t number = block_around(grid, at, tries++ ^ ((delta.x > 0) + 2 * (delta.y > 0)));
            if (number != solved)
                solve_block(run, solved = number);
        }
    }
    path_reverse_from(path, first);
    return true;
}

// A goal's distance from a landmark comes from solving its block with the landmark's distances.
static void bound_goal(BlockRun *run, Point goal)
{
    const Borders *borders = &run->search->borders;
    Block *block = run->block;
    uint32_t number = block_owning(run->grid, goal);
    block_load(block, run->grid, NULL, block_origin(run->grid, number));
    const int32_t *rows =
        run->bounds->landmarks->distances + (size_t)number * NODE_SLOTS * MOST_LANDMARKS;
    double unit = landmark_unit(run->grid);
    for (size_t i = 0; i < MOST_LANDMARKS; i++) {
        clear_distances(block);
        for (size_t node = 0; node < RING_NODES; node++)
            block->distances.at[borders->ring_cells[node]] =
                unit * rows[(size_t)borders->ring_nodes[node] * MOST_LANDMARKS + i];
        sweep_until_settled(run->grid->kernel, block);
        int32_t *nearest = &run->bounds->nearest[i];
        *nearest = (int32_t)MIN(*nearest, block->distances.at[block_cell(block, goal)] / unit);
    }
}

bool block_search_to_goals(BlockSearch *search, const BlockQuery *query, Path *path, Tile *end)
{
    const BlockGrid *grid = query->grid;
    const Map *map = grid->table->map;
    Point start = map_point(map, query->start);
    GoalSet goal_set;
    goal_set_init(&goal_set, map, grid->table->rules, query->goals);
    Block block;
    BlockRun run = {search, grid, query->goals, &goal_set, .cutoff = INFINITY, .block = &block};
    if (!begin(search, grid, query->walker) || !add_seed(search, start, 0, NULL))
        return false;
    LandmarkBounds bounds;
    landmark_bounds_start(&bounds, query->landmarks);
    if (query->landmarks->distances &&
        policy_block_landmarks_help(query->goals->count,
                                    goal_set_estimate(&goal_set, start) / STRAIGHT / BLOCK_SIDE))
        run.bounds = &bounds;
    EACH(const Tile, goal, query->goals) {
        borders_get(&search->borders, block_owning(grid, map_point(map, *goal)))->has_goal = true;
        if (run.bounds)
            bound_goal(&run, map_point(map, *goal));
    }
    if (!visit_blocks(&run))
        return false;
    *end = goal_set.goal;
    return !*end || trace(&run, start, map_point(map, *end), path);
}

bool block_search_flood(BlockSearch *search, const BlockGrid *grid, const Walker *walker,
                        const Tiles *sources, double limit)
{
    if (!begin(search, grid, walker))
        return false;
    EACH(const Tile, source, sources)
        if (!add_seed(search, map_point(grid->table->map, *source), 0, NULL))
            return false;
    Block block;
    BlockRun run = {search, grid, .cutoff = nextafter(limit, INFINITY), .block = &block};
    if (!visit_blocks(&run))
        return false;
    array_sort(&search->solved, tile_order);
    return true;
}

CPU_DISPATCHED void block_search_read(const BlockSearch *search, uint32_t number, Block *block)
{
    solve(search, number, block);
    plant_seeds(search, number, block, true);
}

typedef struct {
    BlockSearch search;
    bool has_rounded;
} Survey;

static bool is_on_floor(const void *context, uint32_t node)
{
    const BlockGrid *grid = ((const Survey *)context)->search.grid;
    const Map *map = grid->table->map;
    Point at = borders_node_point(grid, node);
    return map_contains(map, at) && !map_is_wall(map, map_tile(map, at));
}

static bool measure(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    Survey *survey = context;
    BlockSearch *search = &survey->search;
    const BlockGrid *grid = search->grid;
    if (!begin(search, grid, NULL))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_seed(search, borders_node_point(grid, sources[i]), 0, NULL))
            return false;
    Block block;
    if (!visit_blocks(&(BlockRun){search, grid, .cutoff = INFINITY, .block = &block}))
        return false;
    double unit = landmark_unit(grid);
    for (uint32_t number = 0; number < borders_count(grid); number++, distances += NODE_SLOTS) {
        const Border *border = borders_get(&search->borders, number);
        for (size_t i = 0; i < OWN_NODES; i++) {
            double units = MIN(border->distances[i] / unit, FAR_AWAY);
            distances[i] = (int32_t)units;
            survey->has_rounded |= distances[i] != units;
        }
    }
    return true;
}

bool block_landmarks_init(Landmarks *landmarks, const BlockGrid *grid)
{
    Survey survey = {{grid}};
    LandmarkGraph graph = {borders_count(grid) * NODE_SLOTS, &survey, is_on_floor, measure};
    bool ok = landmarks_init(landmarks, &graph, MOST_LANDMARKS, false);
    landmarks->slack = survey.has_rounded;
    block_search_free(&survey.search);
    return ok;
}
