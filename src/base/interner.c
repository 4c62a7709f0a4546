#include "base/interner.h"

static uint32_t *find_slot(const Interner *interner, Pair pair)
{
    uint64_t hash = (pair.wide ^ pair.wide >> 29) * 0x9e3779b97f4a7c15 + pair.narrow;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *slot = &interner->slots[at & (interner->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const Pair *held = &interner->pairs.items[*slot - 1];
        if (held->wide == pair.wide && held->narrow == pair.narrow)
            return slot;
    }
}

static bool grow(Interner *interner)
{
    size_t slot_count = interner->slot_count ? interner->slot_count * 2 : 128;
    uint32_t *slots = memory_zeroed(slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = slot_count;
    for (uint32_t number = 0; number < interner->pairs.count; number++)
        *find_slot(interner, interner->pairs.items[number]) = number + 1;
    return true;
}

uint32_t interner_find(const Interner *interner, Pair pair)
{
    return interner->slot_count ? *find_slot(interner, pair) - 1 : NOT_INTERNED;
}

uint32_t interner_add(Interner *interner, Pair pair)
{
    if (interner->pairs.count * 2 >= interner->slot_count && !grow(interner))
        return NOT_INTERNED;
    uint32_t *slot = find_slot(interner, pair);
    if (*slot == 0 && array_push(&interner->pairs, pair))
        *slot = (uint32_t)interner->pairs.count;
    return *slot - 1;
}

void interner_free(Interner *interner)
{
    free(interner->pairs.items);
    free(interner->slots);
    *interner = (Interner){0};
}
