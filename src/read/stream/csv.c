#include "read/stream/csv.h"

#include "base/compiler.h"

#include <ctype.h>
#include <stdint.h>

// The length of the quoted text that starts `text`, or 0.
static size_t quoted_length(Span text, char separator)
{
    if (text.size < 2 || text.data[0] != '"')
        return 0;
    for (size_t at = 1; at < MIN(text.size, 256); at++) {
        if (text.data[at] != '"')
            continue;
        if (at + 1 == text.size || text.data[at + 1] == separator || is_blank(text.data[at + 1]))
            return at + 1;
        if (text.data[++at] != '"')
            break;
    }
    return 0;
}

bool cells_next(Cells *cells, Span *cell)
{
    if (cells->separator == ' ') {
        *cell = span_next_word(&cells->rest, " \t");
        return cell->size > 0;
    }
    if (cells->done)
        return false;
    Span rest = cells->rest;
    while (rest.size > 0 && is_blank(rest.data[0]) && rest.data[0] != cells->separator)
        rest = span_from(rest, 1);
    size_t quoted = quoted_length(rest, cells->separator);
    size_t end = quoted;
    while (end < rest.size && rest.data[end] != cells->separator)
        end++;
    cells->done = end == rest.size;
    cells->rest = span_from(rest, end + 1);

    *cell = (Span){rest.data, end};
    if (end > 0 && is_blank(rest.data[end - 1]))
        *cell = span_trim_end(*cell);
    if (quoted > 0 && quoted == cell->size) {
        *cell = (Span){rest.data + 1, quoted - 2};
        while (cell->size > 0 && isspace((uint8_t)cell->data[0]))
            *cell = span_from(*cell, 1);
        while (cell->size > 0 && isspace((uint8_t)cell->data[cell->size - 1]))
            cell->size--;
        if (span_is(*cell, "\"\""))
            cell->size = 1;
    }
    return true;
}
