// Turns a route's jumps into steps. Functions that return false have run out of memory.
#pragma once

#include "search/jump/scan.h"

// Steps are written this many at a time, so that most legs take one store and no branch.
enum { STEP_BLOCK = 32 };

// A corridor cannot be straightened, so only the stretches between corridors are.
typedef struct {
    const JumpGrid *grid;
    Path *path;
    bool few_turns;
    Tile at;
    Point point;
    uint8_t last_step; // NO_HEADING at first
    Tile stretch_start;
    size_t stretch_first;
} Trace;

Trace trace_begin(const JumpGrid *grid, Tile start, Path *path, bool few_turns);

// Appends the steps of a jump, or of the way that scan_straight_to() found if that is the first.
bool trace_jump(Trace *trace, Point to, JumpShape shape);

// Notes that the caller has appended the steps from `first` on, which lead to `to`.
void trace_steps(Trace *trace, size_t first, Point to, bool is_corridor);

// Takes the last jump, and straightens what is left.
bool trace_end(Trace *trace, Tile goal, JumpShape shape);
