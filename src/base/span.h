// A view of bytes that someone else owns, not terminated.
#pragma once

#include "system/portable.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Span;

// The arguments for a "%.*s". Text from a file is cut short so that a message stays readable.
#define SPAN_SHOWN(span) (int)((span).size < 60 ? (span).size : 60), (span).data

static inline Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

static inline Span span_from(Span span, size_t offset)
{
    offset = offset < span.size ? offset : span.size;
    return (Span){span.data + offset, span.size - offset};
}

static inline bool span_equals(Span a, Span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool span_is(Span span, const char *text)
{
    return span_equals(span, span_of(text));
}

static inline bool span_starts_with(Span span, const char *prefix)
{
    size_t size = strlen(prefix);
    return span.size >= size && span_is((Span){span.data, size}, prefix);
}

static inline bool span_has(Span span, char byte)
{
    return span.size > 0 && memchr(span.data, byte, span.size) != NULL;
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool span_is_any_case(Span span, const char *text);
bool span_ends_with_any_case(Span span, const char *suffix);
Span span_trim(Span span);
Span span_trim_end(Span span);

// Takes the next word off the front of `rest`; it is empty when there is none.
Span span_next_word(Span *rest, const char *separators);

// With a NUL after it, for free(). NULL if memory is out.
char *span_copy(Span span);

// Finds the name that somebody most likely meant to type.
typedef struct {
    Span typed;
    const char *best; // NULL while nothing is near
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *name);
