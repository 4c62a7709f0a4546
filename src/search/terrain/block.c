#include "search/terrain/block.h"

// A unit is sought among the multiples of MIN_COST. With more than this many units to a step,
// distances would soon pass 31 bits.
enum { MOST_UNITS = 4096 };

// The direction of each square in SweepSteps.
static const Direction WAYS[SWEEP_COUNT][3] = {
    [SWEEP_SOUTH] = {SOUTHEAST, SOUTH, SOUTHWEST},
    [SWEEP_NORTH] = {NORTHEAST, NORTH, NORTHWEST},
    [SWEEP_EAST] = {SOUTHEAST, EAST, NORTHEAST},
    [SWEEP_WEST] = {SOUTHWEST, WEST, NORTHWEST},
};

static bool count_units(double cost, double unit, uint32_t *units)
{
    *units = (uint32_t)(cost / unit + 0.5);
    return fabs(*units * unit - cost) <= 1e-13 * cost;
}

// Lowers `common` to its greatest common divisor with a cost, both counted in MIN_COST.
static bool share_unit(uint32_t *common, double cost)
{
    uint32_t other = 0;
    bool whole = count_units(cost, MIN_COST, &other);
    while (other) {
        uint32_t rest = *common % other;
        *common = other;
        other = rest;
    }
    return whole;
}

bool block_grid_init(BlockGrid *grid, const MoveTable *table, const Weights *weights)
{
    const Map *map = table->map;
    *grid = (BlockGrid){table, sweep_fastest_kernel(),
                        .columns = MAX((map->width + BLOCK_PITCH - 2) / BLOCK_PITCH, 1),
                        .rows = MAX((map->height + BLOCK_PITCH - 2) / BLOCK_PITCH, 1)};
    uint32_t common = 0;
    double highest_toll = 0;
    bool whole = share_unit(&common, weights->cheapest);
    for (int number = FIRST_FREE_KIND; whole && number < (int)map->kind_count; number++) {
        const Kind *kind = &map->kinds[number];
        whole = share_unit(&common, kind->cost) && share_unit(&common, kind->toll);
        highest_toll = MAX(highest_toll, kind->toll);
        grid->has_doors |= is_door(kind);
    }
    grid->unit = common * MIN_COST;
    double most_units =
        (weights->highest_ground * weights->cheapest + 2 * highest_toll) / grid->unit;
    if (!whole || most_units > MOST_UNITS)
        return false;

    // The mean of two costs is kept as their sum.
    uint32_t halves = table->rules.step_cost == COST_MEAN ? 2 : 1;
    grid->scale = halves * (uint32_t)lround(weights->cheapest / grid->unit);
    grid->step_limit = halves * DIAGONAL * (uint32_t)ceil(most_units);
    grid->grounds[KIND_WALL] = 1; // any will do, since no move enters a wall
    for (int number = FIRST_FREE_KIND; number < MIN((int)map->kind_count, BYTE_KINDS); number++)
        count_units(map->kinds[number].cost, grid->unit, &grid->grounds[number]);
    return true;
}

// A tile's moves in the low byte, and its ground above them. Reading beside a corner of the square
// finds zeros, which have no moves.
typedef struct {
    uint32_t before[8];
    Square cells;
    uint32_t after[8];
} PaddedSquare;

// The moves that leave a block by the side in this straight direction.
static ALWAYS_INLINE uint32_t moves_towards(Direction side)
{
    return move_of(turned(side, -1)) | move_of(side) | move_of(turned(side, 1));
}

static ALWAYS_INLINE bool read_grounds(uint32_t *restrict row, const BlockGrid *grid, Tile first)
{
    const Map *map = grid->table->map;
    const uint8_t *tiles = map->tiles + first;
    for (size_t x = 0; x < BLOCK_SIDE; x++)
        row[x] = grid->grounds[tiles[x]];
    for (Tile x = 0; (map->own_costs || map->wide_kinds) && x < BLOCK_SIDE; x++)
        if (!row[x] && !count_units(map_cost(map, first + x), grid->unit, &row[x]))
            return false;
    return true;
}

// A row may run past the map's east side into the next row, but the wall between keeps it
// unreached.
static ALWAYS_INLINE bool read_cells(Square *restrict cells, const BlockGrid *grid, Point origin)
{
    const Map *map = grid->table->map;
    size_t rows = (size_t)MIN(BLOCK_SIDE, map->height - origin.y);
    Tile corner = map_tile(map, origin);
    const uint32_t out_of_column[BLOCK_SIDE] = {moves_towards(WEST), [BLOCK_PITCH] =
                                                                         moves_towards(EAST)};
    for (size_t y = 0; y < rows; y++)
        if (!read_grounds(cells->at + y * BLOCK_SIDE, grid, corner + (Tile)y * map->stride))
            return false;
    for (size_t y = 0; y < rows; y++) {
        const Moves *moves = grid->table->moves + corner + y * map->stride;
        uint32_t *row = cells->at + y * BLOCK_SIDE;
        uint32_t out_of_row = y % BLOCK_PITCH ? 0 : moves_towards(y ? SOUTH : NORTH);
#pragma GCC unroll 1
        for (size_t x = 0; x < BLOCK_SIDE; x++)
            row[x] = row[x] << 8 | (moves[x] & ~(out_of_row | out_of_column[x]));
    }
    for (size_t i = rows * BLOCK_SIDE; i < BLOCK_TILES; i++)
        cells->at[i] = 0;
    return true;
}

