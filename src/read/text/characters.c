// Maps of one character a tile. Most of the work is telling which blanks are tiles.
#include "read/text/readers.h"

#include "base/number.h"
#include "read/text/cells.h"

const char TEXT_BUILT_INS[] = "# X x % █ = wall\n. space 1 = floor\n"
                              "2=2\n3=3\n4=4\n5 ~ = 5\n6=6\n7=7\n8=8\n9=9\n"
                              "S s @ = start\nG g E e = goal\n+ D = door\nL = locked\nK = key";

static bool paint_row(Reading *reading, const Row *row, bool ascii, RowLayout layout, int y)
{
    const Shortcuts *shortcuts = &reading->shortcuts;
    Map *map = reading->map;
    uint8_t *tiles = map->tiles + map_tile(map, (Point){0, y});
    reading->source->layout.rows[y] =
        (RowStart){(uint32_t)row->line, (uint32_t)(row->indent + layout.indent + 1)};
    Span rest = row->text;
    size_t x = 0;
    if (ascii && layout.pitch == 1 &&
        shortcuts_apply(shortcuts, (const uint8_t *)rest.data, rest.size, tiles)) {
        x = rest.size;
        rest.size = 0;
    }
    for (; x < (size_t)map->width && (rest.size > 0 || layout.pads_with_space); x++) {
        Span symbol = rest.size > 0 ? utf8_next(&rest) : span_of(" ");
        unsigned kind = symbol.size == 1 ? shortcuts->kinds[(uint8_t)symbol.data[0]] : NO_SHORTCUT;
        if (kind != NO_SHORTCUT)
            tiles[x] = (uint8_t)kind;
        else if (!reading_paint_symbol(
                     reading, symbol, (Point){(int)x, y},
                     place_in(reading, row->line,
                              row->indent + layout.indent + x * layout.pitch + 1)))
            return false;
        if (layout.pitch == 2)
            (void)utf8_next(&rest);
    }
    return true;
}

static bool any_row_has(Rows rows, Span symbol)
{
    EACH(const Row, row, &rows)
        if (symbol.size == 1
                ? span_has(row->text, symbol.data[0])
                : memmem(row->text.data, row->text.size, symbol.data, symbol.size) != NULL)
            return true;
    return false;
}

bool text_refuse_joined_symbols(Reading *reading, Rows rows)
{
    EACH(const TileSpec, spec, &reading->symbols.specs) {
        const LegendEntry *entry = spec->entry;
        Span rest = span_of(entry->text);
        bool joined = entry->scope == SCOPE_THIS_MAP && entry->type == SYMBOL_TEXT &&
                      utf8_count(rest) > 1 && !number_parse(rest, '.', &(double){0});
        while (joined && rest.size > 0)
            joined = any_row_has(rows, utf8_next(&rest));
        if (joined)
            return fail(reading->error, ERROR_INPUT,
                        "the legend's symbol '%s' can match nothing, since a tile here is one "
                        "character; separate symbols with spaces",
                        entry->text);
    }
    reading_note_unusable(reading, "a tile here is one character");
    return true;
}

bool text_paint_rows(Reading *reading, Rows rows, RowLayout layout)
{
    size_t width = (layout.width + layout.pitch - 1) / layout.pitch;
    if (!text_refuse_joined_symbols(reading, rows) ||
        !reading_begin_text(reading, width, rows.count, layout.pitch))
        return false;
    for (size_t y = 0; y < rows.count; y++)
        if (!paint_row(reading, &rows.items[y], rows.ascii, layout, (int)y))
            return false;
    if (!reading->options->keep_look)
        return true;
    Drawing *drawing = &reading->source->drawing;
    *drawing = (Drawing){.pitch = {(int)layout.pitch, 1}, .cell_width = 1};
    return drawing_copy_rows(drawing, rows, 0, (width - 1) * layout.pitch + 1, reading->error);
}

