#include "base/span.h"

#include "base/compiler.h"
#include "base/memory.h"

bool span_is_any_case(Span span, const char *text)
{
    return span.size == strlen(text) && (!span.size || !strncasecmp(span.data, text, span.size));
}

bool span_ends_with_any_case(Span span, const char *suffix)
{
    size_t size = strlen(suffix);
    return span.size >= size && span_is_any_case(span_from(span, span.size - size), suffix);
}

Span span_trim_end(Span span)
{
    while (span.size > 0 && is_blank(span.data[span.size - 1]))
        span.size--;
    return span;
}

Span span_trim(Span span)
{
    while (span.size > 0 && is_blank(span.data[0]))
        span = span_from(span, 1);
    return span_trim_end(span);
}

static bool is_one_of(char byte, const char *set)
{
    for (; *set; set++)
        if (*set == byte)
            return true;
    return false;
}

Span span_next_word(Span *rest, const char *separators)
{
    size_t start = 0;
    while (start < rest->size && is_one_of(rest->data[start], separators))
        start++;
    size_t end = start;
    while (end < rest->size && !is_one_of(rest->data[end], separators))
        end++;
    Span word = {rest->data + start, end - start};
    *rest = span_from(*rest, end);
    return word;
}

char *span_copy(Span span)
{
    char *copy = memory_zeroed(span.size + 1, 1);
    return copy && span.size ? memcpy(copy, span.data, span.size) : copy;
}

enum { LONGEST_NAME = 127 };

// How many letters must be added, dropped or changed to make one word of the other.
static size_t edit_distance(Span typed, Span name)
{
    size_t row[LONGEST_NAME + 1];
    name.size = MIN(name.size, LONGEST_NAME);
    for (size_t j = 0; j <= name.size; j++)
        row[j] = j;
    for (size_t i = 0; i < typed.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < name.size; j++) {
            size_t changed = diagonal + (typed.data[i] != name.data[j]);
            diagonal = row[j + 1];
            row[j + 1] = MIN(changed, MIN(row[j], row[j + 1]) + 1);
        }
    }
    return row[name.size];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    Span typed = suggestion->typed;
    bool is_part = typed.size > 1 && memmem(name, strlen(name), typed.data, typed.size);
    size_t distance = is_part ? name[0] != typed.data[0] : edit_distance(typed, span_of(name));
    if (distance <= MIN(typed.size / 2, 2 + typed.size / 16) &&
        (!suggestion->best || distance < suggestion->distance))
        *suggestion = (Suggestion){typed, name, distance};
}
