// The jumps from a tile to the corners that it can see, and the steps that they stand for. A corner
// is reported only if the parallelogram between them is empty, since otherwise a nearer corner
// leads there at no extra cost. Functions that append return false when memory is out.
#pragma once

#include "search/jump/jump_grid.h"

#define NO_CORNER UINT32_MAX

typedef struct {
    uint8_t arrives : 4;  // a Heading
    bool is_corridor : 1; // it follows a corridor round its bends
    uint8_t enters : 3;   // the Direction into that corridor
} JumpShape;

typedef struct {
    double weight;
    uint32_t corner;
    Headings leaves; // just one
    JumpShape shape;
    bool is_passage : 1; // a step through a door or one-way tile
    bool dead_ends : 1; // at the face of a wall, from which no jump leads on; known only in a graph
} Jump;
typedef ARRAY(Jump) Jumps;

static inline Jump jump_in(Heading heading, uint32_t corner, double weight)
{
    return (Jump){weight, corner, (Headings)(1U << heading), (JumpShape){heading & 15}};
}

// Enough for trace_jump() to take the jump backwards.
static inline JumpShape jump_shape_reversed(JumpShape shape)
{
    return (JumpShape){.is_corridor = shape.is_corridor,
                       .enters = opposite(shape.arrives / 2U) & 7};
}

// Appends the jumps from one end of a route. A corridor to `other_end` goes to NO_CORNER.
bool scan_from_end(const JumpGrid *grid, Tile end, Tile other_end, Jumps *jumps);

// Appends the jumps in these directions by which a taut route can leave a corner, and all its steps
// that are not plain, as weights_symmetric() weighs them.
bool scan_from_corner(const JumpGrid *grid, Tile corner, Moves ways, Jumps *jumps);

// The weight of the way across open ground, if plain steps lead along it; else INFINITY.
double scan_straight_to(const JumpGrid *grid, Tile from, Tile to);

// The moves out of a corridor's tile, but for the one back.
static ALWAYS_INLINE Moves scan_ways_on(const MoveTable *table, Tile tile, Direction arrival)
{
    return table->moves[tile] & (Moves)~move_of(opposite(arrival));
}
