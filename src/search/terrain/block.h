// A block of the map, with its steps weighed in whole numbers so that sweeps can solve it.
//
// Neighbouring blocks share a row or a column of tiles, so every step lies within some block.
#pragma once

#include "map/move_table.h"
#include "map/walker.h"
#include "search/terrain/sweep.h"
#include "search/weights.h"

enum { BLOCK_PITCH = BLOCK_SIDE - 1 };

// How a map is cut into blocks and its costs are made whole. It is small and quick to make again.
typedef struct {
    const MoveTable *table;
    const SweepKernel *kernel;
    int columns;
    int rows;
    double unit;         // the cost of which every cost and toll is a multiple
    uint32_t scale;      // a block's weights are this many times those of search/weights.h
    uint32_t step_limit; // no step weighs more
    bool has_doors;
    uint32_t grounds[BYTE_KINDS]; // in units, by a tile's byte; 0 where the byte does not say
} BlockGrid;

// False if the map's costs have no common unit that is large enough.
bool block_grid_init(BlockGrid *grid, const MoveTable *table, const Weights *weights);

typedef struct {
    Square distances;
    SweepSteps steps;
    Point origin;
} Block;

// Weighs the steps of the block at `origin`. Doors that `walker` cannot pass are shut, and with
// NULL none is. False if some tile's own cost is no multiple of the unit, and
// then the block stays as it was.
bool block_load(Block *block, const BlockGrid *grid, const Walker *walker, Point origin);

static inline bool block_contains(const Block *block, Point point)
{
    return (unsigned)(point.x - block->origin.x) < BLOCK_SIDE &&
           (unsigned)(point.y - block->origin.y) < BLOCK_SIDE;
}

static inline uint32_t *block_distance(Block *block, Point point)
{
    return &block->distances
                .at[(point.y - block->origin.y) * BLOCK_SIDE + point.x - block->origin.x];
}

// Whether a step within the block ends at `to` with just the distance that `to` has.
bool block_arrives_by(Block *block, Point to, Direction way);
