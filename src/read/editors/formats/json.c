// Jansson allocates from an arena here. That is faster than a malloc and a free for every number,
// and safer: jansson 2.14 reads on past some failed allocations, so a failure jumps out instead.
#include "read/editors/formats/tree.h"

#include <pthread.h>
#include <setjmp.h>

typedef struct {
    Arena *arena;
    jmp_buf out_of_memory;
} JsonHeap;

// Jansson's hooks take no argument, so this is set for the length of a parse.
static _Thread_local JsonHeap *current_heap;

static void *allocate(size_t size)
{
    void *memory = arena_alloc(current_heap->arena, size);
    if (!memory)
        longjmp(current_heap->out_of_memory, 1);
    return memory;
}

static void leave_allocated(void *memory)
{
    (void)memory;
}

static void install_hooks(void)
{
    json_set_alloc_funcs(allocate, leave_allocated);
}

static bool parse_in(JsonHeap *heap, Span text, const char *name, json_t **root, Error *error)
{
    if (setjmp(heap->out_of_memory))
        return false;
    json_error_t fault;
    *root = json_loadb(text.data, text.size, JSON_ALLOW_NUL, &fault);
    if (*root)
        return true;
    Place place = {name, (size_t)MAX(fault.line, 1), (size_t)MAX(fault.column, 1)};
    if (json_error_code(&fault) == json_error_stack_overflow)
        return fail_at(error, ERROR_LIMIT, place,
                       "values are nested past the limit of 2048 deep; flatten them");
    return fail_at(error, ERROR_INPUT, place,
                   "this is not valid JSON (%s); fix it, or save the file again from its editor",
                   fault.text);
}

bool json_parse(Arena *arena, Span bytes, const char *name, json_t **root, Error *error)
{
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install_hooks);

    JsonHeap heap = {arena};
    current_heap = &heap;
    bool parsed = parse_in(&heap, bytes, name, root, error);
    current_heap = NULL;
    return parsed;
}
