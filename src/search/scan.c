#include "search/scan.h"

typedef struct {
    const Sight *sight;
    Tile origin;
    Point point;
    Tile other_end;
    Jumps *jumps;
} Scan;

// A straight line of sight, which may move sideways along a diagonal.
typedef struct {
    const Word *links;
    const Word *stops;
    size_t at; // in the planes
    bool forward;
    size_t limit; // how many steps are still worth looking along
} Ray;

static ALWAYS_INLINE Ray ray_from(const Scan *scan, Direction way, Stops stops)
{
    const Sight *sight = scan->sight;
    bool across = way == EAST || way == WEST;
    const Planes *planes = across ? &sight->rows : &sight->columns;
    size_t in_columns =
        (size_t)(scan->point.x + 1) * sight->column_stride + (size_t)(scan->point.y + 1);
    return (Ray){planes->links, planes->stops[stops], across ? scan->origin : in_columns,
                 way == EAST || way == SOUTH, MAX_SIDE};
}

// The two casts shorten the ray to what is open, and return the steps to the stop that ends it, or
// 0. A link belongs to the tile before it, which is why they differ.
static ALWAYS_INLINE size_t cast_forward(Ray *ray)
{
    size_t w = ray->at / WORD_BITS;
    Word here = (Word)1 << (ray->at % WORD_BITS);
    Word stops = ray->stops[w] & ~here;
    Word ends = (~ray->links[w] | stops) & -here;
    while (!ends) {
        if (++w * WORD_BITS > ray->at + ray->limit)
            return 0;
        stops = ray->stops[w];
        ends = ~ray->links[w] | stops;
    }
    size_t steps = w * WORD_BITS + (size_t)__builtin_ctzll(ends) - ray->at;
    bool stopped = (stops & ends & -ends) != 0 && steps <= ray->limit;
    ray->limit = MIN(ray->limit, steps - stopped);
    return stopped ? steps : 0;
}

static ALWAYS_INLINE size_t cast_backward(Ray *ray)
{
    size_t w = ray->at / WORD_BITS;
    Word ends = (~ray->links[w] | ray->stops[w]) & (((Word)1 << (ray->at % WORD_BITS)) - 1);
    while (!ends) {
        if (w-- * WORD_BITS + ray->limit <= ray->at)
            return 0;
        ends = ~ray->links[w] | ray->stops[w];
    }
    unsigned bit = WORD_BITS - 1 - (unsigned)__builtin_clzll(ends);
    size_t steps = ray->at - w * WORD_BITS - bit;
    bool stopped = (ray->links[w] >> bit & 1) && steps <= ray->limit;
    ray->limit = MIN(ray->limit, steps - 1);
    return stopped ? steps : 0;
}

static ALWAYS_INLINE size_t cast(Ray *ray)
{
    return ray->limit == 0 ? 0 : ray->forward ? cast_forward(ray) : cast_backward(ray);
}

static ALWAYS_INLINE Tile tile_along(const Scan *scan, Tile tile, Direction way, size_t steps)
{
    return tile + (Tile)steps * (Tile)scan->sight->board->map->offsets[way];
}

static ALWAYS_INLINE bool report(const Scan *scan, Tile corner, size_t length, Course course)
{
    const Sight *sight = scan->sight;
    return array_push(scan->jumps, (Jump){(double)(int64_t)length * sight->ground,
                                          ranked_before(&sight->corners, corner), course});
}

static ALWAYS_INLINE Course heading(Direction way)
{
    return (Course){way & 7, way & 7, false};
}

static ALWAYS_INLINE Moves ways_on(const Board *board, Tile tile, Direction arrival)
{
    return board->moves[tile] & (Moves)~move_of(opposite(arrival));
}

static ALWAYS_INLINE bool scan_straight(const Scan *scan, Direction way)
{
    const Sight *sight = scan->sight;
    Ray ray = ray_from(scan, way, ANY_TURN);
    size_t steps = cast(&ray);
    if (steps == 0)
        return true;
    Tile tile = tile_along(scan, scan->origin, way, steps);
    Course course = heading(way);
    for (; !bits_test(sight->corners.bits, tile); steps++) {
        if (tile == scan->other_end)
            return array_push(scan->jumps,
                              (Jump){(double)steps * STRAIGHT * sight->ground, NO_CORNER,
                                     (Course){course.leaves, way & 7, true}});
        Moves onward = ways_on(sight->board, tile, way);
        if (!onward || tile == scan->origin)
            return true;
        way = moves_take(&onward);
        tile = map_step(sight->board->map, tile, way);
        course.winds = true;
    }
    course.arrives = way & 7;
    return report(scan, tile, steps * STRAIGHT, course);
}

// Casts the ray from `tile`, which is `length` into the jump, and reports what it meets.
static ALWAYS_INLINE bool look(const Scan *scan, Ray *ray, Tile tile, Direction way, size_t length,
                               Direction quadrant)
{
    size_t steps = cast(ray);
    return steps == 0 || report(scan, tile_along(scan, tile, way, steps), length + steps * STRAIGHT,
                                heading(quadrant));
}

