// Allocation with the multiplication checked, and growable arrays. All of it is released by free().
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

void *memory_alloc(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_copy(const void *source, size_t count, size_t size);

// A zeroed array is an empty one. Growing returns false, with the array intact, when memory is out.
#define ARRAY(Item)   \
    struct {          \
        Item *items;  \
        size_t count; \
        size_t room;  \
    }

#define array_reserve(array, extra)                                        \
    ((array)->room - (array)->count >= (size_t)(extra) ||                  \
     array_grow(&(array)->items, &(array)->room, (array)->count + (extra), \
                sizeof *(array)->items))

#define array_push(array, ...) \
    (array_reserve(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define array_last(array) ((array)->items[(array)->count - 1])

#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->room = 0)

#define array_sort(array, compare)                                                           \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) \
                    : (void)0)

// for each item: EACH(const Point, point, &points) { ... }
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator takes none
#define EACH(Item, item, array) \
    for (Item *item = (array)->items; item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

bool array_grow(void *items_address, size_t *room, size_t needed, size_t size);
