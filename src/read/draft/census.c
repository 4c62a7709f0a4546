#include "read/draft/census.h"

#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <stdio.h>

enum { MOST_KEPT = 16384 };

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
    CensusItem added = {.id = (SymbolId)MIN(census->items.count + 1, SHARED_ID),
                        .source = source_of(spec)};
    if (spec) {
        added.meaning = spec->entry ? spec->entry->meaning : (Meaning){spec->kind};
        added.meaning.sides = spec->sides;
    }
    if (!array_push(&census->items, added) ||
        interner_add_bytes(&census->keys, key.data, key.size) == NOT_INTERNED)
        return false;
    census->unknown_items += !spec;
    *item = &array_last(&census->items);
    return true;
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

static bool count_symbol(Census *census, Span symbol, const TileSpec *spec, Place place,
                         CensusItem **item)
{
    // A whole number is one symbol, however it is spelled.
    double number = 0;
    NumberText whole;
    if (symbol.size > 1 && number_parse(symbol, '.', &number) && fabs(number) < 1e15 &&
        number == floor(number)) {
        whole = number_text(number + 0.0);
        symbol = span_of(whole.text);
    }
    symbol = utf8_unstyled(symbol);
    if (!find_item(census, symbol, spec, item))
        return false;
    if (*item && (*item)->count++ == 0) {
        name_symbol(*item, symbol);
        if (span_starts_with(symbol, ",") || !number_parse(symbol, ',', &(*item)->number))
            (*item)->number = NAN;
        (*item)->line = place.line;
        (*item)->column = place.column;
    }
    return true;
}

bool census_add_tile(Census *census, Span symbol, const TileSpec *spec, Place place, Tile tile)
{
    CensusItem *item;
    if (!count_symbol(census, symbol, spec, place, &item))
        return false;
    census->total++;
    census->grid[tile] = item ? item->id : SHARED_ID;
    if (item && !item->tile)
        item->tile = tile;
    return true;
}

bool census_add_edge(Census *census, Span symbol, const TileSpec *spec, Place place, bool outer)
{
    CensusItem *item;
    if (!count_symbol(census, symbol, spec, place, &item))
        return false;
    if (item)
        item->in_outer_wall += outer;
    return true;
}

void census_free(Census *census)
{
    interner_free(&census->keys);
    free(census->items.items);
    free(census->grid);
    *census = (Census){0};
}

static bool has_twin_beside(const Census *census, const Map *map, Tile tile)
{
    for (Direction side = NORTH; side <= WEST; side += 2)
        if (census->grid[map_step(map, tile, side)] == census->grid[tile])
            return true;
    return false;
}

void census_trace_outline(Census *census, const Map *map)
{
    const SymbolId *grid = census->grid;
    CensusItem *spaces = census_find(census, "space");
    SymbolId space = spaces ? spaces->id : 0;
    size_t counts[SYMBOL_IDS] = {0};
    for (int i = 0; MIN(map->width, map->height) >= 3 && i < map->height + map->width; i++) {
        bool is_row = i < map->height;
        Tile step = is_row ? 1 : map->stride;
        Tile first = map_tile(map, is_row ? (Point){0, i} : (Point){i - map->height, 0});
        Tile last = first + step * (Tile)((is_row ? map->width : map->height) - 1);
        for (; first <= last && (!grid[first] || grid[first] == space); first += step)
            counts[grid[first]] += is_row;
        for (; first < last && (!grid[last] || grid[last] == space); last -= step)
            counts[grid[last]] += is_row;
        census->outline += first <= last ? 2 : 0;
        if (first < last) {
            counts[grid[first]] += has_twin_beside(census, map, first);
            counts[grid[last]] += has_twin_beside(census, map, last);
        }
    }
    EACH(CensusItem, item, &census->items)
        *(item == spaces ? &item->outside : &item->on_outline) =
            item->id == SHARED_ID ? 0 : counts[item->id];
}

void census_doubt(Census *census, CensusItem *item, const char *guess)
{
    census->unknown_items += item->source != BY_NOTHING;
    item->source = BY_NOTHING;
    item->meaning = (Meaning){0};
    item->guess = guess;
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

CensusItem *census_at(const Census *census, Tile tile)
{
    EACH(CensusItem, item, &census->items)
        if (item->id == census->grid[tile] && item->id != SHARED_ID)
            return item;
    return NULL;
}
