// A map cut into blocks, and their steps laid out for sweeps.
//
// Neighbouring blocks share a row or a column of tiles, so every step lies within some block. What
// no block can hold, the way through a link, warp or portal, is listed apart.
#pragma once

#include "map/move_table.h"
#include "map/walker.h"
#include "search/terrain/sweep.h"

enum { BLOCK_PITCH = BLOCK_SIDE - 1 };

// How a search goes and what it measures.
typedef struct {
    double straight; // the lengths of steps
    double diagonal;
    bool is_backward; // it goes against the steps, from their ends
    bool takes_links;
} BlockMetric;

// A way that a search can take besides steps: USE, or a step into a portal and then USE. Routes can
// also end in a portal, and that is a link of its own.
typedef struct {
    uint32_t block;  // the owner of `near`
    uint32_t listed; // its place before sorting, which settles ties
    Tile near;       // in the order of the search
    Tile far;
    Step first; // in the order of the walk
    bool ends_in_portal;
    double weight;
} BlockLink;

typedef struct {
    const MoveTable *table;
    const SweepKernel *kernel;
    BlockMetric metric;
    StepPrices prices;
    int columns;
    int rows;
    double cheapest; // of the ground
    double dearest;
    ARRAY(BlockLink) links;     // by block
    double grounds[BYTE_KINDS]; // by a tile's byte; 0 where the byte does not say
} BlockGrid;

// Free the grid even after a failure.
bool block_grid_init(BlockGrid *grid, const MoveTable *table, BlockMetric metric);
void block_grid_free(BlockGrid *grid);

// Blocks are numbered with one column to spare.
static inline uint32_t block_stride(const BlockGrid *grid)
{
    return (uint32_t)grid->columns + 1;
}

// A block owns its tiles but for the last row and column.
static inline uint32_t block_owning(const BlockGrid *grid, Point point)
{
    return (uint32_t)(point.y / BLOCK_PITCH) * block_stride(grid) +
           (uint32_t)(point.x / BLOCK_PITCH);
}

static inline Point block_origin(const BlockGrid *grid, uint32_t number)
{
    return (Point){(int)(number % block_stride(grid)) * BLOCK_PITCH,
                   (int)(number / block_stride(grid)) * BLOCK_PITCH};
}

// Where the links of this block and later ones begin.
size_t block_first_link(const BlockGrid *grid, uint32_t number);

// Lays out all but the distances. Doors that `walker` cannot pass are shut, and with NULL none is.
void block_load(Block *block, const BlockGrid *grid, const Walker *walker, Point origin);

static inline int block_cell(const Block *block, Point point)
{
    return (point.y - block->origin.y) * BLOCK_SIDE + point.x - block->origin.x;
}

// Whether a step within the block ends at `to` with the distance that `to` has.
bool block_arrives_by(const Block *block, Point to, Direction way);
