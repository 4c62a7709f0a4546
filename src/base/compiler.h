// What we ask of gcc and clang beyond C17.
#pragma once

#include <stdint.h> // defines __GLIBC__ where there is one

// To gcc on Windows, plain `printf` is Microsoft's, which we do not use.
#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif
#define ALWAYS_INLINE __attribute__((always_inline)) inline

// Compiles a hot static function twice; the loader picks the copy that the processor can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define CPU_DISPATCHED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define CPU_DISPATCHED
#endif

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
