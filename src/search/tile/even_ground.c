#include "search/tile/even_ground.h"

#include "base/compiler.h"

CPU_DISPATCHED static void mark_row(const Map *map, uint8_t *restrict even, size_t first,
                                    size_t last)
{
    const uint8_t *restrict tiles = map->tiles;
    size_t row = map->stride;
    for (size_t i = first; i <= last; i++) {
        uint8_t kind = tiles[i];
        uint8_t differ = (tiles[i - row - 1] ^ kind) | (tiles[i - row] ^ kind) |
                         (tiles[i - row + 1] ^ kind) | (tiles[i - 1] ^ kind) |
                         (tiles[i + 1] ^ kind) | (tiles[i + row - 1] ^ kind) |
                         (tiles[i + row] ^ kind) | (tiles[i + row + 1] ^ kind);
        even[i] = (differ == 0) & (kind >= FIRST_FREE_KIND);
    }
}

// With a diagonal of exactly 1 or 2, routes tie that the canonical ordering needs to differ.
static bool can_be_even(const MoveTable *table)
{
    double diagonal = rules_diagonal(table->rules);
    return !table->map->east_edges && (table->rules.four_moves || (diagonal > 1 && diagonal < 2));
}

void even_ground_update(uint8_t *even, const MoveTable *table, Box changed)
{
    const Map *map = table->map;
    Box box = move_table_affected(map, changed);
    for (int y = box.low.y; y <= box.high.y; y++) {
        Tile first = map_tile(map, (Point){box.low.x, y});
        Tile last = map_tile(map, (Point){box.high.x, y});
        if (!can_be_even(table)) // a change may have added edges since the rest was marked
            memset(even + first, 0, last - first + 1);
        else
            mark_row(map, even, first, last);
        for (size_t i = move_table_first_fixture(table, first);
             i < table->fixtures.count && table->fixtures.items[i] <= last; i++)
            even[table->fixtures.items[i]] = false;
    }
}

uint8_t *even_ground_find(const MoveTable *table)
{
    const Map *map = table->map;
    uint8_t *even = memory_zeroed(map->size, 1);
    if (even && can_be_even(table))
        even_ground_update(even, table, (Box){{0, 0}, {map->width - 1, map->height - 1}});
    return even;
}
