#include "read/draft/exits.h"

#include "base/utf8.h"

#include <ctype.h>

// Tiles that lead to the same place share a number, however they look.
static bool find_patch(Exits *exits, Span map, Span place, uint32_t *number)
{
    Buffer key = {0};
    buffer_printf(&key, "%.*s%c%.*s", (int)map.size, map.data, '\0', (int)place.size, place.data);
    uint32_t patch =
        key.failed ? NOT_INTERNED : interner_add_bytes(&exits->patches, key.items, key.count);
    buffer_free(&key);
    if (patch < exits->patch_numbers.count)
        *number = exits->patch_numbers.items[patch];
    return patch < exits->patch_numbers.count ||
           (patch != NOT_INTERNED && array_push(&exits->patch_numbers, *number));
}

bool exits_add(Exits *exits, Span map, Span place, Point at, bool is_object, uint32_t *number)
{
    *number = (uint32_t)exits->list.count + 1;
    if (!is_object && !find_patch(exits, map, place, number))
        return false;
    if (*number <= exits->list.count)
        return true;
    if (!array_push(&exits->list, (Exit){.at = at, .is_object = is_object}))
        return false;
    Exit *added = &array_last(&exits->list);
    added->map = span_copy(span_trim(map));
    added->place = span_copy(span_trim(place));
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
    interner_free(&exits->patches);
    free(exits->patch_numbers.items);
    interner_free(&exits->symbols);
    free(exits->first_seen.items);
    free(exits->opened_walls.items);
    buffer_free(&exits->doubt);
    if (exits->finder.free)
        exits->finder.free(exits->finder.context);
    *exits = (Exits){exits->map_name, exits->is_joined, exits->names_a_map, exits->names};
}
