// Every corner's jumps, scanned once and kept, for maps that get many queries.
#pragma once

#include "map/walker.h"
#include "search/jump/scan.h"
#include "search/landmarks.h"

typedef struct {
    Point point;
    uint32_t first;  // of its jumps, which end where the next corner's begin
    Headings leaves; // theirs
    Moves turns;     // jump_grid_turns()
} Corner;

typedef struct {
    Corner *corners; // NULL until built
    Jump *jumps;
} CornerGraph;

// The grid must have no unused corner numbers.
bool corner_graph_init(CornerGraph *graph, const JumpGrid *grid);
void corner_graph_free(CornerGraph *graph);

// Measures with the doors as `walker` finds them, or all open if it is NULL.
bool corner_graph_add_landmarks(Landmarks *landmarks, const CornerGraph *graph,
                                const JumpGrid *grid, const Walker *walker);

// Whether no jump leads on from where this one arrives. False if there is no graph to tell.
static inline bool corner_graph_dead_ends(const CornerGraph *graph, const JumpGrid *grid,
                                          const Jump *jump)
{
    const Corner *end = graph->corners ? &graph->corners[jump->corner] : NULL;
    return end && !(grid->onward[end->turns][jump->shape.arrives] & end->leaves);
}
