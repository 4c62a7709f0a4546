// A straight line of sight through two bit planes, looking at 64 tiles at a time.
#pragma once

#include "base/bits.h"
#include "base/compiler.h"

typedef struct {
    const Word *steps;
    const Word *stops;
    size_t at; // in the planes
    bool forward;
    size_t limit; // how many steps are still worth looking along
} Ray;

static ALWAYS_INLINE Word ray_ends_in(const Ray *ray, size_t w)
{
    return ~ray->steps[w] | ray->stops[w];
}

// The two casts shorten the ray to what is open, and return the steps to the stop that ends it, or
// 0. A step's bit belongs to the tile before it, which is why they differ.
static ALWAYS_INLINE size_t ray_cast_forward(Ray *ray, bool may_be_on_stop)
{
    size_t w = ray->at / WORD_BITS;
    Word ends = ray_ends_in(ray, w) >> (ray->at % WORD_BITS);
    if (may_be_on_stop && bits_test(ray->steps, ray->at))
        ends &= ~(Word)1;
    size_t found = ray->at;
    if (!ends) {
        size_t last = (ray->at + ray->limit) / WORD_BITS;
        do {
            if (w++ == last)
                return 0;
        } while (!(ends = ray_ends_in(ray, w)));
        found = w * WORD_BITS;
    }
    found += (size_t)__builtin_ctzll(ends);
    size_t steps = found - ray->at;
    if (steps > ray->limit)
        return 0;
    bool stopped = bits_test(ray->stops, found) && (!may_be_on_stop || steps > 0);
    ray->limit = steps - stopped;
    return stopped ? steps : 0;
}

static ALWAYS_INLINE size_t ray_cast_backward(Ray *ray)
{
    size_t w = ray->at / WORD_BITS;
    Word ends = ray_ends_in(ray, w) & (((Word)1 << (ray->at % WORD_BITS)) - 1);
    if (!ends) {
        size_t last = (ray->at - MIN(ray->limit, ray->at)) / WORD_BITS;
        do {
            if (w-- == last)
                return 0;
        } while (!(ends = ray_ends_in(ray, w)));
    }
    unsigned bit = WORD_BITS - 1 - (unsigned)__builtin_clzll(ends);
    size_t steps = ray->at - w * WORD_BITS - bit;
    if (steps > ray->limit)
        return 0;
    ray->limit = steps - 1;
    return ray->steps[w] >> bit & 1 ? steps : 0;
}

static ALWAYS_INLINE size_t ray_cast(Ray *ray, bool may_be_on_stop)
{
    return ray->forward ? ray_cast_forward(ray, may_be_on_stop) : ray_cast_backward(ray);
}
