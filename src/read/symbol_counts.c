#include "read/symbol_counts.h"

#include "base/utf8.h"
#include "read/legend/symbol_table.h"

// The sizes in bytes leave room in an Error for its place and its advice.
enum { MOST_KEPT = 4096, LONGEST_LIST = 900, LONGEST_OPTION = 400 };

static bool add(SymbolCounts *tally, Pair key, SymbolCount sighting)
{
    tally->total++;
    uint32_t number = interner_find(&tally->keys, key);
    if (number != NOT_INTERNED) {
        tally->seen.items[number].count++;
        return true;
    }
    tally->overflowed = tally->seen.count == MOST_KEPT;
    return tally->overflowed ||
           (interner_add(&tally->keys, key) != NOT_INTERNED && array_push(&tally->seen, sighting));
}

bool tally_symbol(SymbolCounts *tally, Span symbol, Place place)
{
    symbol = utf8_unstyled(symbol);
    return add(tally, symbol_key(symbol), (SymbolCount){symbol, 0, 1, place.line, place.column});
}

bool tally_colour(SymbolCounts *tally, uint32_t colour, size_t x, size_t y)
{
    return add(tally, (Pair){colour}, (SymbolCount){{""}, colour, 1, y, x});
}

void tally_free(SymbolCounts *tally)
{
    interner_free(&tally->keys);
    free(tally->seen.items);
    *tally = (SymbolCounts){0};
}

bool tally_has(const SymbolCounts *tally, const char *symbol)
{
    return interner_find(&tally->keys, symbol_key(span_of(symbol))) != NOT_INTERNED;
}

static int commonest_first(const void *a, const void *b)
{
    const SymbolCount *first = a;
    const SymbolCount *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return (first->colour > second->colour) - (first->colour < second->colour);
}

void tally_sort(SymbolCounts *tally)
{
    array_sort(&tally->seen, commonest_first);
}

static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

// As a legend writes it, inside a shell's single quotes.
static void write_name(const SymbolCount *sighting, Buffer *out)
{
    Span rest = sighting->symbol;
    if (rest.size == 0) {
        buffer_printf(out, "#%06x", sighting->colour);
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
        else if (is_control(code))
            buffer_printf(out, code < 0x80 ? "'$'\\x%02x''" : "'$'\\xc2\\x%02x''", code);
        else
            buffer_add(out, rest.data, length);
        rest = span_from(rest, length);
    }
}

void tally_describe(const SymbolCounts *tally, Buffer *out)
{
    size_t start = out->count;
    size_t listed = 0;
    for (; listed < tally->seen.count && out->count - start < LONGEST_LIST; listed++) {
        const SymbolCount *sighting = &tally->seen.items[listed];
        bool pixel = sighting->symbol.size == 0;
        buffer_printf(out, "%s%s", listed ? ", " : "", pixel ? "" : "'");
        write_name(sighting, out);
        const char *first = sighting->count > 1 ? "first " : "";
        if (pixel)
            buffer_printf(out, " (%zu pixel%s, %sat %zu,%zu)", sighting->count,
                          plural(sighting->count), first, sighting->column, sighting->line);
        else
            buffer_printf(out, "' (%zu time%s, %sat %zu:%zu)", sighting->count,
                          plural(sighting->count), first, sighting->line, sighting->column);
    }
    if (listed < tally->seen.count)
        buffer_printf(out, " and %s%zu more", tally->overflowed ? "over " : "",
                      tally->seen.count - listed);
}

// An upper bound on what write_name() needs for all of it.
static size_t quoted_size(Span symbol)
{
    size_t size = symbol.size;
    while (symbol.size > 0) {
        uint32_t code = utf8_code(utf8_next(&symbol));
        if (code == '\'' || is_control(code))
            size += strlen("'$'\\xc2\\x00''");
    }
    return size;
}

bool tally_is_nameable(const SymbolCounts *tally)
{
    size_t total = 0;
    EACH(const SymbolCount, sighting, &tally->seen) {
        Span symbol = sighting->symbol;
        size_t size = symbol.size ? quoted_size(symbol) : strlen("#rrggbb");
        bool has_blank = span_has(symbol, ' ') || span_has(symbol, '\t');
        if (size > MAX_SYMBOL_BYTES || (symbol.size > 1 && has_blank))
            return false;
        total += 1 + size;
    }
    return total <= LONGEST_OPTION;
}

void tally_suggest(const SymbolCounts *tally, size_t count, const SymbolCount *except,
                   const char *meaning, Buffer *out)
{
    const char *before = SETTING_LEGEND_ENTRY " '";
    for (const SymbolCount *sighting = tally->seen.items; count-- > 0; sighting++) {
        if (sighting == except)
            continue;
        buffer_text(out, before);
        write_name(sighting, out);
        before = " ";
    }
    buffer_printf(out, "=%s'", meaning);
}
