// Memory for many small things that are freed together. Nothing in an arena ever moves.
#pragma once

#include "base/memory.h"
#include "base/span.h"

// A zeroed Arena is an empty one.
typedef struct {
    ARRAY(void *) blocks;
    char *next;
    size_t left;
    size_t total;
} Arena;

// Each returns NULL when memory is out. The memory is aligned for pointers and doubles.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *source, size_t size);
char *arena_text(Arena *arena, Span text);

void arena_free(Arena *arena);
