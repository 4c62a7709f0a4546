#include "write/text/text_map.h"

#include "base/utf8.h"
#include "write/escape.h"

#include <math.h>

// It prints one map at a time: a lone one, or a part of a game.
typedef struct {
    Buffer *out;
    bool colour;
    Highlight highlight;
    const Drawing *drawing; // or NULL
    Point corner;
    int width;
    int height;
} Printer;

// NULL if the part, or with NULL the lone map, is shown by built-in symbols.
static const Drawing *drawing_of(const TextMap *view, const MapPart *part)
{
    const Drawing *drawing = part ? &part->source.drawing : view->drawing;
    return drawing->text.count > 0 && (drawing->frame || !view->as_read) ? drawing : NULL;
}

static void mark_markers(TextMap *view, const Points *markers, char symbol, Highlight highlight)
{
    EACH(const Point, at, markers) {
        bool is_drawn = drawing_of(view, atlas_part_at(view->map->atlas, *at));
        *text_map_at(view, *at) = (Mark){is_drawn ? 0 : (uint16_t)symbol, (uint8_t)highlight};
    }
}

static bool make_marks(TextMap *view, Buffer *out)
{
    const Map *map = view->map;
    view->tiles = memory_zeroed(map->size * (map->east_edges ? 3 : 1), sizeof(Mark));
    if (!view->tiles) {
        out->failed = true;
        return false;
    }
    if (map->east_edges) {
        view->east_gaps = view->tiles + map->size;
        view->south_gaps = view->east_gaps + map->size;
    }
    mark_markers(view, &map->starts, 'S', HIGHLIGHT_START);
    mark_markers(view, &map->goals, 'G', HIGHLIGHT_GOAL);
    return true;
}

bool text_map_init(TextMap *view, const Map *map, const MapSource *source, Buffer *out)
{
    *view = (TextMap){map, &source->drawing};
    return make_marks(view, out);
}

bool text_map_init_as_read(TextMap *view, const Map *map, const MapSource *source, Buffer *out)
{
    *view = (TextMap){map, &source->drawing, .as_read = true};
    return make_marks(view, out);
}

void text_map_show(TextMap *view, Point at)
{
    const MapPart *part = atlas_part_at(view->map->atlas, at);
    for (size_t i = 0; i < view->shown.count; i++)
        if (view->shown.items[i] == part)
            return;
    view->failed |= part && !array_push(&view->shown, part);
}

static bool is_used(const TextMap *view, char symbol)
{
    bool used = span_has(buffer_span(&view->drawing->text), symbol);
    if (view->map->atlas)
        EACH(const MapPart, part, &view->map->atlas->parts)
            used |= span_has(buffer_span(&part->source.drawing.text), symbol);
    return used;
}

Mark text_map_unused_mark(const TextMap *view, const char *choices, Highlight highlight)
{
    while (choices[1] && is_used(view, *choices))
        choices++;
    return (Mark){(uint16_t)*choices, (uint8_t)highlight};
}

void text_map_mark_end(TextMap *view, Point at, Highlight highlight)
{
    Mark *mark = text_map_at(view, at);
    if (mark->highlight != highlight)
        *mark = (Mark){highlight == HIGHLIGHT_START ? 'S' : 'G', (uint8_t)highlight};
}

void text_map_mark_gap(TextMap *view, Tile from, Direction step, Mark mark)
{
    const Map *map = view->map;
    if (!view->east_gaps || step == USE || is_diagonal(step) ||
        map_edge(map, from, step)->feature != FLOOR)
        return;
    Tile owner = MIN(from, map_step(map, from, step));
    (step == EAST || step == WEST ? view->east_gaps : view->south_gaps)[owner] = mark;
}

static void use_highlight(Printer *printer, Highlight highlight)
{
    static const char *const ESCAPES[] = {
        [HIGHLIGHT_PLAIN] = "\033[0m",         [HIGHLIGHT_WALL] = "\033[0;2m",
        [HIGHLIGHT_ROUGH] = "\033[0;36m",      [HIGHLIGHT_DOOR] = "\033[0;1;34m",
        [HIGHLIGHT_LOCK] = "\033[0;1;35m",     [HIGHLIGHT_KEY] = "\033[0;1;33m",
        [HIGHLIGHT_LINK] = "\033[0;1;36m",     [HIGHLIGHT_START] = "\033[0;1;7;32m",
        [HIGHLIGHT_GOAL] = "\033[0;1;7;31m",   [HIGHLIGHT_ROUTE] = "\033[0;1;32m",
        [HIGHLIGHT_RETRACED] = "\033[0;1;33m", [HIGHLIGHT_BEYOND] = "\033[0;1;31m",
    };
    if (printer->colour && highlight != printer->highlight)
        buffer_text(printer->out, ESCAPES[highlight]);
    printer->highlight = highlight;
}