// The length that all rows but the empty ones share, or 0.
static size_t common_length(Rows rows)
{
    size_t common = 0;
    EACH(const Row, row, &rows) {
        size_t length = rows_measure(&rows, row->text);
        if (length && common && length != common)
            return 0;
        common = length ? length : common;
    }
    return common;
}

static bool is_row_of_spaces(const Row *row, size_t length)
{
    return row->text.size == length && row_is_blank(row) && !span_has(row->text, '\t');
}

// Cuts those that reach past the last symbol of every row.
static void cut_trailing_spaces(Rows rows)
{
    size_t width = 0;
    EACH(const Row, row, &rows) {
        size_t length = rows_measure(&rows, span_trim_end(row->text));
        width = MAX(width, length);
    }
    EACH(Row, row, &rows) {
        Span trimmed = span_trim_end(row->text);
        if (trimmed.size > 0 && trimmed.size < row->text.size)
            trimmed.size = MIN(row->text.size, trimmed.size + width - rows_measure(&rows, trimmed));
        row->text = trimmed;
    }
}

// Spaces to the right, above and below are tiles only where they complete a rectangle in a map
// that has no '.' to draw floor with.
static Rows settle_outer_blanks(Rows all, bool dotted)
{
    Rows rows = rows_trimmed(all);
    EACH(Row, row, &rows) {
        Span trimmed = span_trim_end(row->text);
        if (span_has(span_from(row->text, trimmed.size), '\t'))
            row->text = trimmed;
    }
    size_t length = dotted ? 0 : common_length(rows);
    if (length == 0) {
        cut_trailing_spaces(rows);
        return rows;
    }
    for (; rows.items > all.items && is_row_of_spaces(rows.items - 1, length); rows.count++)
        rows.items--;
    while (rows.items + rows.count < all.items + all.count &&
           is_row_of_spaces(rows.items + rows.count, length))
        rows.count++;
    return rows;
}

// The blanks that all rows start with, those of nothing but blanks aside.
static Span common_indent(Rows rows)
{
    Span indent = {rows_trimmed(rows).items->text.data, SIZE_MAX};
    EACH(const Row, row, &rows) {
        if (row_is_blank(row))
            continue;
        size_t size = 0;
        while (size < indent.size && is_blank(row->text.data[size]) &&
               row->text.data[size] == indent.data[size])
            size++;
        indent.size = size;
    }
    return indent;
}

// A symbol that has no meaning yet may turn out to be the wall, and so may a door or a digit.
static bool starts_like_a_wall(const Reading *reading, Span row)
{
    Span first = utf8_next(&row);
    const TileSpec *spec = reading_find(reading, first);
    return first.size > 0 && (!spec || spec->kind.feature == WALL || spec->kind.feature == DOOR ||
                              is_digit(first.data[0]));
}

static bool most_start_with_wall(const Reading *reading, Rows rows, size_t indent)
{
    size_t walls = 0;
    size_t filled = 0;
    EACH(const Row, row, &rows) {
        walls += starts_like_a_wall(reading, span_trim(span_from(row->text, indent)));
        filled += !row_is_blank(row);
    }
    return 2 * walls > filled;
}

static bool has_spaced_cells(Rows rows, size_t indent)
{
    bool several = false;
    EACH(const Row, row, &rows) {
        Span rest = span_trim_end(span_from(row->text, indent));
        for (size_t column = 0; rest.size > 0; column++) {
            if (!span_is(utf8_next(&rest), " ") && column % 2 == 1)
                return false;
            several |= column > 0;
        }
    }
    return several;
}

