#include "read/legend/symbol_table.h"

#include "base/number.h"
#include "base/utf8.h"

// Text keys have the symbol's size here.
enum { NUMBER_KEY = 1 << 30, COLOUR_KEY };

typedef struct {
    BuiltIns set;
    const char *symbols;
    Feature feature;
    Marker marker;
    double cost;
} BuiltIn;

static const BuiltIn BUILT_INS[] = {
    {TEXT_SYMBOLS, "#Xx%█", WALL},
    {TEXT_SYMBOLS, ". 1", FLOOR, .cost = 1},
    {TEXT_SYMBOLS, "2", FLOOR, .cost = 2},
    {TEXT_SYMBOLS, "3", FLOOR, .cost = 3},
    {TEXT_SYMBOLS, "4", FLOOR, .cost = 4},
    {TEXT_SYMBOLS, "5~", FLOOR, .cost = 5},
    {TEXT_SYMBOLS, "6", FLOOR, .cost = 6},
    {TEXT_SYMBOLS, "7", FLOOR, .cost = 7},
    {TEXT_SYMBOLS, "8", FLOOR, .cost = 8},
    {TEXT_SYMBOLS, "9", FLOOR, .cost = 9},
    {TEXT_SYMBOLS, "Ss@", FLOOR, START_MARKER, 1},
    {TEXT_SYMBOLS, "GgEe", FLOOR, GOAL_MARKER, 1},
    {TEXT_SYMBOLS, "+D", DOOR, .cost = 1},
    {TEXT_SYMBOLS, "L", LOCK, .cost = 1},
    {TEXT_SYMBOLS, "K", KEY, .cost = 1},
    {MOVINGAI_SYMBOLS, ".GS", FLOOR, .cost = 1},
    {MOVINGAI_SYMBOLS, "@OTW", WALL},
};

Pair symbol_key(Span symbol)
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

static bool assign_symbol(SymbolTable *symbols, Span symbol, TileSpec *spec)
{
    symbol = utf8_unstyled(symbol);
    if (!is_ascii_symbol(symbol))
        return assign_key(symbols, symbol_key(symbol), spec);
    symbols->ascii[(uint8_t)symbol.data[0]] = spec;
    return true;
}

static TileSpec *add_brush(SymbolTable *symbols, TileSpec spec)
{
    symbols->specs.items[symbols->specs.count++] = spec;
    return &array_last(&symbols->specs);
}

static bool add_built_in(SymbolTable *symbols, const BuiltIn *built_in)
{
    Kind kind = {.feature = built_in->feature, .cost = built_in->cost};
    TileSpec *spec = add_brush(symbols, (TileSpec){kind, built_in->marker, "plain"});
    for (Span rest = span_of(built_in->symbols); rest.size > 0;)
        if (!assign_symbol(symbols, utf8_next(&rest), spec))
            return false;
    return true;
}

static bool add_entry(SymbolTable *symbols, const LegendEntry *entry)
{
    const Meaning *meaning = &entry->meaning;
    TileSpec *spec =
        add_brush(symbols, (TileSpec){meaning->kind, meaning->marker, meaning->key_name, entry});
    Span symbol = span_of(entry->text);
    double number = 0;
    if (entry->type == SYMBOL_OTHER) {
        symbols->other = spec;
        return true;
    }
    if (entry->type == SYMBOL_TRANSPARENT)
        symbols->transparent = spec;
    if (entry->type == SYMBOL_COLOUR &&
        !assign_key(symbols, (Pair){entry->colour, COLOUR_KEY}, spec))
        return false;
    if (number_parse(symbol, '.', &number)) {
        symbols->names_numbers = true;
        if (!assign_key(symbols, number_key(number), spec))
            return false;
    }
    return assign_symbol(symbols, symbol, spec);
}

bool symbol_table_init(SymbolTable *symbols, BuiltIns built_ins,
                       const Legend *const legends[LEGEND_SOURCES])
{
    // All the room is taken first, so that brushes never move.
    *symbols = (SymbolTable){0};
    size_t count = LENGTH(BUILT_INS);
    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        count += legends[source] ? legends[source]->count : 0;
    symbols->specs.items = memory_alloc(count, sizeof(TileSpec));
    if (!symbols->specs.items)
        return false;

    for (size_t i = 0; i < LENGTH(BUILT_INS); i++)
        if (BUILT_INS[i].set == built_ins && !add_built_in(symbols, &BUILT_INS[i]))
            return false;
    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        for (size_t i = 0; legends[source] && i < legends[source]->count; i++)
            if (!add_entry(symbols, &legends[source]->items[i]))
                return false;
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

int colour_distance(uint32_t a, uint32_t b)
{
    int greatest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        greatest = MAX(greatest, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return greatest;
}

// The nearest colour wins, and the later among equals.
TileSpec *symbol_table_find_colour(const SymbolTable *symbols, uint32_t colour, int tolerance)
{
    TileSpec *nearest = find_key(symbols, (Pair){colour, COLOUR_KEY});
    if (nearest || tolerance == 0)
        return nearest;
    EACH(TileSpec, spec, &symbols->specs) {
        if (!spec->entry || spec->entry->type != SYMBOL_COLOUR)
            continue;
        int distance = colour_distance(colour, spec->entry->colour);
        if (distance <= tolerance) {
            tolerance = distance;
            nearest = spec;
        }
    }
    return nearest;
}
