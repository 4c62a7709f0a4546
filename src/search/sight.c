#include "search/sight.h"

enum { FALLING, RISING, EITHER }; // the families, by the slope of the strings that wrap them

static int family_of(Direction quadrant)
{
    return quadrant == SOUTHEAST || quadrant == NORTHWEST ? FALLING : RISING;
}

// The one cost of the map's floor and keys; 0 if there are several.
static double plain_cost(const Map *map)
{
    double cost = 0;
    for (int kind = FIRST_FREE_KIND; kind < map->kind_count; kind++) {
        if (map->kinds[kind].feature > KEY)
            continue;
        if (cost > 0 && cost != map->kinds[kind].cost)
            return 0;
        cost = map->kinds[kind].cost;
    }
    return map->own_costs ? 0 : cost;
}

bool sight_applies(const Map *map, Rules rules)
{
    return (rules.four_moves || rules.corners == CUT_NEVER) && plain_cost(map) > 0;
}

static void find_corners(const Board *board, const Links *links, Word *falling, Word *rising)
{
    const Word *east = links->east;
    const Word *south = links->south;
    size_t row = board->map->stride / WORD_BITS;
    for (size_t w = row; w < board->map->size / WORD_BITS - row; w++) {
        Word north = south[w - row];
        Word west = west_of(east, w);
        falling[w] = (north & east[w] & ~(east[w - row] & east_of(south, w - row))) |
                     (south[w] & west & ~(west_of(south, w) & west_of(east, w + row)));
        rising[w] = (south[w] & east[w] & ~(east[w + row] & east_of(south, w))) |
                    (north & west & ~(west_of(east, w - row) & west_of(south, w - row)));
    }
    EACH(const Step, passage, &board->passages) {
        Tile ends[] = {passage->from, map_step(board->map, passage->from, passage->direction)};
        for (size_t i = 0; i < LENGTH(ends); i++) {
            bits_set(falling, ends[i]);
            bits_set(rising, ends[i]);
        }
    }
}

static bool number_corners(Sight *sight)
{
    size_t size = sight->board->map->size;
    Word *either = sight->rows.corners[EITHER] = bits_new(size);
    for (size_t w = 0; either && w < size / WORD_BITS; w++)
        either[w] = sight->rows.corners[FALLING][w] | sight->rows.corners[RISING][w];
    if (!ranked_init(&sight->corners, either, size))
        return false;
    Tile *next = sight->corner_tiles = memory_alloc(sight->corners.total, sizeof(Tile));
    for (size_t w = 0; next && w < size / WORD_BITS; w++)
        for (Word word = sight->corners.bits[w]; word;)
            *next++ = (Tile)(w * WORD_BITS + word_take_lowest(&word));
    return sight->corner_tiles != NULL;
}

bool sight_init(Sight *sight, const Board *board, const Weights *weights)
{
    const Map *map = board->map;
    size_t height = (size_t)map->height + 2;
    *sight = (Sight){
        .board = board,
        .weights = weights,
        .ground = plain_cost(map) / weights->cheapest,
        .rows.corners = {bits_new(map->size), bits_new(map->size)},
        .column_stride = bits_round_up(height),
    };
    Links links = {0};
    bool ok =
        sight->rows.corners[FALLING] && sight->rows.corners[RISING] && links_init(&links, board);
    if (ok) {
        find_corners(board, &links, sight->rows.corners[FALLING], sight->rows.corners[RISING]);
        sight->columns.links = bits_transposed(links.south, map->stride, height);
    }
    sight->rows.links = links.east;
    free(links.south);
    ok = ok && sight->columns.links && number_corners(sight);
    for (int family = FALLING; ok && family <= EITHER; family++) {
        sight->columns.corners[family] =
            bits_transposed(sight->rows.corners[family], map->stride, height);
        ok = sight->columns.corners[family] != NULL;
    }
    return ok;
}

