#include "read/symbol_counts.h"

#include "base/utf8.h"
#include "read/legend/symbol_table.h"

// The sizes in bytes leave room in an Error for its place and its advice.
enum { MOST_KEPT = 4096, LONGEST_LIST = 900, LONGEST_OPTION = 400 };

static bool add(SymbolCounts *counts, Pair key, SymbolCount item)
{
    counts->total++;
    uint32_t number = interner_find(&counts->keys, key);
    if (number != NOT_INTERNED) {
        counts->seen.items[number].count++;
        return true;
    }
    counts->overflowed = counts->seen.count == MOST_KEPT;
    return counts->overflowed ||
           (interner_add(&counts->keys, key) != NOT_INTERNED && array_push(&counts->seen, item));
}

bool symbol_counts_add(SymbolCounts *counts, Span symbol, Place place)
{
    symbol = utf8_unstyled(symbol);
    return add(counts, symbol_key(symbol), (SymbolCount){symbol, 0, 1, place.line, place.column});
}

bool symbol_counts_add_colour(SymbolCounts *counts, uint32_t colour, size_t x, size_t y)
{
    return add(counts, (Pair){colour}, (SymbolCount){{""}, colour, 1, y, x});
}

void symbol_counts_free(SymbolCounts *counts)
{
    interner_free(&counts->keys);
    free(counts->seen.items);
    *counts = (SymbolCounts){0};
}

bool symbol_counts_has(const SymbolCounts *counts, const char *symbol)
{
    return interner_find(&counts->keys, symbol_key(span_of(symbol))) != NOT_INTERNED;
}

static int commonest_first(const void *a, const void *b)
{
    const SymbolCount *first = a;
    const SymbolCount *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return (first->colour > second->colour) - (first->colour < second->colour);
}

void symbol_counts_sort(SymbolCounts *counts)
{
    array_sort(&counts->seen, commonest_first);
}

// As a legend writes it, inside a shell's single quotes.
static void write_name(const SymbolCount *item, Buffer *out)
{
    Span rest = item->symbol;
    if (rest.size == 0) {
        buffer_printf(out, "#%06x", item->colour);
        return;
    }
    if (rest.size == 1 && is_blank(rest.data[0]))
        rest = span_of(rest.data[0] == ' ' ? "space" : "tab");
    for (size_t start = out->count; rest.size > 0 && out->count - start <= MAX_SYMBOL_BYTES;) {
        uint32_t code = 0;
        size_t length = utf8_decode(rest, &code);
        length = MAX(length, 1);
        if (code == '\'')
            buffer_text(out, "'\\''");
        else if (code < ' ' || (code >= 0x7f && code < 0xa0))
            buffer_printf(out, code < 0x80 ? "'$'\\x%02x''" : "'$'\\xc2\\x%02x''", code);
        else
            buffer_add(out, rest.data, length);
        rest = span_from(rest, length);
    }
}

void symbol_counts_describe(const SymbolCounts *counts, Buffer *out)
{
    size_t start = out->count;
    size_t listed = 0;
    for (; listed < counts->seen.count && out->count - start < LONGEST_LIST; listed++) {
        const SymbolCount *item = &counts->seen.items[listed];
        bool pixel = item->symbol.size == 0;
        buffer_printf(out, "%s%s", listed ? ", " : "", pixel ? "" : "'");
        write_name(item, out);
        const char *first = item->count > 1 ? "first " : "";
        if (pixel)
            buffer_printf(out, " (%zu pixel%s, %sat %zu,%zu)", item->count, plural(item->count),
                          first, item->column, item->line);
        else
            buffer_printf(out, "' (%zu time%s, %sat %zu:%zu)", item->count, plural(item->count),
                          first, item->line, item->column);
    }
    if (listed < counts->seen.count)
        buffer_printf(out, " and %s%zu more", counts->overflowed ? "over " : "",
                      counts->seen.count - listed);
}

bool symbol_counts_nameable(const SymbolCounts *counts)
{
    Buffer names = {0};
    bool nameable = true;
    EACH(const SymbolCount, item, &counts->seen) {
        size_t start = names.count;
        write_name(item, &names);
        bool has_blank = span_has(item->symbol, ' ') || span_has(item->symbol, '\t');
        nameable &=
            names.count - start <= MAX_SYMBOL_BYTES && !(item->symbol.size > 1 && has_blank);
    }
    nameable &= names.count + counts->seen.count <= LONGEST_OPTION && !names.failed;
    buffer_free(&names);
    return nameable;
}

void symbol_counts_suggest(const SymbolCounts *counts, size_t count, const SymbolCount *except,
                           const char *meaning, Buffer *out)
{
    const char *before = SETTING_LEGEND_ENTRY " '";
    for (const SymbolCount *item = counts->seen.items; count-- > 0; item++) {
        if (item == except)
            continue;
        buffer_text(out, before);
        write_name(item, out);
        before = " ";
    }
    buffer_printf(out, "=%s'", meaning);
}
