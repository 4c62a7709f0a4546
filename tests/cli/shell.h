// Acceptance tests are lines of bash, as a user would type them, run on the real binary.
//
// Each script gets a fresh folder with these maps in it:
//   open.txt  S..G     lock.txt  S.LG     wall.txt  S.#G     bad.txt  S?G
#pragma once

#include "base/buffer.h"
#include "support/test.h"

// Exactly `prints` on standard output, unless that is NULL. On standard error, something that
// holds `says`; or nothing, if that is NULL.
typedef struct {
    const char *script;
    int exit;
    const char *prints;
    const char *says;
} Example;

void expect(Example example);

// Standard output and standard error are one terminal, and `prints` is all that it is sent.
void expect_on_terminal(Example example);

// One test for each of the Examples that follow the name.
#define EXAMPLES_RUN_BY(runner, name, ...)               \
    static const Example name##_table[] = {__VA_ARGS__}; \
    TEST_EACH(name, LENGTH(name##_table))                \
    {                                                    \
        runner(name##_table[_i]);                        \
    }
#define EXAMPLES(name, ...) EXAMPLES_RUN_BY(expect, name, __VA_ARGS__)

// Makes the folder with the maps, and goes there; leaving removes it.
void scratch_enter(void);
void scratch_leave(void);

void write_file(const char *path, const char *text);

// The caller frees the buffer, which ends in a NUL that it does not count.
Buffer read_file(const char *path);

// Sanitizers map a great deal of memory, and make every run slow.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED 0
#endif
