// The corners of a map of one cost, as bit planes that a scan reads 64 tiles at a time.
//
// A shortest route is taut: it bends only at corners, where two steps meet round a 2 by 2 block
// that is not open. It can bend round an obstacle to its north-east or south-west only while it
// runs north-west or south-east, and the other way about, so corners come in two families and a
// diagonal scan stops at just one. A bend in a corridor offers no choice, so it is no corner. Both
// ends of a step through a door or one-way tile count as corners of both families.
//
// This is jump point search (Harabor and Grastien) with the pruning of subgoal graphs (Uras, Koenig
// and Hernandez). It holds for 4 moves, and for 8 without cutting corners.
#pragma once

#include "search/step_planes.h"
#include "search/weights.h"

// What stops a scan: the corners that falling or rising routes bend at, or all of them.
typedef enum { FALLING, RISING, EITHER } CornerFamily;

// The planes for scanning along rows, or, transposed, along columns.
typedef struct {
    Word *steps;
    Word *stops[EITHER + 1];
} ScanPlanes;

typedef struct {
    const MoveTable *table;
    const Weights *weights;
    double ground; // of every plain tile
    ScanPlanes rows;
    ScanPlanes columns;
    size_t column_stride;
    RankedBits corners; // numbers them in reading order; owns rows.stops[EITHER]
    Tile *corner_tiles;
} JumpGrid;

enum { JUMP_TRAITS = TRAIT_ONE_COST | TRAIT_WHOLE_CORNERS | TRAIT_NO_WARPS };

bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights);
void jump_grid_free(JumpGrid *grid);
