// The rules compiled for one map: a mask of legal moves for each tile, with every door open.
// USE is not among them; map_partner() says where it leads.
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
    Moves *moves;
    Tiles fixtures; // the tiles that are neither floor nor wall, in reading order
    Steps passages; // every legal step that is not plain, ordered by tile
} MoveTable;

// Free the table even after a failure.
bool move_table_build(MoveTable *table, const Map *map, Rules rules);
void move_table_free(MoveTable *table);

// Follows a change to the tiles in `changed` or to any of their edges. The work is in proportion to
// the box. After a failure the table can only be freed.
bool move_table_update(MoveTable *table, Box changed);

// The tiles whose moves such a change may alter.
Box move_table_affected(const Map *map, Box changed);

// Where in each list those of this tile and later ones begin.
size_t move_table_first_fixture(const MoveTable *table, Tile tile);
size_t move_table_first_passage(const MoveTable *table, Tile tile);

static inline bool move_table_allows(const MoveTable *table, Tile from, Direction direction)
{
    return table->moves[from] >> direction & 1;
}
