// The vector sweep, written once for any width. The file that includes this supplies `Vector` and
// `Bits`, of LANES doubles and integers, the VECTORS attribute, and these functions:
//
//   least(a, b)             the lower in each lane
//   moved_up(before, v)     v, a lane higher, with the last of `before` moved in
//   moved_down(v, after)    v, a lane lower, with the first of `after` moved in
//   if_legal(v, exits, way) v where `exits` has that move, and INFINITY elsewhere
//   any_bit(bits)
#pragma once

#include "search/terrain/sweep.h"

#include <math.h>

enum { ROW = BLOCK_SIDE / LANES };

// for each vector of a row
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator takes none
#define ACROSS(i) _Pragma("GCC unroll 4") for (int i = 0; (i) < ROW; (i)++)

// The row before stays in registers, since each row waits for it.
VECTORS static ALWAYS_INLINE bool sweep_rows(Square *distances, const Block *block, Sweep sweep,
                                             bool is_open, bool has_diagonals)
{
    const StepPrices prices = block->prices;
    const bool has_tolls = !is_open && block->has_tolls;
    const Vector nowhere = (Vector){0} + INFINITY;
    Vector *rows = (Vector *)distances;
    const Vector *grounds = (const Vector *)&block->grounds[sweep / 2];
    const Bits *exits = (const Bits *)&block->exits[sweep / 2];
    const Vector *tolls = (const Vector *)&block->tolls[sweep];
    const Direction ways[] = {sweep_move(sweep, -1), sweep_move(sweep, 0), sweep_move(sweep, 1)};
    ptrdiff_t onward = sweep % 2 == 0 ? ROW : -ROW;
    ptrdiff_t at = sweep % 2 == 0 ? 0 : (BLOCK_SIDE - 1) * ROW;

    Bits changes = {0};
    Vector straight[ROW];
    ACROSS(i) straight[i] = rows[at + i];
    for (int row = 1; row < BLOCK_SIDE; row++) {
        Vector up[ROW];
        Vector down[ROW];
        Vector diagonal[ROW];
        ACROSS(i) up[i] = straight[i];
        if (prices.pays_leaving) {
            ACROSS(i) up[i] += prices.diagonal * grounds[at + i];
            ACROSS(i) straight[i] += prices.straight * grounds[at + i];
        }
        ACROSS(i) down[i] = up[i];
        if (!is_open) {
            ACROSS(i) down[i] = if_legal(down[i], exits[at + i], ways[0]);
            ACROSS(i) straight[i] = if_legal(straight[i], exits[at + i], ways[1]);
            ACROSS(i) up[i] = if_legal(up[i], exits[at + i], ways[2]);
        }
        ACROSS(i)
        diagonal[i] = least(moved_up(i > 0 ? up[i - 1] : nowhere, up[i]),
                            moved_down(down[i], i + 1 < ROW ? down[i + 1] : nowhere));
        at += onward;
        if (prices.pays_entering) {
            ACROSS(i) diagonal[i] += prices.diagonal * grounds[at + i];
            ACROSS(i) straight[i] += prices.straight * grounds[at + i];
        }
        if (has_tolls)
            ACROSS(i) straight[i] += tolls[at + i];
        ACROSS(i) straight[i] = least(straight[i], rows[at + i]);
        if (has_diagonals)
            ACROSS(i) straight[i] = least(straight[i], diagonal[i]);
        ACROSS(i) changes |= (Bits)straight[i] ^ (Bits)rows[at + i];
        ACROSS(i) rows[at + i] = straight[i];
    }
    return any_bit(changes);
}

// Constants leave each copy only the work that it needs.
VECTORS static bool sweep_vectors(Square *distances, const Block *block, Sweep sweep)
{
    if (block->prices.diagonal > 0)
        return block->is_open ? sweep_rows(distances, block, sweep, true, true)
                              : sweep_rows(distances, block, sweep, false, true);
    return block->is_open ? sweep_rows(distances, block, sweep, true, false)
                          : sweep_rows(distances, block, sweep, false, false);
}
