// Errors and notes: one line each, with a place and a remedy.
//
// A function that can fail returns false. If it leaves the Error empty, or takes none, it ran out
// of memory: the deep layers need no message of their own for that.
#pragma once

#include "base/buffer.h"

// Lines and columns count from 1; 0 leaves them out.
typedef struct {
    const char *file;
    size_t line;
    size_t column;
} Place;

typedef struct {
    bool placed;
    char text[2048];
} Error;

void error_set(Error *error, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

// For `return fail(error, "...")`.
#define fail_at(error, place, ...) (error_set(error, place, __VA_ARGS__), false)
#define fail(error, ...) fail_at(error, (Place){0}, __VA_ARGS__)

// The final message: names `file` (which may be NULL) if the error has no place yet.
const char *error_message(Error *error, const char *file);

// Things that the user should know but that stop nothing. Each ends in a NUL.
typedef Buffer Notes;

void note_at(Notes *notes, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

// "s" unless the count is one.
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
