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

#define NOT_QUEUED UINT32_MAX

typedef struct {
    uint32_t distances[OWN_NODES];
    uint32_t stamp;
    uint32_t key; // in the queue: the least estimate among the nodes that fell since its last visit
    uint32_t has_goal;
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

static inline uint32_t borders_stride(const BlockGrid *grid)
{
    return (uint32_t)grid->columns + 1;
}

static inline size_t borders_count(const BlockGrid *grid)
{
    return borders_stride(grid) * ((size_t)grid->rows + 1);
}

// Of the blocks that have the nearest tile of the map, the one farthest to the south and east.
static inline uint32_t borders_block_at(const BlockGrid *grid, Point point)
{
    return (uint32_t)CLAMP(point.y / BLOCK_PITCH, 0, grid->rows - 1) * borders_stride(grid) +
           (uint32_t)CLAMP(point.x / BLOCK_PITCH, 0, grid->columns - 1);
}

static inline Point borders_origin(const BlockGrid *grid, uint32_t block)
{
    return (Point){(int)(block % borders_stride(grid)) * BLOCK_PITCH,
                   (int)(block / borders_stride(grid)) * BLOCK_PITCH};
}

static ALWAYS_INLINE Border *borders_get(const Borders *borders, uint32_t block)
{
    Border *border = &borders->items[block];
    if (border->stamp != borders->stamp) {
        for (size_t i = 0; i < OWN_NODES; i++)
            border->distances[i] = UNREACHED;
        border->stamp = borders->stamp;
        border->key = NOT_QUEUED;
        border->has_goal = false;
    }
    return border;
}

// The distances of the ring around a block, to be indexed by `ring_nodes`.
static ALWAYS_INLINE uint32_t *borders_ring(const Borders *borders, uint32_t block)
{
    for (uint32_t i = 0; i < 4; i++)
        borders_get(borders, block + i / 2 * borders->stride + i % 2);
    return (uint32_t *)borders->items + (size_t)block * NODE_SLOTS;
}
