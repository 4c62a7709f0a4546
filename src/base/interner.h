// The project's hash table. It numbers byte strings 0, 1, 2... in the order in which they are first
// seen. What a caller wants to know about a key goes in an array of its own, under that number.
#pragma once

#include "base/buffer.h"

// A zeroed Interner is an empty one.
typedef struct {
    uint32_t count;
    Buffer keys;          // end to end, so keys of whole words stay aligned
    ARRAY(uint32_t) ends; // of each key
    uint32_t *slots;      // a number plus one, or 0
    size_t slot_count;
} Interner;

#define NOT_INTERNED UINT32_MAX

uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t size);

// The key's number, which is the old count if it is new. NOT_INTERNED when memory is out.
uint32_t interner_add_bytes(Interner *interner, const void *key, size_t size);

// Valid until the next key is added.
static inline const void *interner_key(const Interner *interner, uint32_t number)
{
    return interner->keys.items + (number ? interner->ends.items[number - 1] : 0);
}

// Free the copy even after a failure.
bool interner_copy(Interner *copy, const Interner *interner);

// Empties the table but keeps its memory, unless that is large.
void interner_clear(Interner *interner);
void interner_free(Interner *interner);

// The commonest key: two integers.
typedef struct {
    uint64_t wide;
    uint64_t narrow;
} Pair;

static inline uint32_t interner_find(const Interner *interner, Pair pair)
{
    return interner_find_bytes(interner, &pair, sizeof pair);
}

static inline uint32_t interner_add(Interner *interner, Pair pair)
{
    return interner_add_bytes(interner, &pair, sizeof pair);
}

static inline Pair interner_pair(const Interner *interner, uint32_t number)
{
    return *(const Pair *)interner_key(interner, number);
}
