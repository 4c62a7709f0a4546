#include "search/terrain/block.h"

static double weigh_step(const BlockGrid *grid, Step step)
{
    const MoveTable *table = grid->table;
    double length = is_diagonal(step.direction) ? grid->metric.diagonal : grid->metric.straight;
    return length * step_ground(table->map, table->rules, step.from, step.direction) +
           grid->metric.straight * step_toll(table->map, step.from, step.direction);
}

static bool add_link(BlockGrid *grid, Step first, Tile end, double weight, bool ends_in_portal)
{
    bool is_backward = grid->metric.is_backward;
    Tile near = is_backward ? end : first.from;
    uint32_t block = block_owning(grid, map_point(grid->table->map, near));
    return array_push(&grid->links,
                      (BlockLink){block, (uint32_t)grid->links.count, near,
                                  is_backward ? first.from : end, first, ends_in_portal, weight});
}

static bool add_links_at(BlockGrid *grid, Tile tile)
{
    const Map *map = grid->table->map;
    const Kind *usable = map_usable(map, tile);
    if (!usable)
        return true;
    Tile partner = map_partner(map, tile);
    double use = partner ? weigh_step(grid, (Step){tile, USE}) : 0;
    if (usable->feature != PORTAL)
        return !partner || add_link(grid, (Step){tile, USE}, partner, use, false);
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Step in = {map_step(map, tile, opposite(way)), way};
        if (!move_table_allows(grid->table, in.from, way) || map_find(map, in.from, WARP) ||
            !step_sets_off_portal(map, in.from, way))
            continue;
        double weight = weigh_step(grid, in);
        if (!add_link(grid, in, tile, weight, true) ||
            (partner && !add_link(grid, in, partner, weight + use, false)))
            return false;
    }
    return true;
}

static int link_order(const void *a, const void *b)
{
    const BlockLink *first = a;
    const BlockLink *second = b;
    if (first->block != second->block)
        return first->block < second->block ? -1 : 1;
    return first->listed < second->listed ? -1 : 1;
}

bool block_grid_init(BlockGrid *grid, const MoveTable *table, BlockMetric metric)
{
    const Map *map = table->map;
    bool is_mean = table->rules.step_cost == COST_MEAN;
    double share = is_mean ? 0.5 : 1;
    *grid =
        (BlockGrid){table,
                    *sweep_kernels(),
                    metric,
                    {share * metric.straight, table->rules.four_moves ? 0 : share * metric.diagonal,
                     .pays_leaving = is_mean || metric.is_backward,
                     .pays_entering = is_mean || !metric.is_backward},
                    .columns = (map->width + BLOCK_PITCH - 1) / BLOCK_PITCH,
                    .rows = (map->height + BLOCK_PITCH - 1) / BLOCK_PITCH};
    map_cost_range(map, &grid->cheapest, &grid->dearest);
    grid->grounds[KIND_WALL] = 1; // any will do, since no move enters a wall
    for (int number = FIRST_FREE_KIND; number < MIN(map->kind_count, BYTE_KINDS); number++)
        grid->grounds[number] = map->kinds[number].cost;
    if (!metric.takes_links || !(map_has(map, LINK) || map_has(map, WARP) || map_has(map, PORTAL)))
        return true;
    EACH(const Tile, tile, &table->fixtures)
        if (!add_links_at(grid, *tile))
            return false;
    array_sort(&grid->links, link_order);
    return true;
}

void block_grid_free(BlockGrid *grid)
{
    array_free(&grid->links);
    grid->table = NULL;
}

