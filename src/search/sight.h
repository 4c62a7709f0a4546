// Jumping from corner to corner by machine words, on ground of one cost.
//
// A shortest route is a taut string: it bends only at corners, where two links meet round a 2 by 2
// block that is not open. A string can wrap an obstacle that lies north-east or south-west of it
// only while it runs north-west or south-east, and the other way about, so corners come in two
// families and a diagonal scan heeds just one. A scan reports a corner only if the parallelogram
// between them is empty, since otherwise a nearer corner leads there at no extra cost. Both ends
// of a step through a door or one-way tile count as corners of both families.
//
// This is jump point search (Harabor and Grastien) with the pruning of subgoal graphs (Uras, Koenig
// and Hernandez). It holds for 4 moves, and for 8 without cutting corners.
#pragma once

#include "search/links.h"
#include "search/weights.h"

// The planes for scanning along rows, or, transposed, along columns.
typedef struct {
    Word *links;
    Word *corners[3]; // by family, and of either
} Planes;

typedef struct {
    const Board *board;
    const Weights *weights;
    double ground; // of every plain tile
    Planes rows;
    Planes columns;
    size_t column_stride;
    RankedBits corners; // numbers them in reading order; it owns the rows' third plane
    Tile *corner_tiles;
} Sight;

// A way to a corner. Its heading is straight, or the diagonal of the quadrant that it lies in.
typedef struct {
    double weight;
    uint32_t corner;
    Direction heading;
} Jump;
typedef ARRAY(Jump) Jumps;

bool sight_applies(const Map *map, Rules rules);
bool sight_init(Sight *sight, const Board *board, const Weights *weights);
void sight_free(Sight *sight);

// Appends the corners in sight of one end of a route.
bool sight_scan_end(const Sight *sight, Tile end, Jumps *jumps);

// Appends the jumps in these headings by which a taut route can leave a corner. A step that is not
// plain weighs what weights_symmetric() says.
bool sight_scan_corner(const Sight *sight, Tile corner, Moves headings, Jumps *jumps);

// Whether plain steps lead from one tile to the other by the way that sight_walk() takes.
bool sight_is_clear(const Sight *sight, Tile from, Tile to);

// Appends the steps of a jump: two legs at most.
bool sight_walk(const Sight *sight, Point from, Point to, Path *path);
