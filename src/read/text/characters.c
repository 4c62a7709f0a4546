// Maps of one character a tile. Most of the work is telling which blanks are tiles.
#include "read/text/readers.h"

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
    for (; x < (size_t)map->width; x++) {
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

bool text_paint_rows(Reading *reading, Rows rows, RowLayout layout)
{
    size_t width = (layout.width + layout.pitch - 1) / layout.pitch;
    if (!reading_begin_text(reading, width, rows.count, layout.pitch))
        return false;
    for (size_t y = 0; y < rows.count; y++)
        if (!paint_row(reading, &rows.items[y], rows.ascii, layout, (int)y))
            return false;
    reading_note_unusable(reading, "a tile is one character, so separate symbols with spaces");
    if (!reading->options->keep_look)
        return true;
    Drawing *drawing = &reading->source->drawing;
    *drawing = (Drawing){.pitch = {(int)layout.pitch, 1}, .cell_width = 1};
    return drawing_copy_rows(drawing, rows, 0, (width - 1) * layout.pitch + 1, reading->error);
}

static bool any_row_has(Rows rows, char byte)
{
    EACH(const Row, row, &rows)
        if (span_has(row->text, byte))
            return true;
    return false;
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
        EACH(Row, row, &rows)
            row->text = span_trim_end(row->text);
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

static bool all_start_with_wall(const Reading *reading, Rows rows, size_t indent)
{
    EACH(const Row, row, &rows) {
        Span rest = span_from(row->text, indent);
        const TileSpec *spec = reading_find(reading, utf8_next(&rest));
        if (!row_is_blank(row) && (!spec || spec->kind.feature != WALL))
            return false;
    }
    return true;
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
            dotted || span_has(indent, '\t') || all_start_with_wall(reading, rows, indent.size);
        layout.indent = margin ? indent.size : indent.size % layout.pitch;
        note_at(reading->notes, place,
                layout.indent == indent.size
                    ? "every row starts with %zu blank%s, dropped as indentation; write . for floor"
                    : "every row starts with %zu blank%s, kept as tiles; remove any indentation",
                indent.size, plural(indent.size));
    }
    if (layout.pitch == 2)
        note_at(reading->notes, place,
                "every second column is blank, so those columns are read as separators; write . "
                "in one of them if they are floor");
    EACH(Row, row, &rows) {
        row->text = span_from(row->text, layout.indent);
        size_t length = rows_measure(&rows, row->text);
        layout.width = MAX(layout.width, length);
    }
    return layout;
}

static void note_padding(Reading *reading, Rows rows, RowLayout layout)
{
    bool noted_empty = false;
    bool noted_short = false;
    EACH(const Row, row, &rows) {
        size_t length = rows_measure(&rows, row->text);
        Place place = place_in(reading, row->line, layout.indent + length + 1);
        if (length == 0 && !noted_empty)
            note_at(reading->notes, place,
                    "an empty line inside the map is read as a row of spaces; remove it if it is "
                    "not one");
        else if (length > 0 && length < layout.width && !noted_short)
            note_at(reading->notes, place,
                    "this row has %zu character%s and the longest has %zu; short rows are padded "
                    "with spaces",
                    length, plural(length), layout.width);
        noted_empty |= length == 0;
        noted_short |= length > 0 && length < layout.width;
    }
}

bool text_read(Reading *reading, Rows rows)
{
    bool dotted = any_row_has(rows, '.');
    rows = settle_outer_blanks(rows, dotted);
    if (rows.count == 0)
        return map_check_size(0, 0, "tiles", reading->error);
    rows_undouble(&rows);
    RowLayout layout = settle_columns(reading, rows, dotted);
    note_padding(reading, rows, layout);
    if (!text_paint_rows(reading, rows, layout))
        return false;

    if (!reading->forced && cells_might_be_table(&reading->symbols, rows))
        note_at(reading->notes, place_in(reading, rows.items->line, 1),
                "each character is read as a tile; if the map is a table, use " SETTING_INPUT_FORMAT
                " table");
    if (reading->census && census_find(reading->census, "tab"))
        reading->remark = "if tabs stand for spaces, run the map through expand instead";
    else if (reading->census &&
             (census_find(reading->census, ";") || census_find(reading->census, ",")))
        reading->remark =
            "each character was read as a tile, and for a table there is " SETTING_INPUT_FORMAT;
    return true;
}
