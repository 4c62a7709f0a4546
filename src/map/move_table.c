#include "map/move_table.h"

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
static bool compile_tile(MoveTable *table, Tile tile)
{
    const Map *map = table->map;
    for (Moves moves = table->moves[tile]; moves;) {
        Direction direction = moves_take(&moves);
        bool legal = rules_judge(map, table->rules, tile, direction) == STEP_LEGAL;
        if (legal && !step_is_plain(map, tile, direction) &&
            !array_push(&table->passages, (Step){tile, direction}))
            return false;
        if (!legal || (step_needs(map, tile, direction) & ~table->keys))
            table->moves[tile] &= (Moves)~move_of(direction);
    }
    return true;
}

static bool compile_near_fixtures(MoveTable *table)
{
    Tiles near = {0};
    bool ok = true;
    EACH(const Tile, fixture, &table->fixtures) {
        if (is_plain(table->map, *fixture))
            continue;
        ok = ok && array_push(&near, *fixture);
        for (Direction direction = NORTH; ok && direction <= NORTHWEST; direction += 2)
            ok = array_push(&near, map_step(table->map, *fixture, direction));
        // A tile diagonal to the fixture loses only the step onto it.
        for (Direction direction = NORTHEAST; direction <= NORTHWEST; direction += 2)
            table->moves[map_step(table->map, *fixture, direction)] &=
                (Moves)~move_of(opposite(direction));
    }
    tiles_make_set(&near);
    EACH(const Tile, tile, &near)
        ok = ok && compile_tile(table, *tile);
    array_free(&near);
    return ok;
}

bool move_table_init(MoveTable *table, const Map *map, Rules rules, KeySet keys)
{
    *table = (MoveTable){.map = map, .rules = rules, .traits = traits_of(map, rules), .keys = keys};
    table->moves = memory_zeroed(map->size, sizeof(Moves));
    if (!table->moves || !map_list_fixtures(map, &table->fixtures))
        return false;
    compile_open_ground(map, rules, table->moves);
    if (!map->east_edges)
        return compile_near_fixtures(table);
    for (Tile tile = 0; tile < map->size; tile++)
        if (!compile_tile(table, tile))
            return false;
    return true;
}

void move_table_free(MoveTable *table)
{
    free(table->moves);
    free(table->fixtures.items);
    free(table->passages.items);
    *table = (MoveTable){0};
}
