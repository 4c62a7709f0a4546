#include "read/draft/reading.h"

#include "base/utf8.h"

void reading_reset(Reading *reading)
{
    map_free(reading->map);
    map_source_free(reading->source);
    exits_clear(reading->exits);
    free(reading->sides);
    reading->sides = NULL;
    if (reading->census)
        census_free(reading->census);
    EACH(TileSpec, spec, &reading->symbols.specs)
        spec->interned = false;
    for (size_t byte = 0; byte < LENGTH(reading->shortcuts.kinds); byte++)
        reading->shortcuts.kinds[byte] = NO_SHORTCUT;
}

bool reading_learn_meanings(Reading *reading, const char *built_ins)
{
    const Legend *legends[] = {&reading->built_ins, reading->guesses, reading->file->folder_legend,
                               &reading->header, reading->options->legend};
    if (!legend_add_text(&reading->built_ins, span_of(built_ins), "built in", SCOPE_BUILT_IN,
                         reading->error) ||
        !symbol_table_init(&reading->symbols, legends))
        return false;
    reading->keeps_symbols = reading->exits->is_joined;
    EACH(const TileSpec, spec, &reading->symbols.specs)
        reading->keeps_symbols |= spec->kind.feature == PORTAL;
    return true;
}

bool reading_begin_text(Reading *reading, size_t width, size_t height, size_t pitch)
{
    if (!map_init(reading->map, width, height, reading->error))
        return false;
    TextLayout *layout = &reading->source->layout;
    *layout = (TextLayout){memory_zeroed(height, sizeof(RowStart)), width, pitch,
                           pitch ? NULL : memory_zeroed(width, height)};
    if (reading->census && !(reading->census->grid = memory_zeroed(reading->map->size, 1)))
        return false;
    return layout->rows && (pitch || layout->gaps);
}

// Touching doors are one door, but each chest that spends keys is paid for by itself.
static bool add_lock(Reading *reading, TileSpec *spec, const Meaning *meaning)
{
    Map *map = reading->map;
    Kind lock = meaning->lock;
    if (lock.spends && spec->kind.feature != PORTAL) {
        lock.object = map->last_object + 1;
        spec->interned = false;
    }
    return map_intern_name(map, span_of(meaning->lock_name), &lock.name, reading->error) &&
           map_add_to_chain(map, lock, &spec->number);
}

static bool intern_at(Reading *reading, TileSpec *spec, Point point)
{
    const LegendEntry *entry = spec->entry;
    Kind kind = spec->kind;
    if (feature_has_name(kind.feature) &&
        !map_intern_name(reading->map, span_of(spec->name), &kind.name, reading->error))
        return false;
    if (entry && entry->type == SYMBOL_COLOUR && reading->keeps_symbols &&
        !exits_add_symbol(reading->exits, span_of(entry->text), point))
        return false;
    if (entry && kind.feature == PORTAL &&
        !exits_add(reading->exits, entry->meaning.to_map, entry->meaning.to_place, point, false,
                   &kind.object))
        return false;
    spec->interned = map_intern_kind(reading->map, kind, &spec->number);
    return spec->interned && (!entry || !meaning_has_lock(&entry->meaning) ||
                              add_lock(reading, spec, &entry->meaning));
}

bool reading_intern(Reading *reading, TileSpec *spec)
{
    return spec->interned || intern_at(reading, spec, (Point){0});
}

bool reading_block_sides(Reading *reading, Tile tile, Moves sides)
{
    if (!reading->sides)
        reading->sides = memory_zeroed(reading->map->size, sizeof *reading->sides);
    if (reading->sides)
        reading->sides[tile] |= sides;
    return reading->sides != NULL;
}

bool reading_build_sides(Reading *reading)
{
    Map *map = reading->map;
    if (!reading->sides)
        return true;
    if (!map_add_open_edges(map))
        return false;
    for (Tile tile = 0; tile < map->size; tile++) {
        for (Moves sides = reading->sides[tile]; sides;) {
            Direction side = moves_take(&sides);
            if (!is_diagonal(side))
                *map_edge_slot(map, tile, side) = KIND_WALL;
            else if (!map_add_post(map, tile, side))
                return false;
        }
    }
    free(reading->sides);
    reading->sides = NULL;
    return true;
}

bool reading_paint_terrain(Reading *reading, TileSpec *spec, Point point)
{
    if (!spec->interned && !intern_at(reading, spec, point))
        return false;
    Tile tile = map_tile(reading->map, point);
    if (spec->sides && !reading_block_sides(reading, tile, spec->sides))
        return false;
    return spec->number == KIND_OWN_COST ? map_set_own_cost(reading->map, tile, spec->kind.cost)
                                         : map_set_tile(reading->map, tile, spec->number);
}

