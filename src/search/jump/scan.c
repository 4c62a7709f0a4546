#include "search/jump/scan.h"

#include "search/jump/ray.h"

typedef struct {
    const JumpGrid *grid;
    Tile origin;
    Point point;
    Tile other_end;
    bool from_corner;
    Jumps *jumps;
    const Word *wanted; // only when scanning for jump points
} Scan;

static ALWAYS_INLINE Ray ray_from(const Scan *scan, Direction way, CornerFamily stops)
{
    const JumpGrid *grid = scan->grid;
    bool across = way == EAST || way == WEST;
    const ScanPlanes *planes = across ? &grid->rows : &grid->columns;
    size_t in_columns =
        (size_t)(scan->point.x + 1) * grid->column_stride + (size_t)(scan->point.y + 1);
    return (Ray){planes->steps, planes->stops[stops], across ? scan->origin : in_columns,
                 way == EAST || way == SOUTH, MAX_SIDE};
}

static ALWAYS_INLINE Tile tile_along(const Scan *scan, Tile tile, Direction way, size_t steps)
{
    return tile + (Tile)steps * (Tile)scan->grid->table->map->offsets[way];
}

static ALWAYS_INLINE double length_of(size_t straight_steps)
{
    return (double)(int64_t)(straight_steps * STRAIGHT);
}

static ALWAYS_INLINE Jump jump_to(const JumpGrid *grid, Tile corner, double length, Heading heading)
{
    return jump_in(heading, jump_grid_corner_at(grid, corner), length * grid->ground);
}

// Follows a corridor one tile wide, round its bends, until it forks or ends.
static ALWAYS_INLINE bool scan_corridor(const Scan *scan, Direction leaves)
{
    const JumpGrid *grid = scan->grid;
    const MoveTable *table = grid->table;
    bool has_passages = grid->has_passages;
    if (has_passages && !step_is_plain(table->map, scan->origin, leaves))
        return true;
    Tile tile = scan->origin;
    Direction way = leaves;
    for (size_t steps = 1;; steps++) {
        tile = map_step(table->map, tile, way);
        Moves onward = scan_ways_on(table, tile, way);
        bool is_corner = onward & (onward - 1) || (has_passages && jump_grid_is_corner(grid, tile));
        if (is_corner || tile == scan->other_end) {
            Jump jump = jump_to(grid, tile, length_of(steps), heading_of(leaves));
            jump.corner = is_corner ? jump.corner : NO_CORNER;
            jump.shape = (JumpShape){heading_of(way) & 15, true, leaves & 7};
            return array_push(scan->jumps, jump);
        }
        if (!onward || tile == scan->origin)
            return true;
        way = moves_take(&onward);
    }
}

static ALWAYS_INLINE bool scan_straight(const Scan *scan, Ray ray, Direction way)
{
    size_t steps = ray_cast(&ray, true);
    return steps == 0 ||
           array_push(scan->jumps, jump_to(scan->grid, tile_along(scan, scan->origin, way, steps),
                                           length_of(steps), heading_of(way)));
}

// Casts the ray from `tile`, which is `length` into the jump, and puts any jump found at `end`. It
// returns the new end. The jump has its corner's tile, and not yet its number.
static ALWAYS_INLINE Jump *scan_ray(const Scan *scan, Ray *ray, Tile tile, Direction way,
                                    double length, Heading heading, Jump *end)
{
    size_t steps = ray_cast(ray, false);
    if (steps > 0)
        *end++ = jump_in(heading, tile_along(scan, tile, way, steps), length + length_of(steps));
    return end;
}

