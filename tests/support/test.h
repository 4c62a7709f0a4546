// Check, with tests that register themselves: none can be written and then left off a list.
#pragma once

#include <check.h>
#include <stdint.h>

void test_register(const TTest *const *test, int repeats);

// Runs the body `repeats` times, with Check's `_i` counting from 0.
#define TEST_EACH(name, repeats)                                   \
    static const TTest *name;                                      \
    __attribute__((constructor)) static void name##_register(void) \
    {                                                              \
        test_register(&(name), (int)(repeats));                    \
    }                                                              \
    START_TEST(name)

#define TEST(name) TEST_EACH(name, 1)

// Unlike ck_assert, this writes nothing when it passes, so it may stand in a hot loop.
#define REQUIRE(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

// A seeded generator that gives the same numbers everywhere.
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005 + 1442695040888963407;
    uint64_t mixed = (*seed ^ *seed >> 31) * 0x9e3779b97f4a7c15;
    return (uint32_t)((mixed >> 32) * bound >> 32);
}
