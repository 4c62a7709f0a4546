// The distances on the borders between blocks, which are all that a search over blocks keeps.
//
// A block owns the nodes on its top and left sides, but for their far ends. One more column and
// row of blocks own those on the map's east and south sides.
#pragma once

#include "search/terrain/block.h"

// A node's number is its owner's times NODE_SLOTS, plus its slot.
enum { OWN_NODES = 2 * BLOCK_PITCH - 1, NODE_SLOTS = 32 };

// The ring of nodes around a block runs clockwise from its top left corner. That corner is repeated
// to fill whole vectors.
enum { RING_NODES = 4 * BLOCK_PITCH, RING_SLOTS = 64 };

typedef struct {
    double distances[OWN_NODES];
    double key; // in the queue: the least estimate among the nodes that fell since its last visit
    uint32_t stamp;
    uint32_t seeds; // the search's
    bool has_goal;
    bool was_solved;
} Border;

// Zeroed at first. Stamps say which borders are current, so nothing is cleared.
typedef struct {
    Border *items;
    size_t room;
    uint32_t stamp;
    uint32_t stride;
    uint32_t ring_nodes[RING_SLOTS]; // counted from the block's first node
    int ring_x[RING_SLOTS];
    int ring_y[RING_SLOTS];
    uint8_t ring_cells[RING_SLOTS]; // in a Square
} Borders;

// Makes every node unreached.
bool borders_restart(Borders *borders, const BlockGrid *grid);
void borders_free(Borders *borders);

// Where a node is, which may be off the map. A slot that is no node is at -1,-1.
Point borders_node_point(const BlockGrid *grid, uint32_t node);

static inline size_t borders_count(const BlockGrid *grid)
{
    return block_stride(grid) * ((size_t)grid->rows + 1);
}

static ALWAYS_INLINE Border *borders_get(const Borders *borders, uint32_t block)
{
    Border *border = &borders->items[block];
    if (border->stamp != borders->stamp) {
        for (size_t i = 0; i < OWN_NODES; i++)
            border->distances[i] = INFINITY;
        border->stamp = borders->stamp;
        border->key = INFINITY;
        border->seeds = 0;
        border->has_goal = border->was_solved = false;
    }
    return border;
}

// The distances of the ring around a block, to be indexed by `ring_nodes`.
static ALWAYS_INLINE double *borders_ring(const Borders *borders, uint32_t block)
{
    for (uint32_t i = 0; i < 4; i++)
        borders_get(borders, block + i / 2 * borders->stride + i % 2);
    return (double *)borders->items + (size_t)block * NODE_SLOTS;
}
