// Even ground: the tiles that are one kind of floor with their eight neighbours.
//
// There a search passes on only in the directions that no other route serves as well (the canonical
// ordering of jump point search), so most tiles are queued once.
#pragma once

#include "map/move_table.h"

// A byte for each tile, set on even ground. NULL when memory is out.
uint8_t *even_ground_find(const MoveTable *table);

// Follows move_table_update().
void even_ground_update(uint8_t *even, const MoveTable *table, Box changed);

// The directions worth passing on from a tile of even ground.
static inline Moves even_ground_onward(Rules rules, Direction arrival)
{
    if (rules.four_moves && (arrival == EAST || arrival == WEST))
        return move_of(arrival) | move_of(NORTH) | move_of(SOUTH);
    if (is_diagonal(arrival))
        return move_of(arrival) | move_of(turned(arrival, -1)) | move_of(turned(arrival, 1));
    return move_of(arrival);
}
