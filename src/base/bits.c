#include "base/bits.h"

#include "base/compiler.h"
#include "base/memory.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

Word *bits_new(size_t count)
{
    return memory_zeroed(count / WORD_BITS + 2, sizeof(Word));
}

size_t bits_next(const Word *bits, size_t from, size_t last)
{
    for (; from <= last; from = (from | (WORD_BITS - 1)) + 1) {
        Word word = bits[from / WORD_BITS] >> (from % WORD_BITS);
        if (word) {
            size_t found = from + (size_t)__builtin_ctzll(word);
            return found <= last ? found : SIZE_MAX;
        }
    }
    return SIZE_MAX;
}

size_t bits_previous(const Word *bits, size_t from, size_t last)
{
    for (; from >= last && from != SIZE_MAX; from -= from % WORD_BITS + 1) {
        Word word = bits[from / WORD_BITS] << (WORD_BITS - 1 - from % WORD_BITS);
        if (word) {
            size_t found = from - (size_t)__builtin_clzll(word);
            return found >= last ? found : SIZE_MAX;
        }
    }
    return SIZE_MAX;
}

static Word pack_sixteen(const uint8_t *bytes, uint8_t mask)
{
#ifdef __SSE2__ // part of every x86-64 processor
    __m128i masked = _mm_loadu_si128((const void *)bytes) & _mm_set1_epi8((char)mask);
    return (uint16_t)~_mm_movemask_epi8(_mm_cmpeq_epi8(masked, _mm_setzero_si128()));
#else
    Word packed = 0;
    for (int i = 0; i < 16; i++)
        packed |= (Word)((bytes[i] & mask) != 0) << i;
    return packed;
#endif
}

Word *bits_from_bytes(const uint8_t *bytes, size_t count, uint8_t mask)
{
    Word *bits = bits_new(count);
    for (size_t w = 0; bits && w < count / WORD_BITS; w++) {
        Word packed = 0;
        for (size_t i = 0; i < WORD_BITS; i += 16)
            packed |= pack_sixteen(bytes + w * WORD_BITS + i, mask) << i;
        bits[w] = packed;
    }
    return bits;
}

// Swaps the two off-diagonal halves, then the quarters within them, and so on.
static void transpose_block(Word block[WORD_BITS])
{
    Word mask = 0xffffffff;
#pragma GCC unroll 6
    for (size_t half = 32; half > 0; half /= 2) {
        for (size_t base = 0; base < WORD_BITS; base += 2 * half) {
            for (size_t row = base; row < base + half; row++) {
                Word differ = (block[row] >> half ^ block[row + half]) & mask;
                block[row] ^= differ << half;
                block[row + half] ^= differ;
            }
        }
        mask ^= mask << (half / 2);
    }
}

Word *bits_transposed(const Word *bits, size_t width, size_t height)
{
    size_t across = width / WORD_BITS;
    size_t down = bits_round_up(height) / WORD_BITS;
    Word *turned = bits_new(width * down * WORD_BITS);
    for (size_t y = 0; turned && y < down; y++) {
        for (size_t x = 0; x < across; x++) {
            Word block[WORD_BITS] = {0};
            for (size_t i = 0; i < MIN(WORD_BITS, height - y * WORD_BITS); i++)
                block[i] = bits[(y * WORD_BITS + i) * across + x];
            transpose_block(block);
            for (size_t i = 0; i < WORD_BITS; i++)
                turned[(x * WORD_BITS + i) * down + y] = block[i];
        }
    }
    return turned;
}

bool ranked_init(RankedBits *ranked, Word *bits, size_t count)
{
    size_t words = count / WORD_BITS + 1;
    *ranked = (RankedBits){.bits = bits, .before = memory_alloc(words, sizeof(uint32_t))};
    if (!bits || !ranked->before)
        return false;
    for (size_t w = 0; w < words; w++) {
        ranked->before[w] = ranked->total;
        ranked->total += (uint32_t)__builtin_popcountll(bits[w]);
    }
    return true;
}

void ranked_free(RankedBits *ranked)
{
    free(ranked->bits);
    free(ranked->before);
    *ranked = (RankedBits){0};
}
