#include "write/text/sketch.h"

#include "base/utf8.h"
#include "write/escape.h"

#include <math.h>

typedef struct {
    Buffer *out;
    bool colour;
    Ink ink;
} Printer;

static bool is_drawn(const Drawing *drawing)
{
    return drawing->text.count > 0;
}

static void mark_markers(Sketch *sketch, const Points *markers, char symbol, Ink ink)
{
    EACH(const Point, at, markers)
        *sketch_at(sketch, *at) =
            (Mark){is_drawn(sketch->drawing) ? 0 : (uint16_t)symbol, (uint8_t)ink};
}

bool sketch_init(Sketch *sketch, const Map *map, const MapSource *source, Buffer *out)
{
    bool has_gaps = is_drawn(&source->drawing) && source->drawing.frame;
    *sketch = (Sketch){map, &source->drawing,
                       memory_zeroed(map->size * (has_gaps ? 3 : 1), sizeof(Mark))};
    if (!sketch->tiles) {
        out->failed = true;
        return false;
    }
    if (has_gaps) {
        sketch->east_gaps = sketch->tiles + map->size;
        sketch->south_gaps = sketch->east_gaps + map->size;
    }
    mark_markers(sketch, &map->starts, 'S', INK_START);
    mark_markers(sketch, &map->goals, 'G', INK_GOAL);
    return true;
}

Mark sketch_unused_mark(const Sketch *sketch, const char *choices, Ink ink)
{
    while (choices[1] && span_has(buffer_span(&sketch->drawing->text), *choices))
        choices++;
    return (Mark){(uint16_t)*choices, (uint8_t)ink};
}

void sketch_mark_end(Sketch *sketch, Point at, Ink ink)
{
    Mark *mark = sketch_at(sketch, at);
    if (mark->ink != ink)
        *mark = (Mark){ink == INK_START ? 'S' : 'G', (uint8_t)ink};
}

void sketch_mark_gap(Sketch *sketch, Tile from, Direction step, Mark mark)
{
    const Map *map = sketch->map;
    if (!sketch->east_gaps || is_diagonal(step) || map_edge(map, from, step)->feature != FLOOR)
        return;
    Tile owner = MIN(from, map_step(map, from, step));
    (step == EAST || step == WEST ? sketch->east_gaps : sketch->south_gaps)[owner] = mark;
}

static void use_ink(Printer *printer, Ink ink)
{
    static const char *const ESCAPES[] = {
        [INK_PLAIN] = "\033[0m",        [INK_WALL] = "\033[0;2m",
        [INK_ROUGH] = "\033[0;36m",     [INK_DOOR] = "\033[0;1;34m",
        [INK_LOCK] = "\033[0;1;35m",    [INK_KEY] = "\033[0;1;33m",
        [INK_START] = "\033[0;1;7;32m", [INK_GOAL] = "\033[0;1;7;31m",
        [INK_ROUTE] = "\033[0;1;32m",   [INK_RETRACED] = "\033[0;1;33m",
        [INK_BEYOND] = "\033[0;1;31m",
    };
    if (printer->colour && ink != printer->ink)
        buffer_text(printer->out, ESCAPES[ink]);
    printer->ink = ink;
}

static void end_line(Printer *printer)
{
    use_ink(printer, INK_PLAIN);
    buffer_char(printer->out, '\n');
}

static Ink ink_of_kind(const Kind *kind)
{
    static const Ink INKS[] = {[FLOOR] = INK_PLAIN, [KEY] = INK_KEY,   [ONEWAY] = INK_DOOR,
                               [DOOR] = INK_DOOR,   [LOCK] = INK_LOCK, [WALL] = INK_WALL};
    return INKS[kind->feature];
}

static Mark tile_mark(const Sketch *sketch, Tile tile)
{
    Mark mark = sketch->tiles[tile];
    if (!mark.symbol && mark.ink == INK_PLAIN) {
        Ink ink = ink_of_kind(map_kind(sketch->map, tile));
        mark.ink = (uint8_t)(ink == INK_PLAIN && map_cost(sketch->map, tile) > 1 ? INK_ROUGH : ink);
    }
    return mark;
}

// A digit is the cost, rounded; ~ is anything dearer.
static uint16_t built_in_symbol(const Map *map, Tile tile)
{
    const Kind *kind = map_kind(map, tile);
    if (kind->feature == ONEWAY)
        return (uint16_t) "^>v<"[kind->way / 2];
    if (kind->feature != FLOOR)
        return (uint16_t) ".K.+L#"[kind->feature];
    long cost = lround(map_cost(map, tile));
    return (uint16_t)(cost <= 1 ? '.' : cost <= 9 ? '0' + cost : '~');
}