// Walks a spine into the quadrant and casts rays from each tile of it: with 8 moves a diagonal
// with rays both across and along, with 4 a column with rays across.
static ALWAYS_INLINE bool scan_quadrant(const Scan *scan, Direction quadrant, bool four_moves)
{
    const Word *blocks = scan->grid->open_blocks;
    Tile to_block = jump_grid_block_offset(scan->grid, quadrant);
    Point delta = direction_delta(quadrant);
    Direction across = delta.x > 0 ? EAST : WEST;
    Direction along = delta.y > 0 ? SOUTH : NORTH;
    CornerFamily family = delta.x == delta.y ? FALLING : RISING;
    Heading diagonal = heading_of(quadrant);
    Heading lean = across == turned(quadrant, 1) ? 1 : -1U;
    Ray row = ray_from(scan, across, family);
    Ray column = ray_from(scan, along, family);
    if (scan->from_corner && !bits_test(row.stops, scan->origin))
        return true;
    (void)ray_cast(&row, true);
    (void)ray_cast(&column, true);
    Tile spine = tile_along(scan, 0, four_moves ? along : quadrant, 1);
    size_t column_step = (size_t)(delta.x * (ptrdiff_t)scan->grid->column_stride + delta.y);

    // Every jump shortens a ray or ends the spine, so room for them all can be made first.
    Jumps *jumps = scan->jumps;
    if (!array_reserve(jumps, row.limit + column.limit + 1))
        return false;
    Jump *end = jumps->items + jumps->count;
    Tile tile = scan->origin;
    for (size_t steps = 1;; steps++) {
        if (four_moves ? steps > column.limit || row.limit == 0
                       : !bits_test(blocks, tile + to_block))
            break;
        tile += spine;
        double length = (double)(int64_t)steps * (four_moves ? STRAIGHT : scan->grid->diagonal);
        if (!four_moves && bits_test(row.stops, tile)) {
            *end++ = jump_in(diagonal, tile, length);
            break;
        }
        row.at = tile;
        column.at += column_step;
        Heading heading = four_moves ? diagonal : diagonal + lean;
        end = scan_ray(scan, &row, tile, across, length, heading, end);
        if (!four_moves)
            end = scan_ray(scan, &column, tile, along, length, diagonal - lean, end);
    }
    // Apart from the scan, these loads can all wait for memory at once.
    for (Jump *jump = jumps->items + jumps->count; jump < end; jump++) {
        jump->corner = jump_grid_corner_at(scan->grid, jump->corner);
        jump->weight *= scan->grid->ground;
    }
    jumps->count = (size_t)(end - jumps->items);
    return true;
}

static ALWAYS_INLINE bool leads_into_corridor(Moves moves, Direction way)
{
    return (moves & moves_turned(move_of(NORTHWEST) | move_of(NORTH) | move_of(NORTHEAST),
                                 (int)way)) == move_of(way);
}

static ALWAYS_INLINE bool is_always_stopped_at(const Scan *scan, Tile corner)
{
    return bits_test(scan->wanted, corner) ||
           (scan->grid->has_passages && bits_test(scan->grid->passage_ends, corner));
}

static ALWAYS_INLINE bool add_jump_point(const Scan *scan, Tile tile, double length,
                                         Direction arrival)
{
    Jump jump = jump_to(scan->grid, tile, length, heading_of(arrival));
    jump.shape.enters = DIAGONALS_FIRST;
    return array_push(scan->jumps, jump);
}

// Like scan_straight(), but on past the corners that a route this way has no need to turn at.
static ALWAYS_INLINE bool scan_ray_to_jump_point(const Scan *scan, Ray ray, Tile tile,
                                                 Direction way, double length)
{
    for (size_t steps; (steps = ray_cast(&ray, true)) > 0; ray.limit = MAX_SIDE) {
        tile = tile_along(scan, tile, way, steps);
        length += length_of(steps);
        ray.at += ray.forward ? steps : -steps;
        Moves moves = scan->grid->table->moves[tile];
        if (scan_forced_ways(moves, way) || leads_into_corridor(moves, way) ||
            is_always_stopped_at(scan, tile))
            return add_jump_point(scan, tile, length, way);
    }
    return true;
}

static ALWAYS_INLINE bool scan_quadrant_to_jump_points(const Scan *scan, Direction quadrant)
{
    const JumpGrid *grid = scan->grid;
    Point delta = direction_delta(quadrant);
    Direction across = delta.x > 0 ? EAST : WEST;
    Direction along = delta.y > 0 ? SOUTH : NORTH;
    Ray row = ray_from(scan, across, EITHER);
    Ray column = ray_from(scan, along, EITHER);
    Tile to_block = jump_grid_block_offset(grid, quadrant);
    Tile spine = tile_along(scan, 0, quadrant, 1);
    size_t column_step = (size_t)(delta.x * (ptrdiff_t)grid->column_stride + delta.y);
    double length = grid->diagonal;
    for (Tile tile = scan->origin; bits_test(grid->open_blocks, tile + to_block);
         length += grid->diagonal) {
        row.at = tile += spine;
        column.at += column_step;
        if (bits_test(row.stops, tile)) {
            Moves moves = grid->table->moves[tile];
            if (leads_into_corridor(moves, across) || leads_into_corridor(moves, along) ||
                is_always_stopped_at(scan, tile))
                return add_jump_point(scan, tile, length, quadrant);
        }
        if (!scan_ray_to_jump_point(scan, row, tile, across, length) ||
            !scan_ray_to_jump_point(scan, column, tile, along, length))
            return false;
    }
    return true;
}

typedef enum { CORNERS_BY_FOUR, CORNERS_BY_EIGHT, JUMP_POINTS } ScanTarget;

