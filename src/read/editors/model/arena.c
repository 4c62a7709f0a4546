#include "read/editors/model/arena.h"

#include "base/compiler.h"

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 16 << 10, LARGEST_BLOCK = 32 << 20 };

// Blocks grow with the arena, so that a large one is made of huge pages.
static bool add_block(Arena *arena, size_t needed)
{
    size_t size = CLAMP(2 * (arena->total + needed), SMALLEST_BLOCK, LARGEST_BLOCK);
    size = MAX(size, needed);
    char *block = array_reserve(&arena->blocks, 1) ? memory_alloc(size, 1) : NULL;
    if (!block)
        return false;
    arena->blocks.items[arena->blocks.count++] = block;
    arena->next = block;
    arena->left = size;
    arena->total += size;
    return true;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left && !add_block(arena, size))
        return NULL;
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *source, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return copy && size ? memcpy(copy, source, size) : copy;
}

char *arena_text(Arena *arena, Span text)
{
    char *copy = arena_alloc(arena, text.size + 1);
    if (!copy)
        return NULL;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

void arena_free(Arena *arena)
{
    EACH(void *, block, &arena->blocks)
        free(*block);
    array_free(&arena->blocks);
    *arena = (Arena){0};
}
