#include "read/draft/exits.h"

#include "base/utf8.h"

#include <ctype.h>

bool exits_add(Exits *exits, Span map, Span place, Point at, bool is_object, uint32_t *number)
{
    if (!array_push(&exits->list, (Exit){.at = at, .is_object = is_object}))
        return false;
    Exit *added = &array_last(&exits->list);
    added->map = span_copy(span_trim(map));
    added->place = span_copy(span_trim(place));
    *number = (uint32_t)exits->list.count;
    return added->map && added->place;
}

enum { COLOUR_BYTES = sizeof "#rrggbb" - 1 };

static Span symbol_key(Span symbol, char colour[COLOUR_BYTES])
{
    if (symbol.size != COLOUR_BYTES || symbol.data[0] != '#')
        return utf8_unstyled(symbol);
    for (size_t i = 0; i < COLOUR_BYTES; i++)
        colour[i] = (char)tolower((uint8_t)symbol.data[i]);
    return (Span){colour, COLOUR_BYTES};
}

bool exits_add_symbol(Exits *exits, Span symbol, Point first_seen)
{
    char colour[COLOUR_BYTES];
    Span key = symbol_key(symbol, colour);
    uint32_t number = interner_add_bytes(&exits->symbols, key.data, key.size);
    return number < exits->first_seen.count ||
           (number != NOT_INTERNED && array_push(&exits->first_seen, first_seen));
}

bool exits_find_symbol(const Exits *exits, Span symbol, Point *first_seen)
{
    char colour[COLOUR_BYTES];
    Span key = symbol_key(symbol, colour);
    uint32_t number = interner_find_bytes(&exits->symbols, key.data, key.size);
    if (number != NOT_INTERNED)
        *first_seen = exits->first_seen.items[number];
    return number != NOT_INTERNED;
}

void exits_clear(Exits *exits)
{
    EACH(Exit, listed, &exits->list) {
        free(listed->map);
        free(listed->place);
    }
    free(exits->list.items);
    interner_free(&exits->symbols);
    free(exits->first_seen.items);
    free(exits->opened_walls.items);
    buffer_free(&exits->doubt);
    if (exits->finder.free)
        exits->finder.free(exits->finder.context);
    *exits = (Exits){exits->map_name, exits->is_joined, exits->names_a_map, exits->names};
}
