#include "system/portable.h"

#include <ctype.h>

void *memrchr(const void *bytes, int byte, size_t size)
{
    const unsigned char *start = bytes;
    while (size-- > 0)
        if (start[size] == (unsigned char)byte)
            return (void *)(start + size);
    return NULL;
}

// Where they first differ inside numbers, the shorter number comes first.
int strverscmp(const char *a, const char *b)
{
    static const char DIGITS[] = "0123456789";
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    size_t first = same;
    while (first > 0 && isdigit((unsigned char)a[first - 1]))
        first--;
    size_t a_digits = strspn(a + first, DIGITS);
    size_t b_digits = strspn(b + first, DIGITS);
    if (a_digits && b_digits && a_digits != b_digits && a[first] != '0' && b[first] != '0')
        return a_digits < b_digits ? -1 : 1;
    return strcmp(a + same, b + same);
}

#ifdef _WIN32
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size)
{
    const char *start = bytes;
    for (size_t at = 0; at + part_size <= size; at++)
        if (!part_size ||
            (start[at] == *(const char *)part && !memcmp(start + at, part, part_size)))
            return (void *)(start + at);
    return NULL;
}

char *stpcpy(char *to, const char *from)
{
    size_t size = strlen(from);
    return (char *)memcpy(to, from, size + 1) + size;
}
#endif
