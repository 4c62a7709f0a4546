// Growing bytes. Running out of memory is remembered, so a writer checks once, at the end.
#pragma once

#include "base/compiler.h"
#include "base/memory.h"
#include "base/span.h"

#include <stdarg.h>

typedef struct {
    char *items;
    size_t count;
    size_t room;
    bool failed;
} Buffer;

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t size)
{
    if (!array_reserve(buffer, size)) {
        buffer->failed = true;
    } else if (size > 0) {
        memcpy(buffer->items + buffer->count, bytes, size);
        buffer->count += size;
    }
}

static inline void buffer_char(Buffer *buffer, char byte)
{
    buffer_add(buffer, &byte, 1);
}

static inline void buffer_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

static inline Span buffer_span(const Buffer *buffer)
{
    return (Span){buffer->items ? buffer->items : "", buffer->count};
}

void buffer_repeat(Buffer *buffer, char byte, size_t times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// The content with a NUL after it, or "" once the buffer has failed.
const char *buffer_string(Buffer *buffer);
void buffer_free(Buffer *buffer);