// Walks a spine into the quadrant and casts rays from each tile of it: with 8 moves a diagonal
// with rays both across and along, with 4 a column with rays across.
static ALWAYS_INLINE bool scan_quadrant(const Scan *scan, Direction quadrant, bool four_moves)
{
    const Moves *moves = scan->sight->board->moves;
    Point delta = direction_delta(quadrant);
    Direction across = delta.x > 0 ? EAST : WEST;
    Direction along = delta.y > 0 ? SOUTH : NORTH;
    Stops family = delta.x == delta.y ? FALLING : RISING;
    Ray row = ray_from(scan, across, family);
    Ray column = ray_from(scan, along, family);
    (void)cast(&row);
    (void)cast(&column);
    Tile spine = tile_along(scan, 0, four_moves ? along : quadrant, 1);
    size_t column_step = (size_t)(delta.x * (ptrdiff_t)scan->sight->column_stride + delta.y);

    Tile tile = scan->origin;
    for (size_t steps = 1;; steps++) {
        if (four_moves ? steps > column.limit || row.limit == 0
                       : !(moves[tile] & move_of(quadrant)))
            return true;
        tile += spine;
        size_t length = steps * (four_moves ? STRAIGHT : DIAGONAL);
        if (!four_moves && bits_test(row.stops, tile))
            return report(scan, tile, length, heading(quadrant));
        row.at = tile;
        column.at += column_step;
        if (!look(scan, &row, tile, across, length, quadrant) ||
            (!four_moves && !look(scan, &column, tile, along, length, quadrant)))
            return false;
    }
}

static ALWAYS_INLINE bool scan_each(const Scan *scan, Moves headings, bool four_moves)
{
#pragma GCC unroll 8
    for (Direction way = NORTH; way <= NORTHWEST; way++)
        if (headings & move_of(way) &&
            !(is_diagonal(way) ? scan_quadrant(scan, way, four_moves) : scan_straight(scan, way)))
            return false;
    return true;
}

CPU_DISPATCHED static bool scan_headings(const Sight *sight, Tile origin, Tile other_end,
                                         Moves headings, Jumps *jumps)
{
    Scan scan = {sight, origin, map_point(sight->board->map, origin), other_end, jumps};
    return sight->board->rules.four_moves ? scan_each(&scan, headings, true)
                                          : scan_each(&scan, headings, false);
}

// The straight moves from a tile, and the quadrants whose first block is open.
static ALWAYS_INLINE Moves open_headings(const Board *board, Tile tile)
{
    Moves moves = board->moves[tile];
    if (!board->rules.four_moves)
        return moves;
    // Each neighbour's moves say whether the far sides of the two blocks beside it are open.
    Moves north = board->moves[tile - board->map->stride];
    Moves south = board->moves[tile + board->map->stride];
    Moves east = board->moves[tile + 1];
    Moves west = board->moves[tile - 1];
    int near = moves << 1 & (moves >> 1 | moves << 7);
    int far_rows =
        (north >> 1 & 0x02) | (south << 1 & 0x08) | (south >> 1 & 0x20) | (north << 1 & 0x80);
    int far_columns =
        (east << 1 & 0x02) | (east >> 1 & 0x08) | (west << 1 & 0x20) | (west << 7 & 0x80);
    return (Moves)(moves | (near & far_rows & far_columns));
}

bool scan_from_end(const Sight *sight, Tile end, Tile other_end, Jumps *jumps)
{
    return scan_headings(sight, end, other_end, open_headings(sight->board, end), jumps) &&
           (!bits_test(sight->corners.bits, end) ||
            array_push(jumps, (Jump){.corner = ranked_before(&sight->corners, end)}));
}

bool scan_from_corner(const Sight *sight, Tile corner, Moves headings, Jumps *jumps)
{
    headings &= open_headings(sight->board, corner);
    if (headings & DIAGONAL_MOVES && !bits_test(sight->rows.stops[FALLING], corner))
        headings &= (Moves) ~(move_of(SOUTHEAST) | move_of(NORTHWEST));
    if (headings & DIAGONAL_MOVES && !bits_test(sight->rows.stops[RISING], corner))
        headings &= (Moves) ~(move_of(NORTHEAST) | move_of(SOUTHWEST));
    return scan_headings(sight, corner, 0, headings, jumps);
}

bool scan_passages(const Sight *sight, Tile corner, Jumps *jumps)
{
    const Board *board = sight->board;
    for (Moves moves = board->passages.count ? board->moves[corner] & STRAIGHT_MOVES : 0; moves;) {
        Direction way = moves_take(&moves);
        uint32_t next = ranked_before(&sight->corners, map_step(board->map, corner, way));
        if (!step_is_plain(board->map, corner, way) &&
            !array_push(jumps,
                        (Jump){weights_symmetric(sight->weights, corner, way), next, heading(way)}))
            return false;
    }
    return true;
}

double scan_straight_to(const Sight *sight, Tile from, Tile to)
{
    const Board *board = sight->board;
    Leg legs[2];
    legs_between(board->rules, map_point(board->map, from), map_point(board->map, to), legs);
    double length = 0;
    for (const Leg *leg = legs; leg < legs + 2; leg++) {
        for (int step = 0; step < leg->steps; step++) {
            if (!board_allows(board, from, leg->direction) ||
                (board->passages.count && !step_is_plain(board->map, from, leg->direction)))
                return INFINITY;
            from = map_step(board->map, from, leg->direction);
        }
        length += leg->steps * step_length(leg->direction);
    }
    return length * sight->ground;
}

bool scan_walk(const Sight *sight, Tile from, Tile to, Course course, Path *path)
{
    const Board *board = sight->board;
    if (!course.winds) {
        Leg legs[2];
        legs_between(board->rules, map_point(board->map, from), map_point(board->map, to), legs);
        return path_add(path, legs[0].direction, (size_t)legs[0].steps) &&
               path_add(path, legs[1].direction, (size_t)legs[1].steps);
    }
    for (Direction way = course.leaves; array_push(path, (uint8_t)way);) {
        from = map_step(board->map, from, way);
        if (from == to)
            return true;
        way = moves_take(&(Moves){ways_on(board, from, way)});
    }
    return false;
}