void points_make_set(Points *points)
{
    array_sort(points, point_reading_order);
    size_t kept = 0;
    EACH(const Point, point, points)
        if (kept == 0 || !point_equals(*point, points->items[kept - 1]))
            points->items[kept++] = *point;
    points->count = kept;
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

bool reading_meet_unknown(Reading *reading)
{
    if (!reading->census)
        reading->trouble = TROUBLE_UNKNOWN_SYMBOL;
    return reading->census != NULL;
}

bool reading_paint_found(Reading *reading, Span symbol, TileSpec *spec, Point point, Place place)
{
    if (!spec && !reading_meet_unknown(reading))
        return false;
    if (reading->census &&
        !census_add_tile(reading->census, symbol, spec, place, map_tile(reading->map, point)))
        return false;
    if (reading->keeps_symbols && !exits_add_symbol(reading->exits, symbol, point))
        return false;
    if (!spec)
        return reading_paint_terrain(reading, &(TileSpec){{FLOOR, .cost = 1}}, point);
    return reading_paint(reading, spec, point);
}

bool reading_paint_symbol(Reading *reading, Span symbol, Point point, Place place)
{
    TileSpec *spec = reading_find(reading, symbol);
    if (!reading_paint_found(reading, symbol, spec, point, place))
        return false;
    if (spec && symbol.size == 1)
        reading->shortcuts.kinds[(uint8_t)symbol.data[0]] = reading_shortcut(reading, spec);
    return true;
}

// Most rows hold only a wall and a floor symbol, and choosing between two is several times as fast
// as a table. Returns how many bytes it did.
static size_t apply_two(const Shortcuts *shortcuts, const uint8_t *restrict bytes, size_t count,
                        uint8_t *restrict tiles)
{
    enum { BLOCK = 64 };
    if (count < BLOCK)
        return 0;
    size_t other = 1;
    while (other + 1 < count && bytes[other] == bytes[0])
        other++;
    uint8_t first = bytes[0];
    uint8_t second = bytes[other];
    if ((shortcuts->kinds[first] | shortcuts->kinds[second]) & NO_SHORTCUT)
        return 0;
    uint8_t first_kind = (uint8_t)shortcuts->kinds[first];
    uint8_t second_kind = (uint8_t)shortcuts->kinds[second];
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        uint8_t strays = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            uint8_t byte = bytes[done + i];
            tiles[done + i] = byte == first ? first_kind : second_kind;
            strays |= (uint8_t)((byte != first) & (byte != second));
        }
        if (strays)
            break;
    }
    return done;
}

bool shortcuts_apply(const Shortcuts *shortcuts, const uint8_t *bytes, size_t count, uint8_t *tiles)
{
    unsigned seen = 0;
    size_t done = apply_two(shortcuts, bytes, count, tiles);
#pragma GCC unroll 8
    for (size_t i = done; i < count; i++) {
        unsigned kind = shortcuts->kinds[bytes[i]];
        tiles[i] = (uint8_t)kind;
        seen |= kind;
    }
    return !(seen & NO_SHORTCUT);
}

bool reading_fail(Reading *reading, Place place, Buffer *message)
{
    const char *text = buffer_string(message);
    if (!message->failed)
        error_set(reading->error, ERROR_INPUT, place, "%s", text);
    buffer_free(message);
    return false;
}

bool reading_fail_as_no_grid(Reading *reading, const char *what)
{
    return fail(reading->error, ERROR_INPUT,
                "this is not a grid of tiles, but %s; a map has a line for each row, and in it a "
                "character or a cell for each tile (if this is one, give its kind "
                "with " SETTING_INPUT_FORMAT ")",
                what);
}

void reading_note_skipped(Reading *reading, Span text, size_t line, const char *what)
{
    text = span_trim(text);
    Span rest = text;
    while (rest.size > 0 && text.size - rest.size < 40)
        (void)utf8_next(&rest);
    text.size -= rest.size;
    const char *more = rest.size ? "..." : "";
    note_at(reading->notes, place_in(reading, line, 1), "skipped '%.*s%s' as %s", SPAN_SHOWN(text),
            more, what);
    if (reading->inspection &&
        !inspection_add_fact(reading->inspection, "skipped", "line %zu, '%.*s%s', as %s", line,
                             SPAN_SHOWN(text), more, what))
        reading->notes->failed = true;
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
