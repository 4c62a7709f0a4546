#include "search/terrain/sweep.h"

#include "base/compiler.h"

#include <math.h>

// A sweep leaves nothing for itself to do, so all is done when the three after it change nothing.
void sweep_until_settled(const SweepKernel *kernel, Block *block)
{
    Square transposed;
    bool is_stale = false; // `distances` is behind `transposed`
    for (int sweeps = 0, quiet = -1; quiet < SWEEP_COUNT - 1; sweeps++) {
        Sweep sweep = (Sweep)(sweeps % SWEEP_COUNT);
        if (sweep == SWEEP_EAST)
            kernel->transpose(&transposed, &block->distances);
        if (sweep == SWEEP_SOUTH && is_stale)
            kernel->transpose(&block->distances, &transposed);
        bool is_sideways = sweep >= SWEEP_EAST;
        bool changed = kernel->sweep(is_sideways ? &transposed : &block->distances, block, sweep);
        is_stale = is_sideways && (is_stale || changed);
        quiet = changed ? 0 : quiet + 1;
    }
    if (is_stale)
        kernel->transpose(&block->distances, &transposed);
}

static void transpose_plain(Square *to, const Square *from)
{
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++)
            to->moves[x * BLOCK_SIDE + y] = from->moves[y * BLOCK_SIDE + x];
}

// Lowers the row that starts at `to` by one move from the row that starts at `from`.
static ALWAYS_INLINE bool lower_row(Square *distances, const Block *block, Sweep sweep, int from,
                                    int to, int columns)
{
    const StepPrices *prices = &block->prices;
    const double *ground = block->grounds[sweep / 2].at;
    const uint64_t *exits = block->exits[sweep / 2].moves;
    Moves move = move_of(sweep_move(sweep, columns));
    double length = columns ? prices->diagonal : prices->straight;
    double leaving = prices->pays_leaving ? length : 0;
    double entering = prices->pays_entering ? length : 0;
    to += columns;

    int first = columns < 0;
    int end = BLOCK_SIDE - (columns > 0);
    double offers[BLOCK_SIDE];
    for (int x = first; x < end; x++)
        offers[x] =
            distances->at[from + x] + leaving * ground[from + x] + entering * ground[to + x];
    for (int x = first; block->has_tolls && !columns && x < end; x++)
        offers[x] += block->tolls[sweep].at[to + x];
    for (int x = first; !block->is_open && x < end; x++)
        offers[x] = exits[from + x] & move ? offers[x] : INFINITY;
    uint64_t changes = 0;
    for (int x = first; x < end; x++) {
        uint64_t before = distances->moves[to + x];
        distances->at[to + x] = MIN(offers[x], distances->at[to + x]);
        changes |= before ^ distances->moves[to + x];
    }
    return changes;
}

static bool sweep_plain(Square *distances, const Block *block, Sweep sweep)
{
    int onward = sweep % 2 == 0 ? BLOCK_SIDE : -BLOCK_SIDE;
    int from = sweep % 2 == 0 ? 0 : BLOCK_TILES - BLOCK_SIDE;
    bool changed = false;
    for (int row = 1; row < BLOCK_SIDE; row++, from += onward) {
        changed |= lower_row(distances, block, sweep, from, from + onward, 0);
        if (block->prices.diagonal > 0) {
            changed |= lower_row(distances, block, sweep, from, from + onward, -1);
            changed |= lower_row(distances, block, sweep, from, from + onward, 1);
        }
    }
    return changed;
}

static const SweepKernel SWEEP_PLAIN = {sweep_plain, transpose_plain};

const SweepKernel *const *sweep_kernels(void)
{
#ifdef HAS_VECTOR_SWEEPS
    static const SweepKernel *const KERNELS[] = {&SWEEP_AVX512, &SWEEP_AVX2, &SWEEP_PLAIN, NULL};
    return KERNELS + !__builtin_cpu_supports("avx512f") + !__builtin_cpu_supports("avx2");
#else
    static const SweepKernel *const KERNELS[] = {&SWEEP_PLAIN, NULL};
    return KERNELS;
#endif
}
