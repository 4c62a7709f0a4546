// Shortest distances within a block of 16 by 16 tiles, with no queue.
//
// A sweep lowers each row from the row before it, a whole row at a time. Sweeps go south, north,
// east and west in turn until nothing changes; the last two work on the transposed square. Every
// kernel adds the same numbers in the same order, so all give the same bits.
#pragma once

#include "map/direction.h"

#include <stdalign.h>

enum { BLOCK_SIDE = 16, BLOCK_TILES = BLOCK_SIDE * BLOCK_SIDE };

typedef union {
    alignas(64) double at[BLOCK_TILES];
    uint64_t moves[BLOCK_TILES];
} Square;

typedef enum { SWEEP_SOUTH, SWEEP_NORTH, SWEEP_EAST, SWEEP_WEST, SWEEP_COUNT } Sweep;

// A step weighs its length times the ground that it leaves, or that it enters, or both.
typedef struct {
    double straight;
    double diagonal; // 0 if there are none
    bool pays_leaving;
    bool pays_entering;
} StepPrices;

// The second square of a pair is the first, transposed.
typedef struct {
    Square distances; // INFINITY where there is none yet
    Square grounds[2];
    Square exits[2];           // each tile's legal moves; not read if the block `is_open`
    Square tolls[SWEEP_COUNT]; // of the straight step onto each tile; read if it `has_tolls`
    StepPrices prices;
    bool is_open;
    bool has_tolls;
    Point origin;
} Block;

typedef struct {
    // Returns whether any distance fell.
    bool (*sweep)(Square *distances, const Block *block, Sweep sweep);
    void (*transpose)(Square *to, const Square *from);
} SweepKernel;

// The kernels that this processor can run, the fastest first and the plain one last. NULL ends
// them.
const SweepKernel *const *sweep_kernels(void);

// Lowers the block's distances until no step can lower one.
void sweep_until_settled(const SweepKernel *kernel, Block *block);

// The move of a sweep that ends one column higher (1), in the same (0) or one lower (-1).
static inline Direction sweep_move(Sweep sweep, int columns)
{
    static const Direction MOVES[SWEEP_COUNT][3] = {{SOUTHWEST, SOUTH, SOUTHEAST},
                                                    {NORTHWEST, NORTH, NORTHEAST},
                                                    {NORTHEAST, EAST, SOUTHEAST},
                                                    {NORTHWEST, WEST, SOUTHWEST}};
    return MOVES[sweep][columns + 1];
}

// gcc for Windows does not align the stack for wide vectors.
#if defined(__x86_64__) && !defined(_WIN32)
#define HAS_VECTOR_SWEEPS
extern const SweepKernel SWEEP_AVX2;
extern const SweepKernel SWEEP_AVX512;
#endif
