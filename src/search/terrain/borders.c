#include "search/terrain/borders.h"

_Static_assert(sizeof(Border) == NODE_SLOTS * sizeof(double), "borders are read as nodes");

static void lay_out_ring(Borders *borders)
{
    Point at = {0, 0};
    for (int i = 0; i < RING_SLOTS; i++) {
        uint32_t owner = (at.y == BLOCK_PITCH ? borders->stride : 0) + (at.x == BLOCK_PITCH);
        int slot = at.y % BLOCK_PITCH ? BLOCK_PITCH - 1 + at.y : at.x % BLOCK_PITCH;
        borders->ring_nodes[i] = owner * NODE_SLOTS + (uint32_t)slot;
        borders->ring_x[i] = at.x;
        borders->ring_y[i] = at.y;
        borders->ring_cells[i] = (uint8_t)(at.y * BLOCK_SIDE + at.x);
        if (i < RING_NODES)
            at = point_step(at, turned(EAST, i / BLOCK_PITCH * 2));
    }
}

bool borders_restart(Borders *borders, const BlockGrid *grid)
{
    size_t count = borders_count(grid);
    if (count > borders->room || ++borders->stamp == 0) {
        borders_free(borders);
        borders->items = memory_zeroed(count, sizeof(Border));
        if (!borders->items)
            return false;
        borders->room = count;
        borders->stamp = 1;
    }
    if (borders->stride != block_stride(grid)) {
        borders->stride = block_stride(grid);
        lay_out_ring(borders);
    }
    return true;
}

void borders_free(Borders *borders)
{
    free(borders->items);
    *borders = (Borders){0};
}

Point borders_node_point(const BlockGrid *grid, uint32_t node)
{
    Point origin = block_origin(grid, node / NODE_SLOTS);
    int slot = (int)(node % NODE_SLOTS);
    if (slot >= OWN_NODES)
        return (Point){-1, -1};
    return slot < BLOCK_PITCH ? (Point){origin.x + slot, origin.y}
                              : (Point){origin.x, origin.y + slot - (BLOCK_PITCH - 1)};
}
