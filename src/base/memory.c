#include "base/memory.h"

#include "base/compiler.h"
#include "system/system.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_ROOM = 16 };

// On a large map, faulting in small pages takes longer than the search that touches them.
static void *finish_block(void *block, size_t bytes)
{
    if (block)
        system_prefer_huge_pages(block, bytes);
    return block;
}

void *memory_alloc(size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        return finish_block(NULL, 0);
    return finish_block(malloc(MAX(bytes, 1)), bytes);
}

void *memory_zeroed(size_t count, size_t size)
{
    return finish_block(calloc(MAX(count, 1), size), count * size);
}

void *memory_copy(const void *source, size_t count, size_t size)
{
    void *copy = memory_alloc(count, size);
    return copy && count ? memcpy(copy, source, count * size) : copy;
}

bool array_grow(void *items_address, size_t *room, size_t needed, size_t size)
{
    size_t new_room = MAX(MAX(needed, *room * 2), FIRST_ROOM);
    size_t bytes = 0;
    if (__builtin_mul_overflow(new_room, size, &bytes))
        return false;

    // memcpy, because the array's pointer is not a void pointer and may not be aliased as one.
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = finish_block(realloc(items, bytes), bytes);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *room = new_room;
    return true;
}