static void end_line(Printer *printer)
{
    use_highlight(printer, HIGHLIGHT_PLAIN);
    buffer_char(printer->out, '\n');
}

static Highlight highlight_of_kind(const Kind *kind)
{
    static const Highlight HIGHLIGHTS[] = {
        [FLOOR] = HIGHLIGHT_PLAIN,  [KEY] = HIGHLIGHT_KEY,   [ONEWAY] = HIGHLIGHT_DOOR,
        [DOOR] = HIGHLIGHT_DOOR,    [LOCK] = HIGHLIGHT_LOCK, [WALL] = HIGHLIGHT_WALL,
        [SWITCH] = HIGHLIGHT_KEY,   [GATE] = HIGHLIGHT_LOCK, [LINK] = HIGHLIGHT_LINK,
        [LANDING] = HIGHLIGHT_LINK, [WARP] = HIGHLIGHT_LINK, [PORTAL] = HIGHLIGHT_LINK};
    return HIGHLIGHTS[kind->feature];
}

static Mark tile_mark(const TextMap *view, Tile tile)
{
    Mark mark = view->tiles[tile];
    if (!mark.symbol && mark.highlight == HIGHLIGHT_PLAIN) {
        Highlight highlight = highlight_of_kind(map_kind(view->map, tile));
        mark.highlight = (uint8_t)(highlight == HIGHLIGHT_PLAIN && map_cost(view->map, tile) > 1
                                       ? HIGHLIGHT_ROUGH
                                       : highlight);
    }
    return mark;
}

static const char SYMBOLS[] = {
    [FLOOR] = ' ', [KEY] = 'K',  [SWITCH] = '/', [LINK] = 'U', [LANDING] = '_', [WARP] = 'W',
    [DOOR] = '+',  [GATE] = 'H', [LOCK] = 'L',   [WALL] = '#', [PORTAL] = 'P'};

// A digit is the cost, rounded; ~ is anything more expensive.
static uint16_t built_in_symbol(const Map *map, Tile tile)
{
    const Kind *kind = map_kind(map, tile);
    if (kind->feature == ONEWAY)
        return (uint16_t) "^>v<"[kind->way / 2];
    if (kind->feature != FLOOR)
        return (uint16_t)SYMBOLS[kind->feature];
    long cost = lround(map_cost(map, tile));
    return (uint16_t)(cost <= 1 ? '.' : cost <= 9 ? '0' + cost : '~');
}

static Mark edge_mark(const Map *map, Tile tile, Direction side)
{
    const Kind *edge = map_edge(map, tile, side);
    uint8_t highlight = (uint8_t)highlight_of_kind(edge);
    if (edge->feature == WALL)
        return (Mark){side == EAST ? '|' : '-', highlight, .fills = true};
    return (Mark){edge->feature == DOOR ? 'D' : (uint16_t)SYMBOLS[edge->feature], highlight};
}

void text_map_redraw(TextMap *view, const Word *changed)
{
    const Map *map = view->map;
    for (size_t first = 0; first < map->size; first += WORD_BITS) {
        for (Word word = changed[first / WORD_BITS]; word;) {
            Tile tile = (Tile)first + word_take_lowest(&word);
            Mark mark = tile_mark(view, tile);
            bool is_end = mark.highlight == HIGHLIGHT_START || mark.highlight == HIGHLIGHT_GOAL;
            if (!is_end || map_is_wall(map, tile))
                view->tiles[tile] = (Mark){built_in_symbol(map, tile), mark.highlight};
            if (view->east_gaps) {
                view->east_gaps[tile] = edge_mark(map, tile, EAST);
                view->south_gaps[tile] = edge_mark(map, tile, SOUTH);
            }
        }
    }
}

