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

// As `enters` of a jump that is no corridor: its steps cannot come in just any order.
enum { DIAGONALS_FIRST = 1 };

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
    Direction enters = shape.is_corridor ? opposite(shape.arrives / 2U) : 0;
    return (JumpShape){.is_corridor = shape.is_corridor, .enters = enters & 7};
}

// Appends the jumps from one end of a route. A corridor to `other_end` goes to NO_CORNER.
bool scan_from_end(const JumpGrid *grid, Tile end, Tile other_end, Jumps *jumps);

// Appends the jumps in these directions by which a taut route can leave a corner, and all its steps
// that are not plain, as weights_symmetric() weighs them.
bool scan_from_corner(const JumpGrid *grid, Tile corner, Moves ways, Jumps *jumps);

// Appends the jumps of classic jump point search, which needs 8 moves and no corner cutting. It
// looks past every corner that a route can pass by taking its diagonals first, but for those in
// `wanted`. That is more to scan and far less to queue, which is faster where there is no graph.
bool scan_for_jump_points(const JumpGrid *grid, Tile from, Moves ways, const Word *wanted,
                          Jumps *jumps);

// The turns that such a route must try after a straight step, because a wall beside it has ended.
static ALWAYS_INLINE Moves scan_forced_ways(Moves moves, Direction arrival)
{
    Moves facing_north = moves_turned(moves, -(int)arrival);
    bool left = (facing_north & (move_of(WEST) | move_of(SOUTHWEST))) == move_of(WEST);
    bool right = (facing_north & (move_of(EAST) | move_of(SOUTHEAST))) == move_of(EAST);
    Moves forced = (left ? move_of(WEST) | move_of(NORTHWEST) : 0) |
                   (right ? move_of(EAST) | move_of(NORTHEAST) : 0);
    return moves_turned(forced, (int)arrival);
}

// The weight of the way across open ground, if plain steps lead along it; else INFINITY.
double scan_straight_to(const JumpGrid *grid, Tile from, Tile to);

// The moves out of a corridor's tile, but for the one back.
static ALWAYS_INLINE Moves scan_ways_on(const MoveTable *table, Tile tile, Direction arrival)
{
    return table->moves[tile] & (Moves)~move_of(opposite(arrival));
}
