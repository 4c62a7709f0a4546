#include "base/interner.h"

enum { FIRST_SLOTS = 32, MOST_SLOTS_KEPT = 4096 };

static Span key_of(const Interner *interner, uint32_t number)
{
    const char *first = interner_key(interner, number);
    return (Span){first, (size_t)(interner->keys.items + interner->ends.items[number] - first)};
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static size_t hash_of(Span key)
{
    uint64_t hash = key.size;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= key.size; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        hash = mix(hash, word);
    }
    uint64_t tail = 0;
    for (; at < key.size; at++)
        tail = tail << 8 | (uint8_t)key.data[at];
    return (size_t)mix(mix(hash, tail), 0);
}

static uint32_t *find_slot(const Interner *interner, Span key)
{
    for (size_t at = hash_of(key);; at++) {
        uint32_t *slot = &interner->slots[at & (interner->slot_count - 1)];
        if (*slot == 0 || span_equals(key_of(interner, *slot - 1), key))
            return slot;
    }
}

static bool grow(Interner *interner)
{
    size_t slot_count = MAX(interner->slot_count * 2, FIRST_SLOTS);
    uint32_t *slots = memory_zeroed(slot_count, sizeof *slots);
    if (!slots)
        return false;
    for (uint32_t number = 0; number < interner->count; number++) {
        size_t at = hash_of(key_of(interner, number));
        while (slots[at & (slot_count - 1)])
            at++;
        slots[at & (slot_count - 1)] = number + 1;
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = slot_count;
    return true;
}

uint32_t interner_find_bytes(const Interner *interner, const void *key, size_t size)
{
    return interner->count ? *find_slot(interner, (Span){key, size}) - 1 : NOT_INTERNED;
}

uint32_t interner_add_bytes(Interner *interner, const void *key, size_t size)
{
    if (2 * (size_t)interner->count >= interner->slot_count && !grow(interner))
        return NOT_INTERNED;
    uint32_t *slot = find_slot(interner, (Span){key, size});
    if (*slot)
        return *slot - 1;
    size_t end = interner->keys.count + size;
    if (end > UINT32_MAX)
        return NOT_INTERNED;
    // A spare byte gives even an empty key an address.
    if (!array_reserve(&interner->keys, size + 1) || !array_push(&interner->ends, (uint32_t)end))
        return NOT_INTERNED;
    buffer_add(&interner->keys, key, size);
    *slot = ++interner->count;
    return *slot - 1;
}

bool interner_copy(Interner *copy, const Interner *interner)
{
    *copy = (Interner){0};
    for (uint32_t number = 0; number < interner->count; number++) {
        Span key = key_of(interner, number);
        if (interner_add_bytes(copy, key.data, key.size) == NOT_INTERNED)
            return false;
    }
    return true;
}

void interner_clear(Interner *interner)
{
    if (interner->slot_count > MOST_SLOTS_KEPT)
        interner_free(interner);
    else if (interner->count)
        memset(interner->slots, 0, interner->slot_count * sizeof *interner->slots);
    interner->keys.count = interner->ends.count = interner->count = 0;
}

void interner_free(Interner *interner)
{
    buffer_free(&interner->keys);
    free(interner->ends.items);
    free(interner->slots);
    *interner = (Interner){0};
}