static void planes_free(Planes *planes)
{
    free(planes->links);
    free(planes->corners[FALLING]);
    free(planes->corners[RISING]);
}

void sight_free(Sight *sight)
{
    planes_free(&sight->rows);
    planes_free(&sight->columns);
    free(sight->columns.corners[EITHER]);
    ranked_free(&sight->corners);
    free(sight->corner_tiles);
    *sight = (Sight){0};
}

// A straight line of sight that moves sideways along a diagonal.
typedef struct {
    const Word *links;
    const Word *corners;
    size_t at; // in the planes
    bool forward;
    int limit; // how many steps are still worth looking along
} Ray;

static ALWAYS_INLINE size_t column_index(const Sight *sight, Point point)
{
    return (size_t)(point.x + 1) * sight->column_stride + (size_t)(point.y + 1);
}

static ALWAYS_INLINE Ray ray_from(const Sight *sight, Tile tile, Point point, Direction way,
                                  int family)
{
    bool across = way == EAST || way == WEST;
    const Planes *planes = across ? &sight->rows : &sight->columns;
    return (Ray){planes->links, planes->corners[family],

                 across ? tile : column_index(sight, point), way == EAST || way == SOUTH, MAX_SIDE};
}

// Shortens the ray to what is open. Returns the steps to the corner that ends it, or 0.
static ALWAYS_INLINE int ray_cast(Ray *ray)
{
    for (int done = 0; done < ray->limit; done += WORD_BITS) {
        // Each bit stands for a step: whether it has a link, and whether it lands on a corner.
        size_t link = ray->forward ? ray->at + (size_t)done : ray->at - (size_t)done - WORD_BITS;
        size_t landing = link + ray->forward;
        Word open = bits_window(ray->links, link);
        Word stops = ~open | bits_window(ray->corners, landing);
        if (!stops)
            continue;
        int before = ray->forward ? __builtin_ctzll(stops) : __builtin_clzll(stops);
        if (done + before >= ray->limit)
            break;
        ray->limit = done + before;
        return open >> (ray->forward ? before : WORD_BITS - 1 - before) & 1 ? ray->limit + 1 : 0;
    }
    return 0;
}

static ALWAYS_INLINE bool report(const Sight *sight, Tile corner, int64_t length, Direction heading,
                                 Jumps *jumps)
{
    return array_push(jumps, (Jump){(double)length * sight->ground,
                                    ranked_before(&sight->corners, corner), heading});
}

// Casts the ray from `tile`, which is `length` into the jump, and reports what it meets.
static ALWAYS_INLINE bool look(const Sight *sight, Ray *ray, Tile tile, Direction way,
                               int64_t length, Direction heading, Jumps *jumps)
{
    int steps = ray_cast(ray);
    return steps == 0 || report(sight, tile + (Tile)(steps * sight->board->map->offsets[way]),
                                length + (int64_t)steps * STRAIGHT, heading, jumps);
}

// Walks a spine into the quadrant and casts rays from each tile of it: with 8 moves a diagonal
// with rays both across and along, with 4 a column with rays across.
static ALWAYS_INLINE bool scan_quadrant(const Sight *sight, Tile tile, Point point,
                                        Direction quadrant, bool four_moves, Jumps *jumps)
{
    const Board *board = sight->board;
    Point delta = direction_delta(quadrant);
    Direction across = delta.x > 0 ? EAST : WEST;
    Direction along = delta.y > 0 ? SOUTH : NORTH;
    Direction spine = four_moves ? along : quadrant;
    int family = family_of(quadrant);
    Ray row = ray_from(sight, tile, point, across, family);
    Ray column = ray_from(sight, tile, point, along, family);
    (void)ray_cast(&row);
    (void)ray_cast(&column);
    size_t column_step = (size_t)(delta.x * (ptrdiff_t)sight->column_stride + delta.y);

    for (int steps = 1;; steps++) {
        if (four_moves ? steps > column.limit || row.limit == 0 : !board_allows(board, tile, spine))
            return true;
        tile = map_step(board->map, tile, spine);
        int64_t length = (int64_t)steps * (four_moves ? STRAIGHT : DIAGONAL);
        if (!four_moves && bits_test(row.corners, tile))
            return report(sight, tile, length, quadrant, jumps);
        row.at = tile;
        column.at += column_step;
        if (!look(sight, &row, tile, across, length, quadrant, jumps) ||
            (!four_moves && !look(sight, &column, tile, along, length, quadrant, jumps)))
            return false;
    }
}

