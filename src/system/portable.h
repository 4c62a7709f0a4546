// The few functions beyond C17 that doorpath takes from Linux's C libraries. Elsewhere, portable.c
// supplies those that are missing.
#pragma once

#include <string.h>
#include <strings.h>

#ifdef __linux__
#include <endian.h>
#else
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "macOS and Windows are little-endian");
#define le64toh(word) (word)
void *memrchr(const void *bytes, int byte, size_t size);
int strverscmp(const char *a, const char *b);
#endif

#ifdef _WIN32
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
char *stpcpy(char *to, const char *from);
#endif
