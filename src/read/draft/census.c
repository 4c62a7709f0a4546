#include "read/draft/census.h"

#include "base/utf8.h"

#include <stdio.h>
#include <strings.h>

// The list leaves room in an Error for its place and its advice.
enum { MOST_KEPT = 16384, LONGEST_LIST = 700 };

static MeantBy source_of(const TileSpec *spec)
{
    if (!spec)
        return BY_NOTHING;
    if (!spec->entry || spec->entry->scope == SCOPE_BUILT_IN)
        return BY_DEFAULT;
    if (spec->entry->scope == SCOPE_GUESSED)
        return BY_GUESS;
    return spec->entry->type == SYMBOL_OTHER ? BY_OTHER : BY_NAME;
}

// Finds or adds the key's item; a new one has a count of 0. Gives NULL if there is no more room.
static bool find_item(Census *census, Span key, const TileSpec *spec, CensusItem **item)
{
    uint32_t number = interner_find_bytes(&census->keys, key.data, key.size);
    *item = number < census->items.count ? &census->items.items[number] : NULL;
    if (number != NOT_INTERNED)
        return true;
    // However many known ones there are, they never crowd out the unknown.
    if ((spec ? census->items.count - census->unknown_items : census->unknown_items) == MOST_KEPT) {
        census->overflowed |= !spec;
        return true;
    }
    CensusItem added = {.source = source_of(spec)};
    if (spec) {
        added.meaning = (Meaning){spec->kind, spec->marker};
        (void)snprintf(added.meaning.name, sizeof added.meaning.name, "%s",
                       spec->name ? spec->name : "");
    }
    if (!array_push(&census->items, added) ||
        interner_add_bytes(&census->keys, key.data, key.size) == NOT_INTERNED)
        return false;
    census->unknown_items += !spec;
    *item = &array_last(&census->items);
    return true;
}

static void count_item(Census *census, CensusItem *item, size_t count, size_t on_border)
{
    census->total += count;
    census->border += on_border;
    if (item) {
        item->count += count;
        item->on_border += on_border;
    }
}

static void name_symbol(CensusItem *item, Span symbol)
{
    static const char *const RESERVED[] = {"", "space", "tab", "other", "transparent"};
    item->nameable = true;
    for (size_t i = 0; i < LENGTH(RESERVED); i++)
        item->nameable &= !span_is(symbol, RESERVED[i]);
    if (symbol.size == 1 && is_blank(symbol.data[0]))
        symbol = span_of(symbol.data[0] == ' ' ? "space" : "tab");
    for (size_t used = 0; symbol.size > 0;) {
        Span character = utf8_next(&symbol);
        uint32_t code = utf8_code(character);
        bool fits = used + character.size <= MAX_SYMBOL_BYTES;
        item->nameable &=
            fits && code > ' ' && (code < 0x7f || code >= 0xa0) && (code < 0xfdd0 || code > 0xfdef);
        if (!fits)
            break;
        memcpy(item->text + used, character.data, character.size);
        used += character.size;
    }
}

bool census_add(Census *census, Span symbol, const TileSpec *spec, bool on_border, Place place)
{
    symbol = utf8_unstyled(symbol);
    CensusItem *item;
    if (!find_item(census, symbol, spec, &item))
        return false;
    if (item && item->count == 0) {
        name_symbol(item, symbol);
        item->line = place.line;
        item->column = place.column;
    }
    count_item(census, item, 1, on_border);
    return true;
}

bool census_add_colour(Census *census, uint32_t colour, const TileSpec *spec, size_t count,
                       size_t on_border, Point first)
{
    census->of_colours = true;
    CensusItem *item;
    if (!find_item(census, (Span){(const char *)&colour, sizeof colour}, spec, &item))
        return false;
    if (item && item->count == 0) {
        bool clear = colour == CENSUS_TRANSPARENT;
        (void)snprintf(item->text, sizeof item->text, clear ? "transparent" : "#%06x", colour);
        item->nameable = true;
        item->named = spec && spec->entry && strcasecmp(spec->entry->text, item->text) == 0;
        item->colour = clear ? 0xffffff : colour;
        item->line = (size_t)first.y;
        item->column = (size_t)first.x;
    }
    count_item(census, item, count, on_border);
    return true;
}

void census_free(Census *census)
{
    interner_free(&census->keys);
    free(census->items.items);
    *census = (Census){0};
}

void census_doubt(Census *census, CensusItem *item)
{
    census->unknown_items += item->source != BY_NOTHING;
    item->source = BY_NOTHING;
}

static int commonest_first(const void *a, const void *b)
{
    const CensusItem *first = a;
    const CensusItem *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    if (first->column != second->column)
        return first->column < second->column ? -1 : 1;
    return strcmp(first->text, second->text);
}

void census_sort(Census *census)
{
    array_sort(&census->items, commonest_first);
}

CensusItem *census_find(const Census *census, const char *text)
{
    EACH(CensusItem, item, &census->items)
        if (strcmp(item->text, text) == 0)
            return item;
    return NULL;
}

void census_describe_unknown(const Census *census, Buffer *out)
{
    size_t start = out->count;
    size_t listed = 0;
    EACH(const CensusItem, item, &census->items) {
        if (item->source != BY_NOTHING || out->count - start > LONGEST_LIST ||
            (census->of_colours && listed == 6))
            continue;
        const char *first = item->count > 1 ? "first " : "";
        buffer_text(out, listed++ ? ", " : "");
        if (census->of_colours)
            buffer_printf(out, "%s (%zu pixel%s, %sat %zu,%zu)", item->text, item->count,
                          plural(item->count), first, item->column, item->line);
        else
            buffer_printf(out, "'%s' (%zu time%s, %sat %zu:%zu)", item->text, item->count,
                          plural(item->count), first, item->line, item->column);
    }
    if (listed < census->unknown_items)
        buffer_printf(out, " and %s%zu more", census->overflowed ? "over " : "",
                      census->unknown_items - listed);
}
