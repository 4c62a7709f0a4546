// The rules compiled for one map and one set of keys: a mask of legal moves a tile.
#pragma once

#include "map/traits.h"

typedef struct {
    Tile from;
    Direction direction;
} Step;
typedef ARRAY(Step) Steps;

typedef struct {
    const Map *map;
    Rules rules;
    Traits traits;
    KeySet keys;
    Moves *moves;
    Tiles fixtures; // keys, doors and one-way tiles, in reading order
    Steps passages; // every step that is not plain, locked ones too, ordered by tile
} MoveTable;

bool move_table_init(MoveTable *table, const Map *map, Rules rules, KeySet keys);
void move_table_free(MoveTable *table);

static inline bool move_table_allows(const MoveTable *table, Tile from, Direction direction)
{
    return table->moves[from] >> direction & 1;
}
