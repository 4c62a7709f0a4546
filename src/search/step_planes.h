// A move table's plain straight steps as two bit planes, for work on 64 tiles at a time.
#pragma once

#include "base/bits.h"
#include "map/move_table.h"

// Such a step goes both ways, and its bit belongs to the tile west or north of it.
typedef struct {
    Word *east;
    Word *south;
} StepPlanes;

bool step_planes_init(StepPlanes *planes, const MoveTable *table);
void step_planes_cut(StepPlanes *planes, const Map *map, Tile tile, Direction side);
void step_planes_free(StepPlanes *planes);

// Word `w` of a plane, with each tile's bit replaced by its west or east neighbour's.
static inline Word west_of(const Word *plane, size_t w)
{
    return plane[w] << 1 | (w > 0 ? plane[w - 1] >> (WORD_BITS - 1) : 0);
}

static inline Word east_of(const Word *plane, size_t w)
{
    return plane[w] >> 1 | plane[w + 1] << (WORD_BITS - 1);
}