static ALWAYS_INLINE bool scan_way(const Scan *scan, Direction way, ScanTarget target)
{
    if (is_diagonal(way))
        return target == JUMP_POINTS ? scan_quadrant_to_jump_points(scan, way)
                                     : scan_quadrant(scan, way, target == CORNERS_BY_FOUR);
    Ray ray = ray_from(scan, way, EITHER);
    return target == JUMP_POINTS ? scan_ray_to_jump_point(scan, ray, scan->origin, way, 0)
                                 : scan_straight(scan, ray, way);
}

static ALWAYS_INLINE bool scan_each(const Scan *scan, Moves ways, ScanTarget target)
{
    const JumpGrid *grid = scan->grid;
    Moves diagonals = jump_grid_open_diagonals(grid, scan->origin);
    Moves straights = grid->table->moves[scan->origin] & STRAIGHT_MOVES;
    ways &= diagonals | straights;
    // Where corners may be cut, a corridor's bends have corners, and it is scanned like the rest.
    Moves beside_blocks = moves_turned(diagonals, -1) | moves_turned(diagonals, 1);
    Moves corridors = grid->cuts_corners ? 0 : ways & straights & (Moves)~beside_blocks;
    ways &= (Moves)~corridors;
    while (corridors)
        if (!scan_corridor(scan, moves_take(&corridors)))
            return false;

#pragma GCC unroll 8
    for (Direction way = NORTH; way <= NORTHWEST; way++)
        if (ways & move_of(way) && !scan_way(scan, way, target))
            return false;
    return true;
}

CPU_DISPATCHED static bool scan_ways(const JumpGrid *grid, Tile origin, Tile other_end,
                                     bool from_corner, Moves ways, Jumps *jumps)
{
    Scan scan = {grid, origin, map_point(grid->table->map, origin), other_end, from_corner, jumps};
    return grid->table->rules.four_moves ? scan_each(&scan, ways, CORNERS_BY_FOUR)
                                         : scan_each(&scan, ways, CORNERS_BY_EIGHT);
}

bool scan_from_end(const JumpGrid *grid, Tile end, Tile other_end, Jumps *jumps)
{
    return scan_ways(grid, end, other_end, false, ALL_MOVES, jumps) &&
           (!jump_grid_is_corner(grid, end) ||
            array_push(jumps, (Jump){.corner = jump_grid_corner_at(grid, end)}));
}

// The single steps from a corner that no scan takes: through doors, and cutting corners.
static ALWAYS_INLINE bool scan_steps(const JumpGrid *grid, Tile corner, Moves ways, Jumps *jumps)
{
    const MoveTable *table = grid->table;
    Moves moves = 0;
    if (grid->has_passages && bits_test(grid->passage_ends, corner))
        moves = STRAIGHT_MOVES;
    if (grid->cuts_corners)
        moves |= ways & DIAGONAL_MOVES & (Moves)~jump_grid_open_diagonals(grid, corner);
    for (moves &= table->moves[corner]; moves;) {
        Direction way = moves_take(&moves);
        if (!is_diagonal(way) && step_is_plain(table->map, corner, way))
            continue;
        Jump jump =
            jump_to(grid, map_step(table->map, corner, way), grid->diagonal, heading_of(way));
        jump.is_passage = !is_diagonal(way);
        if (jump.is_passage)
            jump.weight = weights_symmetric(grid->weights, corner, way);
        if (!array_push(jumps, jump))
            return false;
    }
    return true;
}

CPU_DISPATCHED bool scan_from_corner(const JumpGrid *grid, Tile corner, Moves ways, Jumps *jumps)
{
    return scan_ways(grid, corner, 0, true, ways, jumps) && scan_steps(grid, corner, ways, jumps);
}

CPU_DISPATCHED bool scan_for_jump_points(const JumpGrid *grid, Tile from, Moves ways,
                                         const Word *wanted, Jumps *jumps)
{
    Scan scan = {grid, from, map_point(grid->table->map, from), .jumps = jumps, .wanted = wanted};
    return scan_each(&scan, ways, JUMP_POINTS) && scan_steps(grid, from, ways, jumps);
}

double scan_straight_to(const JumpGrid *grid, Tile from, Tile to)
{
    const MoveTable *table = grid->table;
    Leg legs[2];
    legs_between(table->rules, map_point(table->map, from), map_point(table->map, to), legs);
    double length = 0;
    for (const Leg *leg = legs; leg < legs + 2; leg++) {
        for (int step = 0; step < leg->steps; step++) {
            if (!move_table_allows(table, from, leg->direction) ||
                (grid->has_passages && !step_is_plain(table->map, from, leg->direction)))
                return INFINITY;
            from = map_step(table->map, from, leg->direction);
        }
        length += leg->steps * (is_diagonal(leg->direction) ? grid->diagonal : STRAIGHT);
    }
    return length * grid->ground;
}
