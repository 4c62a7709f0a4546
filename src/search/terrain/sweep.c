#include "search/terrain/sweep.h"

#include "base/compiler.h"

#include <stddef.h>

// Relaxes every row, going `down` or up. Returns whether any distance fell.
typedef bool SweepRows(Square *distances, const Square from[3], bool down, bool diagonals);
typedef void Transpose(Square *to, const Square *from);

// A sweep leaves nothing for itself to do, so all is done when the three after it change nothing.
static ALWAYS_INLINE void relax(Square *distances, const SweepSteps *steps, bool diagonals,
                                SweepRows *sweep_rows, Transpose *transpose)
{
    Square transposed;
    Square *current = distances;
    for (int sweeps = 0, quiet = -1; quiet < SWEEP_COUNT - 1; sweeps++) {
        Sweep sweep = (Sweep)(sweeps % SWEEP_COUNT);
        Square *wanted = sweep < SWEEP_EAST ? distances : &transposed;
        if (wanted != current)
            transpose(wanted, current);
        current = wanted;
        bool changed = sweep % 2 == 0 ? sweep_rows(current, steps->from[sweep], true, diagonals)
                                      : sweep_rows(current, steps->from[sweep], false, diagonals);
        quiet = changed ? 0 : quiet + 1;
    }
    if (current != distances)
        transpose(distances, current);
}

static void transpose_plain(Square *to, const Square *from)
{
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++)
            to->at[x * BLOCK_SIDE + y] = from->at[y * BLOCK_SIDE + x];
}

static bool sweep_plain(Square *distances, const Square from[3], bool down, bool diagonals)
{
    uint32_t changes = 0;
    for (int i = 1; i < BLOCK_SIDE; i++) {
        int row = (down ? i : BLOCK_SIDE - 1 - i) * BLOCK_SIDE;
        uint32_t before[BLOCK_SIDE + 2] = {0};
        for (int x = 0; x < BLOCK_SIDE; x++)
            before[x + 1] = distances->at[row + x + (down ? -BLOCK_SIDE : BLOCK_SIDE)];
        for (int side = !diagonals; side < 2 + diagonals; side++) {
            for (int x = 0; x < BLOCK_SIDE; x++) {
                uint32_t old = distances->at[row + x];
                distances->at[row + x] = MIN(old, before[x + side] + from[side].at[row + x]);
                changes |= old ^ distances->at[row + x];
            }
        }
    }
    return changes;
}

static void relax_plain(Square *distances, const SweepSteps *steps)
{
    relax(distances, steps, steps->diagonals, sweep_plain, transpose_plain);
}

const SweepKernel *sweep_plain_kernel(void)
{
    static const SweepKernel PLAIN = {relax_plain, transpose_plain};
    return &PLAIN;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

// A row is two vectors, so a square is 32.
enum { LANES = 8 };

// Transposes four rows of eight as two squares of four, whose rows the loads have paired.
AVX2 static ALWAYS_INLINE void transpose_strip(uint32_t *to, const uint32_t *from)
{
    __m256i rows[4];
    for (ptrdiff_t i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128i((const __m128i *)(from + (i + 4) * BLOCK_SIDE),
                                      (const __m128i *)(from + i * BLOCK_SIDE));
    __m256i low01 = _mm256_unpacklo_epi32(rows[0], rows[1]);
    __m256i high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
    __m256i low23 = _mm256_unpacklo_epi32(rows[2], rows[3]);
    __m256i high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
    __m256i *out = (__m256i *)to;
    out[0] = _mm256_unpacklo_epi64(low01, low23);
    out[2] = _mm256_unpackhi_epi64(low01, low23);
    out[4] = _mm256_unpacklo_epi64(high01, high23);
    out[6] = _mm256_unpackhi_epi64(high01, high23);
}

AVX2 static void transpose_avx2(Square *to, const Square *from)
{
    for (ptrdiff_t y = 0; y < BLOCK_SIDE; y += LANES)
        for (ptrdiff_t x = 0; x < BLOCK_SIDE; x += 4)
            transpose_strip(to->at + x * BLOCK_SIDE + y, from->at + y * BLOCK_SIDE + x);
}

AVX2 static ALWAYS_INLINE __m256i lower(__m256i best, __m256i before, const Square *steps, int at)
{
    return _mm256_min_epu32(best, _mm256_add_epi32(before, ((const __m256i *)steps->at)[at]));
}

// The row before stays in registers. Its ends wrap around, where the steps are blocked.
AVX2 static ALWAYS_INLINE bool sweep_avx2(Square *distances, const Square from[3], bool down,
                                          bool diagonals)
{
    __m256i *halves = (__m256i *)distances->at;
    int at = down ? 0 : 2 * (BLOCK_SIDE - 1);
    __m256i left = halves[at];
    __m256i right = halves[at + 1];
    __m256i changes = _mm256_setzero_si256();
    for (int i = 1; i < BLOCK_SIDE; i++) {
        at += down ? 2 : -2;
        __m256i new_left = lower(halves[at], left, &from[1], at);
        __m256i new_right = lower(halves[at + 1], right, &from[1], at + 1);
        if (diagonals) {
            __m256i middle = _mm256_permute2x128_si256(left, right, 0x21);
            __m256i ends = _mm256_permute2x128_si256(right, left, 0x21);
            new_left = lower(new_left, _mm256_alignr_epi8(left, ends, 12), &from[0], at);
            new_left = lower(new_left, _mm256_alignr_epi8(middle, left, 4), &from[2], at);
            new_right = lower(new_right, _mm256_alignr_epi8(right, middle, 12), &from[0], at + 1);
            new_right = lower(new_right, _mm256_alignr_epi8(ends, right, 4), &from[2], at + 1);
        }
        changes |= (halves[at] ^ new_left) | (halves[at + 1] ^ new_right);
        halves[at] = left = new_left;
        halves[at + 1] = right = new_right;
    }
    return !_mm256_testz_si256(changes, changes);
}

AVX2 static void relax_avx2(Square *distances, const SweepSteps *steps)
{
    if (steps->diagonals)
        relax(distances, steps, true, sweep_avx2, transpose_avx2);
    else
        relax(distances, steps, false, sweep_avx2, transpose_avx2);
}
#endif

const SweepKernel *sweep_fastest_kernel(void)
{
#ifdef __x86_64__
    static const SweepKernel VECTORS = {relax_avx2, transpose_avx2};
    if (__builtin_cpu_supports("avx2"))
        return &VECTORS;
#endif
    return sweep_plain_kernel();
}
