// The sweep, eight tiles at a time.
#include "search/terrain/sweep.h"

#ifdef HAS_VECTOR_SWEEPS
#include "base/compiler.h"

#include <immintrin.h>
#include <math.h>

#define VECTORS __attribute__((target("avx512f")))
enum { LANES = 8 };
typedef __m512d Vector;
typedef __m512i Bits;

VECTORS static ALWAYS_INLINE Vector least(Vector a, Vector b)
{
    return _mm512_min_pd(a, b);
}

VECTORS static ALWAYS_INLINE Vector moved_up(Vector before, Vector v)
{
    return (Vector)_mm512_alignr_epi64((Bits)v, (Bits)before, LANES - 1);
}

VECTORS static ALWAYS_INLINE Vector moved_down(Vector v, Vector after)
{
    return (Vector)_mm512_alignr_epi64((Bits)after, (Bits)v, 1);
}

VECTORS static ALWAYS_INLINE Vector if_legal(Vector v, Bits exits, Direction way)
{
    __mmask8 legal = _mm512_test_epi64_mask(exits, _mm512_set1_epi64(move_of(way)));
    return _mm512_mask_blend_pd(legal, _mm512_set1_pd(INFINITY), v);
}

VECTORS static ALWAYS_INLINE bool any_bit(Bits bits)
{
    return _mm512_test_epi64_mask(bits, bits) != 0;
}

#include "search/terrain/sweep_vectors.h"

// Four columns of eight rows at a time. The loads pair the rows, and leave two shuffles to do.
VECTORS static void transpose(Square *to, const Square *from)
{
    const Bits low_pairs = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    for (ptrdiff_t y = 0; y < BLOCK_SIDE; y += LANES) {
#pragma GCC unroll 4
        for (ptrdiff_t x = 0; x < BLOCK_SIDE; x += 4) {
            Vector in[4];
#pragma GCC unroll 4
            for (ptrdiff_t i = 0; i < 4; i++) {
                const double *row = from->at + (y + i) * BLOCK_SIDE + x;
                in[i] = _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_load_pd(row)),
                                           _mm256_load_pd(row + 4 * (ptrdiff_t)BLOCK_SIDE), 1);
            }
            Vector even[] = {_mm512_unpacklo_pd(in[0], in[1]), _mm512_unpacklo_pd(in[2], in[3])};
            Vector odd[] = {_mm512_unpackhi_pd(in[0], in[1]), _mm512_unpackhi_pd(in[2], in[3])};
            Vector(*out)[ROW] = (void *)(to->at + x * BLOCK_SIDE + y);
            *out[0] = _mm512_permutex2var_pd(even[0], low_pairs, even[1]);
            *out[1] = _mm512_permutex2var_pd(odd[0], low_pairs, odd[1]);
            *out[2] = _mm512_permutex2var_pd(even[0], low_pairs + 2, even[1]);
            *out[3] = _mm512_permutex2var_pd(odd[0], low_pairs + 2, odd[1]);
        }
    }
}

const SweepKernel SWEEP_AVX512 = {sweep_vectors, transpose};
#endif
