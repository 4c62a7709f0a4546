#include "base/bits.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

Word *bits_new(size_t count)
{
    return memory_zeroed(count / WORD_BITS + 2, sizeof(Word));
}

static Word load_little_endian(const uint8_t *bytes)
{
    Word word = 0;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

Word *bits_from_bytes(const uint8_t *bytes, size_t count, unsigned bit)
{
    Word *bits = bits_new(count);
    for (size_t w = 0; bits && w < count / WORD_BITS; w++) {
        Word packed = 0;
        for (size_t i = 0; i < WORD_BITS; i += 8) {
            // The multiplication gathers the low bits of eight bytes in the top byte.
            Word spread = load_little_endian(bytes + w * WORD_BITS + i) >> bit & 0x0101010101010101;
            packed |= spread * 0x0102040810204080 >> 56 << i;
        }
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
    size_t down = height / WORD_BITS;
    Word *turned = bits_new(width * height);
    for (size_t y = 0; turned && y < down; y++) {
        for (size_t x = 0; x < across; x++) {
            Word block[WORD_BITS];
            for (size_t i = 0; i < WORD_BITS; i++)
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
