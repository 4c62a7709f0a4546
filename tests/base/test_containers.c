#include "base/bits.h"
#include "base/compiler.h"
#include "base/interner.h"
#include "support/test.h"

enum { WIDTH = 192, HEIGHT = 70, SIZE = WIDTH * HEIGHT };

static uint8_t bytes[SIZE];

static Word *random_bits(void)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = random_below(&seed, 40) ? 1 : 6;
    return bits_from_bytes(bytes, SIZE, 4);
}

TEST(bits_are_packed_ranked_and_transposed)
{
    RankedBits ranked;
    ck_assert(ranked_init(&ranked, random_bits(), SIZE));
    Word *turned = bits_transposed(ranked.bits, WIDTH, HEIGHT);
    uint32_t count = 0;
    for (size_t i = 0; i < SIZE; i++) {
        bool set = bytes[i] == 6;
        REQUIRE(bits_test(ranked.bits, i) == set &&
                    bits_test(turned, i % WIDTH * bits_round_up(HEIGHT) + i / WIDTH) == set &&
                    ranked_before(&ranked, i) == count,
                "bit %zu", i);
        count += set;
    }
    ck_assert_uint_eq(ranked.total, count);
    free(turned);
    ranked_free(&ranked);
}

TEST(the_nearest_bit_is_found_within_a_range)
{
    Word *bits = random_bits();
    for (size_t low = 0; low + 90 < SIZE; low++) {
        size_t first = SIZE_MAX;
        size_t last = SIZE_MAX;
        for (size_t i = low; i <= low + 90; i++) {
            first = bytes[i] == 6 ? MIN(first, i) : first;
            last = bytes[i] == 6 ? i : last;
        }
        REQUIRE(bits_next(bits, low, low + 90) == first &&
                    bits_previous(bits, low + 90, low) == last,
                "from %zu", low);
    }
    free(bits);
}

TEST(pairs_keep_their_numbers_as_the_table_grows)
{
    Interner interner = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        uint32_t number = i % 10000;
        REQUIRE(interner_add(&interner, (Pair){(uint64_t)(number / 3) << 40, number % 3}) == number,
                "pair %u", i);
    }
    interner_free(&interner);
}

TEST(a_size_that_overflows_is_refused)
{
    ARRAY(uint64_t) numbers = {0};
    ck_assert_ptr_null(memory_alloc(SIZE_MAX / 2, 4));
    ck_assert(array_push(&numbers, 7));
    ck_assert(!array_reserve(&numbers, SIZE_MAX / 4));
    ck_assert_uint_eq(array_last(&numbers), 7);
    array_free(&numbers);
}
