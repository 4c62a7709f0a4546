#include "base/path.h"

#include <stdio.h>

Span path_folder(const char *path)
{
    size_t root = system_root_size(path);
    size_t size = strlen(path);
    while (size > root && !system_is_separator(path[size - 1]))
        size--;
    return (Span){path, size};
}

bool path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    for (Span rest = span_of(extensions); dot && rest.size > 0;)
        if (span_is_any_case(span_next_word(&rest, " "), dot))
            return true;
    return false;
}

const char *path_stem(const char *path, char stem[PATH_BYTES])
{
    const char *base = path_base(path);
    const char *dot = strrchr(base, '.');
    (void)snprintf(stem, PATH_BYTES, "%.*s", dot && dot > base ? (int)(dot - base) : -1, base);
    return stem;
}
