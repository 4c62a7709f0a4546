#include "base/span.h"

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
