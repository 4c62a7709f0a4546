#include "read/lexicon.h"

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

static bool assign_key(Lexicon *lexicon, Pair key, Brush *brush)
{
    uint32_t number = interner_add(&lexicon->keys, key);
    if (number == NOT_INTERNED)
        return false;
    if (number == lexicon->keyed.count)
        return array_push(&lexicon->keyed, brush);
    lexicon->keyed.items[number] = brush;
    return true;
}

static bool assign_symbol(Lexicon *lexicon, Span symbol, Brush *brush)
{
    symbol = utf8_unstyled(symbol);
    if (!is_ascii_symbol(symbol))
        return assign_key(lexicon, symbol_key(symbol), brush);
    lexicon->ascii[(uint8_t)symbol.data[0]] = brush;
    return true;
}

static Brush *add_brush(Lexicon *lexicon, Brush brush)
{
    lexicon->brushes.items[lexicon->brushes.count++] = brush;
    return &array_last(&lexicon->brushes);
}

static bool add_built_in(Lexicon *lexicon, const BuiltIn *built_in)
{
    Kind kind = {.feature = built_in->feature, .cost = built_in->cost};
    Brush *brush = add_brush(lexicon, (Brush){kind, built_in->marker, "plain"});
    for (Span rest = span_of(built_in->symbols); rest.size > 0;)
        if (!assign_symbol(lexicon, utf8_next(&rest), brush))
            return false;
    return true;
}

static bool add_entry(Lexicon *lexicon, const LegendEntry *entry)
{
    const Meaning *meaning = &entry->meaning;
    Brush *brush =
        add_brush(lexicon, (Brush){meaning->kind, meaning->marker, meaning->key_name, entry});
    Span symbol = span_of(entry->text);
    double number = 0;
    if (entry->type == SYMBOL_OTHER) {
        lexicon->other = brush;
        return true;
    }
    if (entry->type == SYMBOL_TRANSPARENT)
        lexicon->transparent = brush;
    if (entry->type == SYMBOL_COLOUR &&
        !assign_key(lexicon, (Pair){entry->colour, COLOUR_KEY}, brush))
        return false;
    if (number_parse(symbol, '.', &number)) {
        lexicon->names_numbers = true;
        if (!assign_key(lexicon, number_key(number), brush))
            return false;
    }
    return assign_symbol(lexicon, symbol, brush);
}

bool lexicon_init(Lexicon *lexicon, BuiltIns built_ins, const Legend *const legends[LEGEND_SOURCES])
{
    // All the room is taken first, so that brushes never move.
    *lexicon = (Lexicon){0};
    size_t count = LENGTH(BUILT_INS);
    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        count += legends[source] ? legends[source]->count : 0;
    lexicon->brushes.items = memory_alloc(count, sizeof(Brush));
    if (!lexicon->brushes.items)
        return false;

    for (size_t i = 0; i < LENGTH(BUILT_INS); i++)
        if (BUILT_INS[i].set == built_ins && !add_built_in(lexicon, &BUILT_INS[i]))
            return false;
    for (size_t source = 0; source < LEGEND_SOURCES; source++)
        for (size_t i = 0; legends[source] && i < legends[source]->count; i++)
            if (!add_entry(lexicon, &legends[source]->items[i]))
                return false;
    return true;
}

void lexicon_free(Lexicon *lexicon)
{
    array_free(&lexicon->brushes);
    array_free(&lexicon->keyed);
    interner_free(&lexicon->keys);
}

static Brush *find_key(const Lexicon *lexicon, Pair key)
{
    uint32_t number = interner_find(&lexicon->keys, key);
    return number == NOT_INTERNED ? NULL : lexicon->keyed.items[number];
}

Brush *lexicon_find(const Lexicon *lexicon, Span symbol)
{
    if (symbol.size > 1)
        symbol = utf8_unstyled(symbol);
    return is_ascii_symbol(symbol) ? lexicon->ascii[(uint8_t)symbol.data[0]]
                                   : find_key(lexicon, symbol_key(symbol));
}

Brush *lexicon_find_number(const Lexicon *lexicon, double number)
{
    return lexicon->names_numbers ? find_key(lexicon, number_key(number)) : NULL;
}

int colour_distance(uint32_t a, uint32_t b)
{
    int greatest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        greatest = MAX(greatest, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return greatest;
}

// The nearest colour wins, and the later among equals.
Brush *lexicon_find_colour(const Lexicon *lexicon, uint32_t colour, int tolerance)
{
    Brush *nearest = find_key(lexicon, (Pair){colour, COLOUR_KEY});
    if (nearest || tolerance == 0)
        return nearest;
    EACH(Brush, brush, &lexicon->brushes) {
        if (!brush->entry || brush->entry->type != SYMBOL_COLOUR)
            continue;
        int distance = colour_distance(colour, brush->entry->colour);
        if (distance <= tolerance) {
            tolerance = distance;
            nearest = brush;
        }
    }
    return nearest;
}
