// Jumping from corner to corner by machine words, on ground of one cost.
//
// A shortest route is a taut string: it bends only at corners, where two links meet round a 2 by 2
// block that is not open. A string can wrap an obstacle that lies north-east or south-west of it
// only while it runs north-west or south-east, and the other way about, so corners come in two
// families and a diagonal scan heeds just one. A scan reports a corner only if the parallelogram
// between them is empty, since otherwise a nearer corner leads there at no extra cost.
//
// A bend in a corridor offers no choice, so it is no corner: a jump winds on to the next one. Both
// ends of a step through a door or one-way tile count as corners of both families.
//
// This is jump point search (Harabor and Grastien) with the pruning of subgoal graphs (Uras, Koenig
// and Hernandez). It holds for 4 moves, and for 8 without cutting corners.
#pragma once

#include "search/step_planes.h"
#include "search/weights.h"

// What stops a scan: the corners that falling or rising strings wrap, or all of them.
typedef enum { FALLING, RISING, EITHER } Stops;

// The planes for scanning along rows, or, transposed, along columns.
typedef struct {
    Word *links;
    Word *stops[EITHER + 1];
} Planes;

typedef struct {
    const MoveTable *table;
    const Weights *weights;
    double ground; // of every plain tile
    Planes rows;
    Planes columns;
    size_t column_stride;
    RankedBits corners; // numbers them in reading order; owns rows.stops[EITHER]
    Tile *corner_tiles;
} JumpGrid;

enum { JUMP_TRAITS = TRAIT_ONE_COST | TRAIT_WHOLE_CORNERS };

bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights);
void jump_grid_free(JumpGrid *grid);
