// Bit sets as plain arrays of words, and numbering the set bits in constant time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Word;
enum { WORD_BITS = 64 };

// Zeroed, with a spare word at the end so that a word's neighbour can always be read.
Word *bits_new(size_t count);

static inline size_t bits_round_up(size_t count)
{
    return (count + WORD_BITS - 1) / WORD_BITS * WORD_BITS;
}

static inline bool bits_test(const Word *bits, size_t index)
{
    return bits[index / WORD_BITS] >> (index % WORD_BITS) & 1;
}

static inline void bits_set(Word *bits, size_t index)
{
    bits[index / WORD_BITS] |= (Word)1 << (index % WORD_BITS);
}

static inline void bits_clear(Word *bits, size_t index)
{
    bits[index / WORD_BITS] &= ~((Word)1 << (index % WORD_BITS));
}

static inline void bits_flip(Word *bits, size_t index)
{
    bits[index / WORD_BITS] ^= (Word)1 << (index % WORD_BITS);
}

// Removes the lowest set bit and returns its position.
static inline unsigned word_take_lowest(Word *word)
{
    unsigned position = (unsigned)__builtin_ctzll(*word);
    *word &= *word - 1;
    return position;
}

// The nearest set bit from `from` to `last`, going up or down; SIZE_MAX if there is none.
size_t bits_next(const Word *bits, size_t from, size_t last);
size_t bits_previous(const Word *bits, size_t from, size_t last);

// A bit for each byte, set if it shares any with `mask`. `count` is a multiple of 64.
Word *bits_from_bytes(const uint8_t *bytes, size_t count, uint8_t mask);

// Rows become columns. `width` is a multiple of 64, and the new rows are padded to one.
Word *bits_transposed(const Word *bits, size_t width, size_t height);

typedef struct {
    Word *bits;
    uint32_t *before; // set bits before each word
    uint32_t total;
} RankedBits;

// Takes over `bits`, which may be NULL from a failed allocation.
bool ranked_init(RankedBits *ranked, Word *bits, size_t count);
void ranked_free(RankedBits *ranked);

// How many bits below `index` are set.
static inline uint32_t ranked_before(const RankedBits *ranked, size_t index)
{
    Word below = ranked->bits[index / WORD_BITS] & (((Word)1 << (index % WORD_BITS)) - 1);
    return ranked->before[index / WORD_BITS] + (uint32_t)__builtin_popcountll(below);
}
