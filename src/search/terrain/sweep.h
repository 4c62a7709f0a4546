// Shortest distances within a square of 16 by 16 tiles, with no queue.
//
// A sweep relaxes each row from the row before it, a whole row at a time. Sweeps go south, north,
// east and west in turn until nothing changes; the last two work on the transposed square.
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>

enum { BLOCK_SIDE = 16, BLOCK_TILES = BLOCK_SIDE * BLOCK_SIDE };

// A legal step weighs less than STEP_LIMIT, and any other has the bit STEP_BLOCKED. So no sum of a
// distance and a step wraps around.
#define STEP_LIMIT (UINT32_C(1) << 26)
#define STEP_BLOCKED (UINT32_C(1) << 31)
#define UNREACHED (STEP_BLOCKED - STEP_LIMIT)

typedef struct {
    alignas(32) uint32_t at[BLOCK_TILES];
} Square;

typedef enum { SWEEP_SOUTH, SWEEP_NORTH, SWEEP_EAST, SWEEP_WEST, SWEEP_COUNT } Sweep;

// The weights of the steps onto each tile from the row before: from the lower column, the same
// column and the higher column. A step from outside the square must be blocked.
typedef struct {
    Square from[SWEEP_COUNT][3];
    bool diagonals; // if not, only the middle squares are read
} SweepSteps;

typedef struct {
    // Lowers the distances until no step can lower one.
    void (*relax)(Square *distances, const SweepSteps *steps);
    void (*transpose)(Square *to, const Square *from);
} SweepKernel;

// Both give the same results. The fastest is chosen by what the processor can run.
const SweepKernel *sweep_plain_kernel(void);
const SweepKernel *sweep_fastest_kernel(void);
