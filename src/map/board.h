// The rules compiled for one map and one set of keys: a mask of legal moves a tile.
#pragma once

#include "map/rules.h"

typedef struct {
    Tile from;
    Direction direction;
} Step;
typedef ARRAY(Step) Steps;

typedef struct {
    const Map *map;
    Rules rules;
    KeySet keys;
    Moves *moves;
    Tiles fixtures; // keys, doors and one-way tiles, in reading order
    Steps passages; // every step that is not plain, locked ones too, ordered by tile
} Board;

bool board_init(Board *board, const Map *map, Rules rules, KeySet keys);
void board_free(Board *board);

static inline bool board_allows(const Board *board, Tile from, Direction direction)
{
    return board->moves[from] >> direction & 1;
}