static void print_built_in(const TextMap *view, Printer *printer)
{
    const Map *map = view->map;
    for (int y = 0; y < printer->height; y++) {
        for (int x = 0; x < printer->width; x++) {
            Tile tile = map_tile(map, (Point){printer->corner.x + x, printer->corner.y + y});
            Mark mark = tile_mark(view, tile);
            use_highlight(printer, mark.highlight);
            utf8_append(printer->out, mark.symbol ? mark.symbol : built_in_symbol(map, tile));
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

static Mark mark_at(const TextMap *view, const Printer *printer, Band column, Band line)
{
    const Map *map = view->map;
    if (column.tile >= printer->width || line.tile >= printer->height ||
        (column.in_gap && line.in_gap))
        return (Mark){0, HIGHLIGHT_WALL};
    Tile tile =
        map_tile(map, (Point){printer->corner.x + column.tile, printer->corner.y + line.tile});
    Mark mark = {0, HIGHLIGHT_WALL};
    if (!column.in_gap && !line.in_gap) {
        mark = tile_mark(view, tile);
    } else if (view->east_gaps && printer->drawing->frame) {
        mark = (column.in_gap ? view->east_gaps : view->south_gaps)[tile];
        if (!mark.symbol)
            mark.highlight =
                (uint8_t)highlight_of_kind(map_edge(map, tile, column.in_gap ? EAST : SOUTH));
    }
    if (mark.symbol && !mark.fills && !(column.takes_mark && line.takes_mark))
        mark.symbol = ' ';
    return mark;
}

static void print_character(Printer *printer, Span character, Mark mark)
{
    uint32_t code = 0;
    bool valid = utf8_decode(character, &code) > 0;
    if (!mark.symbol && (!valid || escape_is_control(code)))
        mark.symbol = '?';
    use_highlight(printer, mark.highlight);
    if (!mark.symbol) {
        buffer_add(printer->out, character.data, character.size);
        return;
    }
    utf8_append(printer->out, mark.symbol);
    bool emoji_style = span_ends_with_any_case(character, "\xef\xb8\x8f");
    if (utf8_is_wide(code) || emoji_style)
        buffer_char(printer->out, ' ');
}

static void print_drawn_line(const TextMap *view, Printer *printer, Span text, Band line)
{
    const Drawing *drawing = printer->drawing;
    int columns = drawing->frame + printer->width * drawing->pitch.x;
    size_t padding = 0; // past the end of a short line, owed only if a mark follows
    for (int column = 0; column < columns || text.size > 0; column++) {
        Band band = band_at(column, drawing->frame, drawing->pitch.x, drawing->cell_width);
        Mark mark = mark_at(view, printer, band, line);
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

static void print_drawing(const TextMap *view, Printer *printer)
{
    const Drawing *drawing = printer->drawing;
    Span rest = buffer_span(&drawing->text);
    for (int y = 0; rest.size > 0; y++) {
        const char *newline = memchr(rest.data, '\n', rest.size);
        Span text = {rest.data, newline ? (size_t)(newline - rest.data) : rest.size};
        Band line = band_at(y, drawing->frame, drawing->pitch.y, drawing->pitch.y - drawing->frame);
        print_drawn_line(view, printer, text, line);
        rest = span_from(rest, text.size + 1);
    }
}

static void print_part(const TextMap *view, const MapPart *part, bool colour, Buffer *out)
{
    Box box = part ? part->box : (Box){.high = {view->map->width - 1, view->map->height - 1}};
    Printer printer = {out,
                       colour,
                       HIGHLIGHT_PLAIN,
                       drawing_of(view, part),
                       box.low,
                       box.high.x - box.low.x + 1,
                       box.high.y - box.low.y + 1};
    if (part) {
        escape_message(out, part->name);
        buffer_text(out, ":\n");
    }
    if (printer.drawing)
        print_drawing(view, &printer);
    else
        print_built_in(view, &printer);
}

void text_map_finish(TextMap *view, bool colour, Buffer *out)
{
    const Atlas *atlas = view->map->atlas;
    if (!atlas_is_game(atlas))
        print_part(view, NULL, colour, out);
    else if (view->shown.count == 0)
        EACH(const MapPart, part, &atlas->parts)
            print_part(view, part, colour, out);
    for (size_t i = 0; i < view->shown.count; i++)
        print_part(view, view->shown.items[i], colour, out);
    out->failed |= view->failed;
    array_free(&view->shown);
    free(view->tiles);
    *view = (TextMap){0};
}