static ALWAYS_INLINE uint32_t weigh(uint32_t from, uint32_t to, Direction way, bool mean)
{
    uint32_t ground = (to >> 8) + (mean ? from >> 8 : 0);
    return ground * (is_diagonal(way) ? DIAGONAL : STRAIGHT) | (~from << (31 - way) & STEP_BLOCKED);
}

static ALWAYS_INLINE void weigh_sweep(Square *restrict steps, const PaddedSquare *padded,
                                      Sweep sweep, bool mean, bool diagonals)
{
    const uint32_t *cells = (const uint32_t *)padded + LENGTH(padded->before);
    int first = sweep % 2 == 0 ? BLOCK_SIDE : 0;
    int back = sweep % 2 == 0 ? -BLOCK_SIDE : BLOCK_SIDE;
    for (int i = first; i < first + BLOCK_TILES - BLOCK_SIDE; i++)
        for (int side = !diagonals; side < 2 + diagonals; side++)
            steps[side].at[i] =
                weigh(cells[i + back + side - 1], cells[i], WAYS[sweep][side], mean);
}

static ALWAYS_INLINE void weigh_sweeps(SweepSteps *steps, const PaddedSquare squares[2], bool mean,
                                       bool diagonals)
{
#pragma GCC unroll 4
    for (Sweep sweep = SWEEP_SOUTH; sweep < SWEEP_COUNT; sweep++)
        weigh_sweep(steps->from[sweep], &squares[sweep / 2], sweep, mean, diagonals);
}

// The weight of a step that ends at `to`, which is counted from the block's origin.
static uint32_t *step_onto(Block *block, Point to, Direction way)
{
    Point delta = direction_delta(way);
    if (delta.y == 0)
        return &block->steps.from[delta.x > 0 ? SWEEP_EAST : SWEEP_WEST][1]
                    .at[to.x * BLOCK_SIDE + to.y];
    return &block->steps.from[delta.y > 0 ? SWEEP_SOUTH : SWEEP_NORTH][1 - delta.x]
                .at[to.y * BLOCK_SIDE + to.x];
}

// Only straight steps pass doors.
static void weigh_doors(Block *block, const BlockGrid *grid, const Walker *walker, int y)
{
    const MoveTable *table = grid->table;
    const Map *map = table->map;
    Tile first = map_tile(map, (Point){block->origin.x, block->origin.y + y});
    double toll_weight = (table->rules.step_cost == COST_MEAN ? 2 : 1) * STRAIGHT / grid->unit;
    for (size_t i = move_table_first_passage(table, first);
         i < table->passages.count && table->passages.items[i].from < first + BLOCK_SIDE; i++) {
        Step step = table->passages.items[i];
        Point to = point_step((Point){(int)(step.from - first), y}, step.direction);
        if ((unsigned)to.x >= BLOCK_SIDE || (unsigned)to.y >= BLOCK_SIDE)
            continue;
        uint32_t *weight = step_onto(block, to, step.direction);
        *weight += (uint32_t)lround(step_toll(map, step.from, step.direction) * toll_weight);
        if (walker && walker_barred_by(walker, step.from, step.direction))
            *weight |= STEP_BLOCKED;
    }
}

CPU_DISPATCHED static bool weigh_ground(SweepSteps *steps, const BlockGrid *grid, Point origin)
{
    PaddedSquare squares[2];
    for (int i = 0; i < 2; i++)
        squares[i].before[LENGTH(squares[i].before) - 1] = squares[i].after[0] = 0;
    if (!read_cells(&squares[0].cells, grid, origin))
        return false;
    grid->kernel->transpose(&squares[1].cells, &squares[0].cells);
    Rules rules = grid->table->rules;
    steps->diagonals = !rules.four_moves;
    if (rules.four_moves)
        weigh_sweeps(steps, squares, rules.step_cost == COST_MEAN, false);
    else if (rules.step_cost == COST_MEAN)
        weigh_sweeps(steps, squares, true, true);
    else
        weigh_sweeps(steps, squares, false, true);
    return true;
}

bool block_load(Block *block, const BlockGrid *grid, const Walker *walker, Point origin)
{
    if (!weigh_ground(&block->steps, grid, origin))
        return false;
    block->origin = origin;
    for (int y = 0; grid->has_doors && y < MIN(BLOCK_SIDE, grid->table->map->height - origin.y);
         y++)
        weigh_doors(block, grid, walker, y);
    return true;
}

bool block_arrives_by(Block *block, Point to, Direction way)
{
    Point from = point_step(to, opposite(way));
    if (!block_contains(block, from) || (is_diagonal(way) && !block->steps.diagonals))
        return false;
    Point within = {to.x - block->origin.x, to.y - block->origin.y};
    return *block_distance(block, from) + *step_onto(block, within, way) ==
           *block_distance(block, to);
}
