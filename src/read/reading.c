#include "read/reading.h"

#include "base/number.h"
#include "base/utf8.h"

void reading_reset(Reading *reading)
{
    map_free(reading->map);
    map_source_free(reading->source);
    tally_free(&reading->unknown);
    EACH(TileSpec, spec, &reading->symbols.specs)
        spec->interned = false;
    for (size_t byte = 0; byte < LENGTH(reading->shortcuts.kinds); byte++)
        reading->shortcuts.kinds[byte] = NO_SHORTCUT;
}

bool intern_brush(Reading *reading, TileSpec *spec)
{
    if (spec->interned)
        return true;
    Kind kind = spec->kind;
    if ((kind.feature == KEY || kind.feature == LOCK) &&
        !map_intern_name(reading->map, span_of(spec->key_name), &kind.name, reading->error))
        return false;
    spec->interned = map_intern_kind(reading->map, kind, &spec->number, reading->error);
    return spec->interned;
}

bool paint_terrain(Reading *reading, TileSpec *spec, Point point)
{
    if (!intern_brush(reading, spec))
        return false;
    Tile tile = map_tile(reading->map, point);
    reading->map->tiles[tile] = spec->number;
    return spec->number != KIND_OWN_COST || map_set_own_cost(reading->map, tile, spec->kind.cost);
}

bool add_marker(Reading *reading, Marker marker, Point point)
{
    Points *points = marker == START_MARKER ? &reading->map->starts : &reading->map->goals;
    return marker == NO_MARKER || array_push(points, point);
}

bool paint_tile(Reading *reading, TileSpec *spec, Point point)
{
    return paint_terrain(reading, spec, point) && add_marker(reading, spec->marker, point);
}

bool paint_symbol(Reading *reading, Span symbol, Point point, Place place)
{
    TileSpec *spec = find_brush(reading, symbol);
    if (!spec)
        return tally_symbol(&reading->unknown, symbol, place);
    if (!paint_tile(reading, spec, point))
        return false;
    if (symbol.size == 1)
        reading->shortcuts.kinds[(uint8_t)symbol.data[0]] = brush_shortcut(spec);
    return true;
}

bool shortcuts_apply(const Shortcuts *shortcuts, const uint8_t *bytes, size_t count, uint8_t *tiles)
{
    unsigned seen = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        unsigned kind = shortcuts->kinds[bytes[i]];
        tiles[i] = (uint8_t)kind;
        seen |= kind;
    }
    return !(seen & NO_SHORTCUT);
}

static const char *likely_preset(const Reading *reading)
{
    const SymbolCounts *unknown = &reading->unknown;
    bool is_movingai = !reading->symbols.ascii['#'];
    if (is_movingai)
        return NULL;
    if (tally_has(unknown, "-") && tally_has(unknown, "|"))
        return "nethack";
    if (tally_has(unknown, "a") && tally_has(unknown, "A"))
        return "letters";
    return tally_has(unknown, "P") && unknown->seen.count <= 2 ? "pacman" : NULL;
}

static const SymbolCount *find_zero(const SymbolCounts *tally)
{
    double number = 0;
    EACH(const SymbolCount, sighting, &tally->seen)
        if (number_parse(sighting->symbol, '.', &number) && number == 0)
            return sighting;
    return NULL;
}

static void suggest_meanings(const Reading *reading, Buffer *out)
{
    const SymbolCounts *unknown = &reading->unknown;
    size_t count = unknown->seen.count;
    if (!tally_is_nameable(unknown)) {
        buffer_text(out, SETTING_LEGEND_ENTRY " 'other=floor'");
        return;
    }
    const SymbolCount *zero = find_zero(unknown);
    if (zero) {
        buffer_text(out, SETTING_LEGEND " binary ");
        if (count > 1)
            tally_suggest(unknown, count, zero, "floor", out);
        buffer_printf(out, "%s(0 floor, 1 wall), or ", count > 1 ? " " : "");
    }
    tally_suggest(unknown, count, NULL, "floor", out);
}

bool refuse_unknown_symbols(Reading *reading, const char *advice)
{
    const SymbolCounts *unknown = &reading->unknown;
    if (unknown->seen.count == 0)
        return true;
    Buffer message = {0};
    buffer_text(&message, "no meaning for ");
    tally_describe(unknown, &message);
    buffer_printf(&message, "; give %s one, as with ", unknown->seen.count > 1 ? "each" : "it");
    suggest_meanings(reading, &message);
    buffer_printf(&message, " (or wall, start, goal, door, a cost)%s", advice);
    if (likely_preset(reading))
        buffer_printf(&message, "; the map may be meant for " SETTING_LEGEND " %s",
                      likely_preset(reading));

    const char *text = buffer_string(&message);
    const SymbolCount *first = unknown->seen.items;
    if (!message.failed)
        error_set(reading->error, ERROR_INPUT, place_in(reading, first->line, first->column), "%s",
                  text);
    buffer_free(&message);
    return false;
}

void note_unusable_symbols(Reading *reading, const char *advice)
{
    EACH(const TileSpec, spec, &reading->symbols.specs) {
        const LegendEntry *entry = spec->entry;
        if (entry && entry->for_this_map && entry->type == SYMBOL_TEXT &&
            utf8_count(span_of(entry->text)) > 1)
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's symbol '%s' can match nothing in this map; %s", entry->text,
                    advice);
    }
}