// Drops the indentation unless it may well be floor, and finds how far apart the tiles stand.
static RowLayout settle_columns(Reading *reading, Rows rows, bool dotted)
{
    Span indent = common_indent(rows);
    RowLayout layout = {.pitch = has_spaced_cells(rows, indent.size) ? 2 : 1};
    Place place = place_in(reading, rows.items->line, 1);
    if (indent.size > 0) {
        bool margin =
            dotted || span_has(indent, '\t') || most_start_with_wall(reading, rows, indent.size);
        layout.indent = margin ? indent.size : indent.size % layout.pitch;
    }
    if (layout.indent > 0)
        note_at(reading->notes, place, "skipped %zu blank%s in each row as indentation",
                layout.indent, plural(layout.indent));
    if (layout.pitch == 2)
        note_at(reading->notes, place, "skipped the blank columns between the tiles");
    EACH(Row, row, &rows) {
        row->text = span_from(row->text, layout.indent);
        size_t length = rows_measure(&rows, row->text);
        layout.width = MAX(layout.width, length);
    }
    return layout;
}

// A map that draws its floor with spaces loses those at the ends of its rows to editors. In any
// other, a tile that the file does not hold is no way through.
static bool draws_floor_with_spaces(const Reading *reading, Rows rows, bool dotted)
{
    const TileSpec *dot = reading_find(reading, span_of("."));
    return (!dotted || (dot && dot->marker)) && any_row_has(rows, span_of(" "));
}

static bool is_solid_wall(const Reading *reading, Span row)
{
    Span rest = span_trim(row);
    for (Span first = utf8_next(&rest); rest.size > 0;)
        if (!span_equals(utf8_next(&rest), first))
            return false;
    return starts_like_a_wall(reading, span_trim(row));
}

// An empty line may be a slip, or part two maps. It is harmless beside a solid wall, and it is a
// row of floor in the open, where spaces draw that.
static bool check_empty_line(Reading *reading, const Row *above, const Row *below, RowLayout layout)
{
    if (is_solid_wall(reading, above->text) || is_solid_wall(reading, below->text) ||
        (layout.pads_with_space &&
         !(starts_like_a_wall(reading, above->text) && starts_like_a_wall(reading, below->text))))
        return true;
    return fail_at(reading->error, ERROR_INPUT, place_in(reading, above[1].line, 1),
                   "there is an empty line inside the map; remove it, or draw its tiles, or if "
                   "another map or other text follows, move that to a file of its own");
}

static bool check_short_rows(Reading *reading, Rows rows, RowLayout layout)
{
    const Row *above = NULL;
    bool noted = layout.pads_with_space;
    EACH(const Row, row, &rows) {
        size_t length = rows_measure(&rows, row->text);
        if (length == 0)
            continue;
        if (above && above + 1 < row && !check_empty_line(reading, above, row, layout))
            return false;
        if (length < layout.width && !noted)
            note_at(reading->notes, place_in(reading, row->line, layout.indent + length + 1),
                    "this row has %zu character%s and the longest has %zu; beyond a row's end is "
                    "wall",
                    length, plural(length), layout.width);
        noted |= length < layout.width;
        above = row;
    }
    return true;
}

bool text_read(Reading *reading, Rows rows)
{
    bool dotted = any_row_has(rows, span_of("."));
    rows = settle_outer_blanks(rows, dotted);
    if (rows.count == 0)
        return map_check_size(0, 0, "tiles", reading->error);
    if (!reading->forced && cells_might_be_table(&reading->symbols, rows))
        return fail_at(reading->error, ERROR_INPUT, place_in(reading, rows.items->line, 1),
                       "the rows hold different counts of numbers; for a tile a number, "
                       "use " SETTING_INPUT_FORMAT
                       " table, or for a tile a character, " SETTING_INPUT_FORMAT " text");
    rows_undouble(&rows);
    RowLayout layout = settle_columns(reading, rows, dotted);
    layout.pads_with_space = draws_floor_with_spaces(reading, rows, dotted);
    if (!check_short_rows(reading, rows, layout) || !text_paint_rows(reading, rows, layout))
        return false;

    reading->clues.may_be_walled = cells_may_be_walled(&reading->symbols, rows, 0);
    if (reading->census && census_find(reading->census, "tab"))
        reading->remark = "if tabs stand for spaces, run the map through expand instead";
    return true;
}
