#include "read/reading.h"

#include "base/number.h"
#include "base/utf8.h"

void reading_reset(Reading *reading)
{
    map_free(reading->map);
    map_source_free(reading->source);
    symbol_counts_free(&reading->unknown);
    EACH(TileSpec, spec, &reading->symbols.specs)
        spec->interned = false;
    for (size_t byte = 0; byte < LENGTH(reading->shortcuts.kinds); byte++)
        reading->shortcuts.kinds[byte] = NO_SHORTCUT;
}

bool reading_begin_text(Reading *reading, size_t width, size_t height, size_t pitch)
{
    if (!map_init(reading->map, width, height, reading->error))
        return false;
    TextLayout *layout = &reading->source->layout;
    *layout = (TextLayout){memory_zeroed(height, sizeof(RowStart)), width, pitch,
                           pitch ? NULL : memory_zeroed(width, height)};
    return layout->rows && (pitch || layout->gaps);
}

bool reading_intern(Reading *reading, TileSpec *spec)
{
    if (spec->interned)
        return true;
    Kind kind = spec->kind;
    if (feature_has_name(kind.feature) &&
        !map_intern_name(reading->map, span_of(spec->name), &kind.name, reading->error))
        return false;
    spec->interned = map_intern_kind(reading->map, kind, &spec->number, reading->error);
    return spec->interned;
}

bool reading_paint_terrain(Reading *reading, TileSpec *spec, Point point)
{
    if (!reading_intern(reading, spec))
        return false;
    Tile tile = map_tile(reading->map, point);
    return spec->number == KIND_OWN_COST ? map_set_own_cost(reading->map, tile, spec->kind.cost)
                                         : map_set_tile(reading->map, tile, spec->number);
}

bool reading_mark(Reading *reading, Marker marker, Point point)
{
    Points *points = marker == START_MARKER ? &reading->map->starts : &reading->map->goals;
    return marker == NO_MARKER || array_push(points, point);
}

bool reading_paint(Reading *reading, TileSpec *spec, Point point)
{
    return reading_paint_terrain(reading, spec, point) &&
           reading_mark(reading, spec->marker, point);
}

bool reading_paint_symbol(Reading *reading, Span symbol, Point point, Place place)
{
    TileSpec *spec = reading_find(reading, symbol);
    if (!spec)
        return symbol_counts_add(&reading->unknown, symbol, place);
    if (!reading_paint(reading, spec, point))
        return false;
    if (symbol.size == 1)
        reading->shortcuts.kinds[(uint8_t)symbol.data[0]] = shortcut_of(spec);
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
    if (!reading->symbols.ascii['#']) // presets are for text maps
        return NULL;
    if (symbol_counts_has(unknown, "-") && symbol_counts_has(unknown, "|"))
        return "nethack";
    if (symbol_counts_has(unknown, "a") && symbol_counts_has(unknown, "A"))
        return "letters";
    return symbol_counts_has(unknown, "P") && unknown->seen.count <= 2 ? "pacman" : NULL;
}

static const SymbolCount *find_zero(const SymbolCounts *counts)
{
    double number = 0;
    EACH(const SymbolCount, item, &counts->seen)
        if (number_parse(item->symbol, '.', &number) && number == 0)
            return item;
    return NULL;
}

static void suggest_meanings(const SymbolCounts *unknown, Buffer *out)
{
    size_t count = unknown->seen.count;
    const SymbolCount *zero = find_zero(unknown);
    if (zero) {
        buffer_text(out, SETTING_LEGEND " binary ");
        if (count > 1)
            symbol_counts_suggest(unknown, count, zero, "floor", out);
        buffer_printf(out, "%s(0 floor, 1 wall), or ", count > 1 ? " " : "");
    }
    symbol_counts_suggest(unknown, count, NULL, "floor", out);
}

bool reading_fail(Reading *reading, Place place, Buffer *message)
{
    const char *text = buffer_string(message);
    if (!message->failed)
        error_set(reading->error, ERROR_INPUT, place, "%s", text);
    buffer_free(message);
    return false;
}

bool reading_refuse_unknown(Reading *reading, const char *advice)
{
    SymbolCounts *unknown = &reading->unknown;
    size_t count = unknown->seen.count;
    if (count == 0)
        return true;
    const SymbolCount *first = unknown->seen.items;
    bool colours = first->symbol.size == 0;
    Place place = colours ? place_in(reading, 0, 0) : place_in(reading, first->line, first->column);
    Buffer message = {0};
    buffer_text(&message, "no meaning for ");
    if (colours) {
        symbol_counts_sort(unknown);
        buffer_printf(&message, "the colour%s ", plural(count));
    }
    symbol_counts_describe(unknown, &message);
    bool nameable = symbol_counts_nameable(unknown);
    if (colours && !nameable) {
        buffer_text(&message,
                    "; name the colours that matter and let one meaning cover the rest, "
                    "as with " SETTING_LEGEND_ENTRY " '#000000=wall' " SETTING_COLOUR_TOLERANCE
                    " 64 " SETTING_LEGEND_ENTRY " 'other=floor'");
        return reading_fail(reading, place, &message);
    }
    buffer_printf(&message, "; give %s one, as with ", count > 1 ? "each" : "it");
    if (nameable)
        suggest_meanings(unknown, &message);
    else
        buffer_text(&message, SETTING_LEGEND_ENTRY " 'other=floor'");
    buffer_printf(&message, " (or wall, start, goal, door, a cost)%s", advice);
    if (likely_preset(reading))
        buffer_printf(&message, "; the map may be meant for " SETTING_LEGEND " %s",
                      likely_preset(reading));
    return reading_fail(reading, place, &message);
}

void reading_note_unusable(Reading *reading, const char *advice)
{
    EACH(const TileSpec, spec, &reading->symbols.specs) {
        const LegendEntry *entry = spec->entry;
        if (entry->scope == SCOPE_THIS_MAP && entry->type == SYMBOL_TEXT &&
            utf8_count(span_of(entry->text)) > 1)
            note_at(reading->notes, place_in(reading, 0, 0),
                    "the legend's symbol '%s' can match nothing in this map; %s", entry->text,
                    advice);
    }
}