size_t block_first_link(const BlockGrid *grid, uint32_t number)
{
    size_t low = 0;
    for (size_t high = grid->links.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (grid->links.items[middle].block < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// One block being laid out. A row may run past the map's east side into the next row, but the wall
// between keeps it unreached.
typedef struct {
    Block *block;
    const BlockGrid *grid;
    const Walker *walker;
    int rows; // that are on the map
    Tile corner;
    Moves *moves; // by cell, with a margin of more than a row at each end
} Loading;

// The cost of all the block's tiles if they are of one kind, or else 0.
static ALWAYS_INLINE double uniform_ground(const Loading *loading)
{
    const Map *map = loading->grid->table->map;
    const uint8_t *tiles = map->tiles + loading->corner;
    uint64_t same = *tiles * 0x0101010101010101U;
    uint64_t differ = 0;
    for (size_t y = 0; y < (size_t)loading->rows; y++) {
        uint64_t halves[2];
        memcpy(halves, tiles + y * map->stride, sizeof halves);
        differ |= (halves[0] ^ same) | (halves[1] ^ same);
    }
    return differ ? 0 : loading->grid->grounds[*tiles];
}

static ALWAYS_INLINE void read_grounds(const Loading *loading)
{
    const Map *map = loading->grid->table->map;
    const double *grounds = loading->grid->grounds;
    double *restrict row = loading->block->grounds[0].at;
    Tile first = loading->corner;
    for (int y = 0; y < loading->rows; y++, row += BLOCK_SIDE, first += map->stride) {
        const uint8_t *tiles = map->tiles + first;
#pragma GCC unroll 16
        for (size_t x = 0; x < BLOCK_SIDE; x++)
            row[x] = grounds[tiles[x]];
        if (!map->own_costs && !map->wide_kinds)
            continue;
        uint8_t has_unknown = 0;
        for (size_t x = 0; x < BLOCK_SIDE; x++)
            has_unknown |= (uint8_t)(tiles[x] - KIND_OWN_COST) <= KIND_WIDE - KIND_OWN_COST;
        for (Tile x = 0; has_unknown && x < BLOCK_SIDE; x++)
            if (row[x] == 0)
                row[x] = map_cost(map, first + x);
    }
    for (int i = 0; i < (BLOCK_SIDE - loading->rows) * BLOCK_SIDE; i++)
        row[i] = 1;
}

// Returns the moves that all the tiles have.
static ALWAYS_INLINE Moves read_moves(const Loading *loading)
{
    const MoveTable *table = loading->grid->table;
    for (size_t y = 0; y < (size_t)loading->rows; y++)
        memcpy(loading->moves + y * BLOCK_SIDE,
               table->moves + loading->corner + y * table->map->stride, BLOCK_SIDE);
    Moves common = ALL_MOVES;
    for (size_t i = 0; i < BLOCK_TILES; i++)
        common &= loading->moves[i];
    return common;
}

static bool is_in_block(Point cell)
{
    return (unsigned)cell.x < BLOCK_SIDE && (unsigned)cell.y < BLOCK_SIDE;
}

static Sweep sweep_along(Direction straight)
{
    static const Sweep SWEEPS[] = {SWEEP_NORTH, SWEEP_EAST, SWEEP_SOUTH, SWEEP_WEST};
    return SWEEPS[straight / 2 % SWEEP_COUNT];
}

static int cell_in_sweep(Point cell, Sweep sweep)
{
    return sweep < SWEEP_EAST ? cell.y * BLOCK_SIDE + cell.x : cell.x * BLOCK_SIDE + cell.y;
}

static void forbid(const Loading *loading, Point from, Direction way)
{
    loading->moves[from.y * BLOCK_SIDE + from.x] &= (Moves)~move_of(way);
    loading->block->is_open = false;
}

static void add_toll(const Loading *loading, Point from, Direction way, double toll)
{
    Block *block = loading->block;
    const BlockMetric *metric = &loading->grid->metric;
    if (!block->has_tolls)
        memset(block->tolls, 0, sizeof block->tolls);
    block->has_tolls = true;
    block->is_open = false;
    Sweep sweep = sweep_along(metric->is_backward ? opposite(way) : way);
    Point onto = metric->is_backward ? from : point_step(from, way);
    block->tolls[sweep].at[cell_in_sweep(onto, sweep)] = metric->straight * toll;
}

// Only straight steps pass doors.
static void read_doors(const Loading *loading, int y)
{
    const MoveTable *table = loading->grid->table;
    Tile first = loading->corner + (Tile)y * table->map->stride;
    for (size_t i = move_table_first_passage(table, first);
         i < table->passages.count && table->passages.items[i].from < first + BLOCK_SIDE; i++) {
        Step step = table->passages.items[i];
        Point from = {(int)(step.from - first), y};
        double toll = step_toll(table->map, step.from, step.direction);
        if (loading->walker && walker_barred_by(loading->walker, step.from, step.direction))
            forbid(loading, from, step.direction);
        else if (toll > 0 && is_in_block(point_step(from, step.direction)))
            add_toll(loading, from, step.direction, toll);
    }
}

// The steps into a portal are links, and so is the only way off a warp.
static void read_warps(const Loading *loading, int y)
{
    const MoveTable *table = loading->grid->table;
    const Map *map = table->map;
    Tile first = loading->corner + (Tile)y * map->stride;
    for (size_t i = move_table_first_fixture(table, first);
         i < table->fixtures.count && table->fixtures.items[i] < first + BLOCK_SIDE; i++) {
        Tile tile = table->fixtures.items[i];
        for (Direction way = NORTH; way <= NORTHWEST; way++) {
            Point from = point_step((Point){(int)(tile - first), y}, opposite(way));
            if (map_find(map, tile, WARP))
                forbid(loading, (Point){(int)(tile - first), y}, way);
            if (is_in_block(from) &&
                step_sets_off_portal(map, map_step(map, tile, opposite(way)), way))
                forbid(loading, from, way);
        }
    }
}

// A backward search leaves a tile by the steps that enter it. What that gives for the moves out of
// the block does not matter, since sweeps take none.
static ALWAYS_INLINE void list_exits(const Loading *loading)
{
    const Moves *exits = loading->moves;
    Moves entries[BLOCK_TILES] = {0};
    if (loading->grid->metric.is_backward) {
#pragma GCC unroll 8
        for (Direction way = NORTH; way <= NORTHWEST; way++) {
            Point delta = direction_delta(way);
            const Moves *beside = loading->moves + (ptrdiff_t)delta.y * BLOCK_SIDE + delta.x;
            for (size_t i = 0; i < BLOCK_TILES; i++)
                entries[i] |= beside[i] & move_of(opposite(way)) ? move_of(way) : 0;
        }
        exits = entries;
    }
    Square *squares = loading->block->exits;
    for (size_t i = 0; i < BLOCK_TILES; i++)
        squares[0].moves[i] = exits[i];
    loading->grid->kernel->transpose(&squares[1], &squares[0]);
}

CPU_DISPATCHED void block_load(Block *block, const BlockGrid *grid, const Walker *walker,
                               Point origin)
{
    enum { MARGIN = 2 * BLOCK_SIDE };
    const MoveTable *table = grid->table;
    const Map *map = table->map;
    Moves moves[MARGIN + BLOCK_TILES + MARGIN] = {0};
    Loading loading = {
        block,         grid, walker, MIN(BLOCK_SIDE, map->height - origin.y), map_tile(map, origin),
        moves + MARGIN};
    bool has_warps = grid->metric.takes_links && (map_has(map, WARP) || map_has(map, PORTAL));
    block->origin = origin;
    block->prices = grid->prices;
    block->has_tolls = false;
    block->is_open = read_moves(&loading) == (table->rules.four_moves ? STRAIGHT_MOVES : ALL_MOVES);
    double uniform = uniform_ground(&loading);
    for (size_t i = 0; uniform > 0 && i < BLOCK_TILES; i++)
        block->grounds[0].at[i] = block->grounds[1].at[i] = uniform;
    if (uniform == 0) {
        read_grounds(&loading);
        grid->kernel->transpose(&block->grounds[1], &block->grounds[0]);
    }
    for (int y = 0; table->passages.count > 0 && y < loading.rows; y++)
        read_doors(&loading, y);
    for (int y = 0; has_warps && y < loading.rows; y++)
        read_warps(&loading, y);
    if (!block->is_open)
        list_exits(&loading);
}

bool block_arrives_by(const Block *block, Point to, Direction way)
{
    const StepPrices *prices = &block->prices;
    Point end = {to.x - block->origin.x, to.y - block->origin.y};
    Point start = point_step(end, opposite(way));
    double length = is_diagonal(way) ? prices->diagonal : prices->straight;
    int from = start.y * BLOCK_SIDE + start.x;
    int onto = end.y * BLOCK_SIDE + end.x;
    if (!is_in_block(start) || length == 0 ||
        !(block->is_open || block->exits[0].moves[from] & move_of(way)))
        return false;
    const double *distances = block->distances.at;
    double distance = distances[from];
    distance += prices->pays_leaving ? length * block->grounds[0].at[from] : 0;
    distance += prices->pays_entering ? length * block->grounds[0].at[onto] : 0;
    if (block->has_tolls && !is_diagonal(way))
        distance += block->tolls[sweep_along(way)].at[cell_in_sweep(end, sweep_along(way))];
    // Allowing for rounding lets a route keep its direction among equally cheap ones.
    return distances[from] < distances[onto] && distance <= distances[onto] * (1 + 1e-15);
}
