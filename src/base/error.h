// Errors and notes: one line each, with a place and a remedy.
//
// A function that can fail returns false. If it takes an Error, it says why there. Only running out
// of memory goes without saying, so a failure with no code is that.
#pragma once

#include "base/buffer.h"
#include "base/setting.h"

typedef enum {
    ERROR_NONE,
    ERROR_INPUT,  // a file or a query cannot be used as it is
    ERROR_USAGE,  // the settings make no sense
    ERROR_LIMIT,  // the input is larger than we take
    ERROR_BUDGET, // a search over states gave up
    ERROR_SYSTEM, // a file could not be read or written
    ERROR_MEMORY, // an allocation failed
} ErrorCode;

// Lines and columns count from 1; 0 leaves them out.
typedef struct {
    const char *file;
    size_t line;
    size_t column;
} Place;

// `placed` and `text` mean nothing while the code is ERROR_NONE.
typedef struct {
    ErrorCode code;
    bool placed;
    char text[2048];
} Error;

void error_set(Error *error, ErrorCode code, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

// For `return fail(error, ERROR_INPUT, "...")`.
#define fail_at(error, code, place, ...) (error_set(error, code, place, __VA_ARGS__), false)
#define fail(error, code, ...) fail_at(error, code, (Place){0}, __VA_ARGS__)

// Gives a failure its code if it has none, and this place if it has none. Returns its message.
const char *error_finish(Error *error, Place place);

// Things that the user should know but that stop nothing. Each ends in a NUL.
typedef Buffer Notes;

void note_at(Notes *notes, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

// "s" unless the count is one.
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
