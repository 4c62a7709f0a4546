#include "base/buffer.h"

#include <stdio.h>

void buffer_repeat(Buffer *buffer, char byte, size_t times)
{
    while (times-- > 0)
        buffer_char(buffer, byte);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    char usual[256];
    va_list first_try;
    va_copy(first_try, arguments);
    int size = vsnprintf(usual, sizeof usual, format, first_try);
    va_end(first_try);

    if (size >= 0 && (size_t)size < sizeof usual) {
        buffer_add(buffer, usual, (size_t)size);
    } else if (size >= 0 && array_reserve(buffer, (size_t)size + 1)) {
        (void)vsnprintf(buffer->items + buffer->count, (size_t)size + 1, format, arguments);
        buffer->count += (size_t)size;
    } else {
        buffer->failed = true;
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(Buffer *buffer)
{
    buffer_char(buffer, '\0');
    if (buffer->failed)
        return "";
    buffer->count--;
    return buffer->items;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->items);
    *buffer = (Buffer){0};
}
