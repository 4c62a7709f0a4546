// Looks at a few places of a large array, the same ones every time.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Place number `i` among `count`. Steps of the golden ratio spread evenly however many are taken.
static inline uint32_t sample_evenly(uint32_t i, size_t count)
{
    return (uint32_t)((uint64_t)(i * 0x9e3779b9U) * count >> 32);
}
