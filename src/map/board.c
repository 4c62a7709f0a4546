#include "map/board.h"

#include "base/compiler.h"

static ALWAYS_INLINE Moves open_if(const uint8_t *tile, ptrdiff_t offset)
{
    return tile[offset] != KIND_WALL ? ALL_MOVES : 0;
}

// What rules_judge() says where there are only walls and plain tiles, in a form that vectorises.
CPU_DISPATCHED static void compile_open_ground(const Map *map, Rules rules, Moves *restrict moves)
{
    const uint8_t *restrict tiles = map->tiles;
    ptrdiff_t row = map->stride;
    Moves allowed = rules.four_moves ? STRAIGHT_MOVES : ALL_MOVES;
    Moves one_will_do = rules.corners == CUT_ONE ? ALL_MOVES : 0;
    Moves none_will_do = rules.corners == CUT_BOTH ? ALL_MOVES : 0;
    size_t end = map->size - map->stride - 1;
    for (size_t i = map->stride + 1; i < end; i++) {
        const uint8_t *at = tiles + i;
        Moves north = open_if(at, -row);
        Moves east = open_if(at, 1);
        Moves south = open_if(at, row);
        Moves west = open_if(at, -1);
        Moves straight = (north & 0x01) | (east & 0x04) | (south & 0x10) | (west & 0x40);
        Moves diagonal = (open_if(at, 1 - row) & 0x02) | (open_if(at, row + 1) & 0x08) |
                         (open_if(at, row - 1) & 0x20) | (open_if(at, -row - 1) & 0x80);
        Moves left_way = (north & 0x02) | (east & 0x08) | (south & 0x20) | (west & 0x80);
        Moves right_way = (east & 0x02) | (south & 0x08) | (west & 0x20) | (north & 0x80);
        diagonal &= (left_way & right_way) | ((left_way | right_way) & one_will_do) | none_will_do;
        moves[i] = (straight | diagonal) & allowed & open_if(at, 0);
    }
}

// Takes out of a tile's moves those that the full rules forbid, and lists its passages.
static bool compile_tile(Board *board, Tile tile)
{
    const Map *map = board->map;
    for (Moves moves = board->moves[tile]; moves;) {
        Direction direction = moves_take(&moves);
        bool legal = rules_judge(map, board->rules, tile, direction) == STEP_LEGAL;
        if (legal && !step_is_plain(map, tile, direction) &&
            !array_push(&board->passages, (Step){tile, direction}))
            return false;
        if (!legal || (step_needs(map, tile, direction) & ~board->keys))
            board->moves[tile] &= (Moves)~move_of(direction);
    }
    return true;
}

static bool compile_near_fixtures(Board *board)
{
    Tiles near = {0};
    bool ok = true;
    EACH(const Tile, fixture, &board->fixtures) {
        if (is_plain(board->map, *fixture))
            continue;
        ok = ok && array_push(&near, *fixture);
        for (Direction direction = NORTH; ok && direction <= NORTHWEST; direction += 2)
            ok = array_push(&near, map_step(board->map, *fixture, direction));
        // A tile diagonal to the fixture loses only the step onto it.
        for (Direction direction = NORTHEAST; direction <= NORTHWEST; direction += 2)
            board->moves[map_step(board->map, *fixture, direction)] &=
                (Moves)~move_of(opposite(direction));
    }
    tiles_make_set(&near);
    EACH(const Tile, tile, &near)
        ok = ok && compile_tile(board, *tile);
    array_free(&near);
    return ok;
}

bool board_init(Board *board, const Map *map, Rules rules, KeySet keys)
{
    *board = (Board){.map = map, .rules = rules, .keys = keys};
    board->moves = memory_zeroed(map->size, sizeof(Moves));
    if (!board->moves || !map_list_fixtures(map, &board->fixtures))
        return false;
    compile_open_ground(map, rules, board->moves);
    if (!map->east_edges)
        return compile_near_fixtures(board);
    for (Tile tile = 0; tile < map->size; tile++)
        if (!compile_tile(board, tile))
            return false;
    return true;
}

void board_free(Board *board)
{
    free(board->moves);
    free(board->fixtures.items);
    free(board->passages.items);
    *board = (Board){0};
}
