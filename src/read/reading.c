#include "read/reading.h"

#include "base/number.h"
#include "base/utf8.h"

void reading_reset(Reading *reading)
{
    map_free(reading->map);
    tally_free(&reading->unknown);
    EACH(Brush, brush, &reading->lexicon.brushes)
        brush->interned = false;
    for (size_t byte = 0; byte < LENGTH(reading->shortcuts.kinds); byte++)
        reading->shortcuts.kinds[byte] = NO_SHORTCUT;
}

bool intern_brush(Reading *reading, Brush *brush)
{
    if (brush->interned)
        return true;
    Kind kind = brush->kind;
    if ((kind.feature == KEY || kind.feature == LOCK) &&
        !map_intern_key(reading->map, span_of(brush->key_name), &kind.key, reading->error))
        return false;
    brush->interned = map_intern_kind(reading->map, kind, &brush->number, reading->error);
    return brush->interned;
}

bool paint_terrain(Reading *reading, Brush *brush, Point point)
{
    if (!intern_brush(reading, brush))
        return false;
    Tile tile = map_tile(reading->map, point);
    reading->map->tiles[tile] = brush->number;
    return brush->number != KIND_OWN_COST || map_set_own_cost(reading->map, tile, brush->kind.cost);
}

bool add_marker(Reading *reading, Marker marker, Point point)
{
    Points *points = marker == START_MARKER ? &reading->map->starts : &reading->map->goals;
    return marker == NO_MARKER || array_push(points, point);
}

bool paint_tile(Reading *reading, Brush *brush, Point point)
{
    return paint_terrain(reading, brush, point) && add_marker(reading, brush->marker, point);
}

bool paint_symbol(Reading *reading, Span symbol, Point point, Place place)
{
    Brush *brush = find_brush(reading, symbol);
    if (!brush)
        return tally_symbol(&reading->unknown, symbol, place);
    if (!paint_tile(reading, brush, point))
        return false;
    if (symbol.size == 1)
        reading->shortcuts.kinds[(uint8_t)symbol.data[0]] = brush_shortcut(brush);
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
    const Tally *unknown = &reading->unknown;
    bool is_movingai = !reading->lexicon.ascii['#'];
    if (is_movingai)
        return NULL;
    if (tally_has(unknown, "-") && tally_has(unknown, "|"))
        return "nethack";
    if (tally_has(unknown, "a") && tally_has(unknown, "A"))
        return "letters";
    return tally_has(unknown, "P") && unknown->seen.count <= 2 ? "pacman" : NULL;
}

static const Sighting *find_zero(const Tally *tally)
{
    double number = 0;
    EACH(const Sighting, sighting, &tally->seen)
        if (number_parse(sighting->symbol, '.', &number) && number == 0)
            return sighting;
    return NULL;
}

static void suggest_meanings(const Reading *reading, Buffer *out)
{
    const Tally *unknown = &reading->unknown;
    size_t count = unknown->seen.count;
    if (!tally_is_nameable(unknown)) {
        buffer_text(out, "--tile 'other=floor'");
        return;
    }
    const Sighting *zero = find_zero(unknown);
    if (zero) {
        buffer_text(out, "--legend binary ");
        if (count > 1)
            tally_suggest(unknown, count, zero, "floor", out);
        buffer_printf(out, "%s(0 floor, 1 wall), or ", count > 1 ? " " : "");
    }
    tally_suggest(unknown, count, NULL, "floor", out);
}

bool refuse_unknown_symbols(Reading *reading, const char *advice)
{
    const Tally *unknown = &reading->unknown;
    if (unknown->seen.count == 0)
        return true;
    Buffer message = {0};
    buffer_text(&message, "no meaning for ");
    tally_describe(unknown, &message);
    buffer_printf(&message, "; give %s one, as with ", unknown->seen.count > 1 ? "each" : "it");
    suggest_meanings(reading, &message);
    buffer_printf(&message, " (or wall, start, goal, door, a cost)%s", advice);
    if (likely_preset(reading))
        buffer_printf(&message, "; the map may be meant for --legend %s", likely_preset(reading));

    const char *text = buffer_string(&message);
    const Sighting *first = unknown->seen.items;
    if (!message.failed)
        error_set(reading->error, place_in(reading, first->line, first->column), "%s", text);
    buffer_free(&message);
    return false;
}

void note_unusable_symbols(Reading *reading, const char *advice)
{
    EACH(const Brush, brush, &reading->lexicon.brushes) {
        const LegendEntry *entry = brush->entry;
        if (entry && entry->for_this_map && entry->type == SYMBOL_TEXT &&
            utf8_count(span_of(entry->text)) > 1)
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's symbol '%s' can match nothing in this map; %s", entry->text,
                    advice);
    }
}
