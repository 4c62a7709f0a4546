#include "read/legend/symbol_table.h"

#include "base/number.h"
#include "base/utf8.h"

// Text keys have the symbol's size here.
enum { NUMBER_KEY = 1 << 30, COLOUR_KEY };

static Pair symbol_key(Span symbol)
{
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (size_t i = 0; i < symbol.size; i++)
        hash = (hash ^ (uint8_t)symbol.data[i]) * 0x100000001b3;
    return (Pair){hash, (uint32_t)symbol.size};
}

static Pair number_key(double number)
{
    Pair key = {.narrow = NUMBER_KEY};
    number += 0.0; // -0 becomes 0
    memcpy(&key.wide, &number, sizeof number);
    return key;
}

static bool is_ascii_symbol(Span symbol)
{
    return symbol.size == 1 && (uint8_t)symbol.data[0] < 0x80;
}

static bool assign_key(SymbolTable *symbols, Pair key, TileSpec *spec)
{
    uint32_t number = interner_add(&symbols->keys, key);
    if (number == NOT_INTERNED)
        return false;
    if (number == symbols->keyed.count)
        return array_push(&symbols->keyed, spec);
    symbols->keyed.items[number] = spec;
    return true;
}

// `wall on` adds to what the legends have said of a symbol so far, unless that was `wall`.
static void add_sides(TileSpec *spec, const TileSpec *earlier, Moves sides)
{
    if (earlier && earlier->entry->scope > SCOPE_GUESSED && earlier->kind.feature != WALL)
        *spec = *earlier;
    spec->sides |= sides;
}

static bool add_entry(SymbolTable *symbols, const LegendEntry *entry)
{
    const Meaning *meaning = &entry->meaning;
    if (meaning->opens)
        return true; // only an editor's things have properties
    TileSpec *spec = &symbols->specs.items[symbols->specs.count++];
    *spec = (TileSpec){meaning->kind, meaning->name, entry, meaning->marker};
    Span symbol = span_of(entry->text);
    double number = 0;
    if (meaning->sides)
        add_sides(spec,
                  entry->type == SYMBOL_OTHER ? symbols->other : symbol_table_find(symbols, symbol),
                  meaning->sides);
    if (entry->type == SYMBOL_OTHER) {
        symbols->other = spec;
        return true;
    }
    if (entry->type == SYMBOL_TRANSPARENT)
        symbols->transparent = spec;
    if (entry->type == SYMBOL_COLOUR &&
        !assign_key(symbols, (Pair){entry->colour, COLOUR_KEY}, spec))
        return false;
    if (entry->scope != SCOPE_BUILT_IN && number_parse(symbol, '.', &number)) {
        symbols->names_numbers = true;
        if (!assign_key(symbols, number_key(number), spec))
            return false;
    }
    symbol = utf8_unstyled(symbol);
    if (!is_ascii_symbol(symbol))
        return assign_key(symbols, symbol_key(symbol), spec);
    symbols->ascii[(uint8_t)symbol.data[0]] = spec;
    return true;
}

static bool is_floor_code(const TileSpec *spec)
{
    return spec->kind.feature == FLOOR && spec->kind.cost == 1 && !spec->marker && !spec->sides &&
           !spec->entry->gives_cost && number_parse(span_of(spec->entry->text), '.', &(double){0});
}

// Colours and an editor's selectors may share a legend with text, and say nothing about it.
static void retire_built_ins(SymbolTable *symbols)
{
    bool named[] = {[START_MARKER] = false, [GOAL_MARKER] = false};
    EACH(const TileSpec, spec, &symbols->specs) {
        const LegendEntry *entry = spec->entry;
        if (entry->scope == SCOPE_BUILT_IN || entry->type != SYMBOL_TEXT ||
            strchr(entry->text + 1, ':') ||
            symbol_table_find(symbols, span_of(entry->text)) != spec)
            continue;
        named[spec->marker] = spec->marker != NO_MARKER;
        symbols->numbers_are_codes |= is_floor_code(spec);
    }
    for (size_t byte = 0; byte < LENGTH(symbols->ascii); byte++) {
        const TileSpec *spec = symbols->ascii[byte];
        if (spec && spec->entry->scope == SCOPE_BUILT_IN &&
            (named[spec->marker] || (symbols->numbers_are_codes && is_digit((char)byte))))
            symbols->ascii[byte] = NULL;
    }
}

bool symbol_table_init(SymbolTable *symbols, const Legend *const legends[LEGEND_SOURCES])
{
    // All the room is taken first, so that specs never move.
    *symbols = (SymbolTable){0};
    size_t count = 0;
    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        count += legends[source] ? legends[source]->count : 0;
    symbols->specs.items = memory_alloc(count + 1, sizeof(TileSpec));
    if (!symbols->specs.items)
        return false;

    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        for (size_t i = 0; legends[source] && i < legends[source]->count; i++)
            if (!add_entry(symbols, &legends[source]->items[i]))
                return false;
    retire_built_ins(symbols);
    return true;
}

void symbol_table_free(SymbolTable *symbols)
{
    array_free(&symbols->specs);
    array_free(&symbols->keyed);
    interner_free(&symbols->keys);
}

static TileSpec *find_key(const SymbolTable *symbols, Pair key)
{
    uint32_t number = interner_find(&symbols->keys, key);
    return number == NOT_INTERNED ? NULL : symbols->keyed.items[number];
}

TileSpec *symbol_table_find(const SymbolTable *symbols, Span symbol)
{
    if (symbol.size > 1)
        symbol = utf8_unstyled(symbol);
    return is_ascii_symbol(symbol) ? symbols->ascii[(uint8_t)symbol.data[0]]
                                   : find_key(symbols, symbol_key(symbol));
}

TileSpec *symbol_table_find_number(const SymbolTable *symbols, double number)
{
    return symbols->names_numbers ? find_key(symbols, number_key(number)) : NULL;
}

TileSpec *symbol_table_find_colour(const SymbolTable *symbols, uint32_t colour)
{
    return find_key(symbols, (Pair){colour, COLOUR_KEY});
}