static ALWAYS_INLINE bool scan_headings(const Sight *sight, Tile from, Moves headings,
                                        bool four_moves, Jumps *jumps)
{
    Point point = map_point(sight->board->map, from);
#pragma GCC unroll 8
    for (Direction heading = NORTH; heading <= NORTHWEST; heading++) {
        if (!(headings & move_of(heading)))
            continue;
        if (is_diagonal(heading)) {
            if (!scan_quadrant(sight, from, point, heading, four_moves, jumps))
                return false;
        } else {
            Ray ray = ray_from(sight, from, point, heading, EITHER);
            if (!look(sight, &ray, from, heading, 0, heading, jumps))
                return false;
        }
    }
    return true;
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

CPU_DISPATCHED static bool scan(const Sight *sight, Tile from, Moves headings, Jumps *jumps)
{
    return sight->board->rules.four_moves ? scan_headings(sight, from, headings, true, jumps)
                                          : scan_headings(sight, from, headings, false, jumps);
}

bool sight_scan_end(const Sight *sight, Tile end, Jumps *jumps)
{
    return scan(sight, end, open_headings(sight->board, end), jumps) &&
           (!bits_test(sight->corners.bits, end) || report(sight, end, 0, NORTH, jumps));
}

static bool add_passages(const Sight *sight, Tile from, Jumps *jumps)
{
    const Board *board = sight->board;
    for (Moves moves = board->moves[from] & STRAIGHT_MOVES; moves;) {
        Direction way = moves_take(&moves);
        if (step_is_plain(board->map, from, way))
            continue;
        uint32_t corner = ranked_before(&sight->corners, map_step(board->map, from, way));
        if (!array_push(jumps, (Jump){weights_symmetric(sight->weights, from, way), corner, way}))
            return false;
    }
    return true;
}

bool sight_scan_corner(const Sight *sight, Tile corner, Moves headings, Jumps *jumps)
{
    headings &= open_headings(sight->board, corner);
    if (headings & DIAGONAL_MOVES && !bits_test(sight->rows.corners[FALLING], corner))
        headings &= (Moves) ~(move_of(SOUTHEAST) | move_of(NORTHWEST));
    if (headings & DIAGONAL_MOVES && !bits_test(sight->rows.corners[RISING], corner))
        headings &= (Moves) ~(move_of(NORTHEAST) | move_of(SOUTHWEST));
    return scan(sight, corner, headings, jumps) &&
           (sight->board->passages.count == 0 || add_passages(sight, corner, jumps));
}

bool sight_is_clear(const Sight *sight, Tile from, Tile to)
{
    const Board *board = sight->board;
    Leg legs[2];
    legs_between(board->rules, map_point(board->map, from), map_point(board->map, to), legs);
    for (const Leg *leg = legs; leg < legs + 2; leg++) {
        for (int step = 0; step < leg->steps; step++) {
            if (!board_allows(board, from, leg->direction) ||
                (board->passages.count && !step_is_plain(board->map, from, leg->direction)))
                return false;
            from = map_step(board->map, from, leg->direction);
        }
    }
    return true;
}

bool sight_walk(const Sight *sight, Point from, Point to, Path *path)
{
    Leg legs[2];
    legs_between(sight->board->rules, from, to, legs);
    return path_add(path, legs[0].direction, (size_t)legs[0].steps) &&
           path_add(path, legs[1].direction, (size_t)legs[1].steps);
}