static void print_built_in(const Sketch *sketch, Printer *printer)
{
    const Map *map = sketch->map;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            Mark mark = tile_mark(sketch, tile);
            use_ink(printer, mark.ink);
            utf8_encode(printer->out, mark.symbol ? mark.symbol : built_in_symbol(map, tile));
        }
        end_line(printer);
    }
}

// Where a column or a line of the drawing falls: in a tile, or in the gap after it.
typedef struct {
    int tile; // -1 for the frame
    bool in_gap;
    bool takes_mark;
} Band;

static Band band_at(int position, int frame, int pitch, int cell_size)
{
    int shifted = position - frame + pitch;
    int within = shifted % pitch;
    int mark_place = frame ? cell_size / 2 : cell_size - 1; // tables are set flush right
    return (Band){shifted / pitch - 1, within >= cell_size,
                  within == mark_place || within == cell_size};
}

static Mark mark_at(const Sketch *sketch, Band column, Band line)
{
    const Map *map = sketch->map;
    if (column.tile >= map->width || line.tile >= map->height || (column.in_gap && line.in_gap))
        return (Mark){0, INK_WALL};
    Tile tile = map_tile(map, (Point){column.tile, line.tile});
    Mark mark = {0, INK_WALL};
    if (!column.in_gap && !line.in_gap) {
        mark = tile_mark(sketch, tile);
    } else if (sketch->east_gaps) {
        mark = (column.in_gap ? sketch->east_gaps : sketch->south_gaps)[tile];
        if (!mark.symbol)
            mark.ink = (uint8_t)ink_of_kind(map_edge(map, tile, column.in_gap ? EAST : SOUTH));
    }
    if (mark.symbol && !(column.takes_mark && line.takes_mark))
        mark.symbol = ' ';
    return mark;
}

static void print_character(Printer *printer, Span character, Mark mark)
{
    uint32_t code = 0;
    bool valid = utf8_decode(character, &code) > 0;
    if (!mark.symbol && (!valid || is_control(code)))
        mark.symbol = '?';
    use_ink(printer, mark.ink);
    if (!mark.symbol) {
        buffer_add(printer->out, character.data, character.size);
        return;
    }
    utf8_encode(printer->out, mark.symbol);
    bool emoji_style = span_ends_with_any_case(character, "\xef\xb8\x8f");
    if (utf8_is_wide(code) || emoji_style)
        buffer_char(printer->out, ' ');
}

static void print_drawn_line(const Sketch *sketch, Printer *printer, Span text, Band line)
{
    const Drawing *drawing = sketch->drawing;
    int columns = drawing->frame + sketch->map->width * drawing->pitch.x;
    size_t padding = 0; // past the end of a short line, owed only if a mark follows
    for (int column = 0; column < columns || text.size > 0; column++) {
        Band band = band_at(column, drawing->frame, drawing->pitch.x, drawing->cell_width);
        Mark mark = mark_at(sketch, band, line);
        if (text.size == 0 && mark.symbol <= ' ') {
            padding++;
            continue;
        }
        buffer_repeat(printer->out, ' ', padding);
        padding = 0;
        print_character(printer, text.size ? utf8_next(&text) : span_of(" "), mark);
    }
    end_line(printer);
}

static void print_drawing(const Sketch *sketch, Printer *printer)
{
    const Drawing *drawing = sketch->drawing;
    Span rest = buffer_span(&drawing->text);
    for (int y = 0; rest.size > 0; y++) {
        const char *newline = memchr(rest.data, '\n', rest.size);
        Span text = {rest.data, newline ? (size_t)(newline - rest.data) : rest.size};
        Band line = band_at(y, drawing->frame, drawing->pitch.y, drawing->pitch.y - drawing->frame);
        print_drawn_line(sketch, printer, text, line);
        rest = span_from(rest, text.size + 1);
    }
}

void sketch_finish(Sketch *sketch, bool colour, Buffer *out)
{
    Printer printer = {out, colour, INK_PLAIN};
    if (is_drawn(sketch->drawing))
        print_drawing(sketch, &printer);
    else
        print_built_in(sketch, &printer);
    free(sketch->tiles);
    *sketch = (Sketch){0};
}
