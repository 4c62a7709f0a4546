// Numbers pairs of integers 0, 1, 2... in the order in which they are first seen. What a caller
// wants to know about a pair goes in an array of its own, under that number.
#pragma once

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t wide;
    uint32_t narrow;
} Pair;

typedef struct {
    ARRAY(Pair) pairs;
    uint32_t *slots; // a number plus one, or 0
    size_t slot_count;
} Interner;

#define NOT_INTERNED UINT32_MAX

uint32_t interner_find(const Interner *interner, Pair pair);

// The pair's number, which is the old count if it is new. NOT_INTERNED when memory is out.
uint32_t interner_add(Interner *interner, Pair pair);
void interner_free(Interner *interner);
