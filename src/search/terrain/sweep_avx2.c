// The sweep, four tiles at a time.
#include "search/terrain/sweep.h"

#ifdef HAS_VECTOR_SWEEPS
#include "base/compiler.h"

#include <immintrin.h>
#include <math.h>

#define VECTORS __attribute__((target("avx2")))
enum { LANES = 4 };
typedef __m256d Vector;
typedef __m256i Bits;

VECTORS static ALWAYS_INLINE Vector least(Vector a, Vector b)
{
    return _mm256_min_pd(a, b);
}

VECTORS static ALWAYS_INLINE Vector moved_up(Vector before, Vector v)
{
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(before, v, 0x21), v, 5);
}

VECTORS static ALWAYS_INLINE Vector moved_down(Vector v, Vector after)
{
    return _mm256_shuffle_pd(v, _mm256_permute2f128_pd(v, after, 0x21), 5);
}

// A blend goes by the top bit.
VECTORS static ALWAYS_INLINE Vector if_legal(Vector v, Bits exits, Direction way)
{
    Bits on_top = _mm256_sllv_epi64(exits, _mm256_set1_epi64x(63 - (int)way));
    return _mm256_blendv_pd(_mm256_set1_pd(INFINITY), v, (Vector)on_top);
}

VECTORS static ALWAYS_INLINE bool any_bit(Bits bits)
{
    return !_mm256_testz_si256(bits, bits);
}

#include "search/terrain/sweep_vectors.h"

// Two columns of four rows at a time. The loads pair the rows, and leave one shuffle to do.
VECTORS static void transpose(Square *to, const Square *from)
{
    for (ptrdiff_t y = 0; y < BLOCK_SIDE; y += LANES) {
#pragma GCC unroll 8
        for (ptrdiff_t x = 0; x < BLOCK_SIDE; x += 2) {
            const double *in = from->at + y * BLOCK_SIDE + x;
            Vector even = _mm256_loadu2_m128d(in + 2 * (ptrdiff_t)BLOCK_SIDE, in);
            Vector odd = _mm256_loadu2_m128d(in + 3 * (ptrdiff_t)BLOCK_SIDE, in + BLOCK_SIDE);
            Vector *out = (Vector *)(to->at + x * BLOCK_SIDE + y);
            out[0] = _mm256_unpacklo_pd(even, odd);
            out[ROW] = _mm256_unpackhi_pd(even, odd);
        }
    }
}

const SweepKernel SWEEP_AVX2 = {sweep_vectors, transpose};
#endif
