// The corners of a map of one cost, as bit planes that a scan reads 64 tiles at a time.
//
// A shortest route is taut: it bends only at corners, where two steps meet round a 2 by 2 block
// that is not open. It can bend round an obstacle to its north-east or south-west only while it
// runs north-west or south-east, and the other way about, so corners come in two families and a
// diagonal scan stops at just one. A bend in a corridor offers no choice, so it is no corner. Both
// ends of a step through a door or one-way tile count as corners of both families.
//
// Where the rules let a diagonal step cut across a block that is not open, the corners are the ends
// of such steps instead: a route that goes round can always take the cut at no extra cost.
//
// This is jump point search (Harabor and Grastien) with the pruning of subgoal graphs (Uras, Koenig
// and Hernandez).
#pragma once

#include "search/jump/heading.h"
#include "search/step_planes.h"
#include "search/weights.h"

// What stops a scan: the corners that falling or rising routes bend at, or all of them.
typedef enum { FALLING, RISING, EITHER } CornerFamily;

#define FINEST_WEIGHT 0x1p-16

// The planes for scanning along rows, or, transposed, along columns.
typedef struct {
    Word *steps;
    Word *stops[EITHER + 1];
} ScanPlanes;

typedef struct {
    const MoveTable *table;
    const Weights *weights;
    double ground;   // of every plain tile
    double diagonal; // its length, as a whole number of FINEST_WEIGHT
    bool cuts_corners;
    bool cuts_thin_walls;
    bool has_passages; // doors or one-way tiles

    ScanPlanes rows;
    ScanPlanes columns;
    size_t column_stride;
    Word *south_steps;
    Word *open_blocks;  // by their north-west tile
    Word *passage_ends; // of the legal steps that are not plain

    // The corners in a word of the planes have consecutive numbers. An update leaves some unused.
    uint32_t *first_corners;
    Tiles corner_tiles;
    size_t corner_count;

    Headings (*onward)[HEADING_COUNT]; // by jump_grid_turns() and the arrival
} JumpGrid;

enum { JUMP_TRAITS = TRAIT_ONE_COST };

// Free the grid even after a failure, of this or of the next two.
bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights);

// Follows a change to the tiles in the box or their edges, once the table has followed it. The work
// is in proportion to the box.
bool jump_grid_update(JumpGrid *grid, Box changed);

// Asks for the memory that a change here will touch. On a large map, waiting for it piece by piece
// takes longer than the update itself.
void jump_grid_prefetch(const JumpGrid *grid, Point changed);

// Numbers the corners in reading order, leaving no number unused.
bool jump_grid_renumber(JumpGrid *grid);
void jump_grid_free(JumpGrid *grid);

// The tiles with just two straight steps, at a right angle.
size_t jump_grid_count_nooks(const JumpGrid *grid);

// As weights_diagonal_saves().
static inline double jump_grid_diagonal_saves(const JumpGrid *grid)
{
    return grid->table->rules.four_moves ? 0 : 2 * STRAIGHT - grid->diagonal;
}

static inline bool jump_grid_is_corner(const JumpGrid *grid, Tile tile)
{
    return bits_test(grid->rows.stops[EITHER], tile);
}

static inline uint32_t jump_grid_corner_at(const JumpGrid *grid, Tile tile)
{
    Word before = grid->rows.stops[EITHER][tile / WORD_BITS] & (((Word)1 << tile % WORD_BITS) - 1);
    return grid->first_corners[tile / WORD_BITS] + (uint32_t)__builtin_popcountll(before);
}

static inline Point jump_grid_corner_point(const JumpGrid *grid, uint32_t corner)
{
    return map_point(grid->table->map, grid->corner_tiles.items[corner]);
}

// What decides which turns are worth making at a corner: its moves, or 0 if any may be.
static inline Moves jump_grid_turns(const JumpGrid *grid, Tile corner)
{
    if (grid->cuts_corners && (grid->cuts_thin_walls || bits_test(grid->passage_ends, corner)))
        return 0;
    return grid->table->moves[corner];
}

// The open block that a diagonal step from this tile would cross is at this offset from it.
static inline Tile jump_grid_block_offset(const JumpGrid *grid, Direction diagonal)
{
    return map_corner_owner(grid->table->map, 0, diagonal);
}

// The diagonals from a tile that cross an open block, whether or not the rules have diagonals.
static ALWAYS_INLINE Moves jump_grid_open_diagonals(const JumpGrid *grid, Tile tile)
{
    Moves open = 0;
#pragma GCC unroll 4
    for (Direction way = NORTHEAST; way <= NORTHWEST; way += 2)
        open |=
            (Moves)(bits_test(grid->open_blocks, tile + jump_grid_block_offset(grid, way)) << way);
    return open;
}
