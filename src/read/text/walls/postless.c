// Thin-wall mazes without posts: those in which one line holds both a row of cells and, as
// underscores, the walls beneath them, and those with dashes on lines of their own. They are
// redrawn on a lattice of posts, and read as such.
#include "read/text/readers.h"

#include "read/text/walls/lattice.h"

typedef struct {
    size_t left;
    size_t right;
    size_t pitch;
} Bars;

bool underscores_test(const Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    if (rows.count < 2 || reading->symbols.ascii['_'] || !span_has(rows.items->text, '_'))
        return false;
    Span top = rows.items->text;
    return span_next_word(&top, "_ .,Ss@GgEe").size == 0 &&
           (span_has(rows.items[1].text, '|') || span_has(array_last(&rows).text, '|'));
}

static Bars find_bars(Rows rows)
{
    Bars bars = {.left = SIZE_MAX};
    size_t first = SIZE_MAX;
    EACH(const Row, row, &rows) {
        for (size_t x = 0; x < row->text.size; x++) {
            if (row->text.data[x] != '|')
                continue;
            first = first == SIZE_MAX ? x : first;
            bars.left = MIN(bars.left, x);
            bars.right = MAX(bars.right, x);
            bars.pitch = lattice_gcd(MAX(x, first) - MIN(x, first), bars.pitch);
        }
    }
    return bars;
}

// The top row has no cells, so a marker in it stays in the outer wall.
static void draw_walls_beneath(Buffer *out, Span row, Bars bars, bool top)
{
    for (size_t x = 0; x < MAX(row.size, bars.right + 1); x++) {
        char byte = (char)(x < row.size ? row.data[x] : ' ');
        if (x >= bars.left && x <= bars.right && (x - bars.left) % bars.pitch == 0)
            buffer_char(out, '+');
        else if (byte == '_')
            buffer_char(out, '-');
        else
            buffer_char(out, (char)(top ? byte : ' '));
    }
    buffer_char(out, '\n');
}

static void draw_cells(Buffer *out, Span row)
{
    for (size_t x = 0; x < row.size; x++)
        buffer_char(out, (char)(row.data[x] == '_' ? ' ' : row.data[x]));
    buffer_char(out, '\n');
}

bool underscores_read(Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    rows_undouble(&rows);
    Bars bars = find_bars(rows);
    if (bars.pitch < 2 || bars.pitch > 4 || !rows.ascii)
        return fail_at(
            reading->error, ERROR_INPUT, place_in(reading, rows.items->line, 1),
            "an underscore maze must be ASCII, with a | every 2 to 4 columns; redraw it "
            "with + posts, or to read each character as a tile, use " SETTING_INPUT_FORMAT
            " text " SETTING_LEGEND_ENTRY " '_ |=wall'");
    if (!map_check_size((bars.right - bars.left) / bars.pitch, rows.count - 1, "tiles",
                        reading->error))
        return false;

    Drawing redrawn = {0};
    bool done = drawing_reserve(&redrawn, bars.right + 1, 2 * rows.count, reading->error);
    for (size_t y = 0; done && y < rows.count; y++) {
        if (y > 0)
            draw_cells(&redrawn.text, rows.items[y].text);
        draw_walls_beneath(&redrawn.text, rows.items[y].text, bars, y == 0);
    }
    done = done && walls_read_redrawn(reading, rows, &redrawn.text);
    buffer_free(&redrawn.text);
    return done;
}

bool dashes_test(const Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    if (rows.count < 3 || rows.count % 2 == 0 || !rows.ascii ||
        reading_find(reading, span_of("-")) || !span_has(rows.items->text, '-') ||
        !span_has(rows.items[1].text, '|'))
        return false;
    for (size_t y = 0; y < rows.count; y += 2) {
        Span rest = rows.items[y].text;
        if (span_next_word(&rest, "- ").size > 0)
            return false;
    }
    Bars bars = find_bars(rows);
    Span top = rows.items->text;
    return bars.pitch >= 2 && (bars.left >= top.size || top.data[bars.left] == ' ') &&
           rows.count * bars.right < MAX_TILES;
}

bool dashes_read(Reading *reading, Rows rows)
{
    rows = rows_trimmed(rows);
    Bars bars = find_bars(rows);
    Buffer text = {0};
    for (size_t y = 0; y < rows.count; y += 2)
        draw_walls_beneath(&text, rows.items[y].text, bars, true);
    Span rest = buffer_span(&text);
    // The caller's rows outlive the redrawn text.
    rows.items = memory_copy(rows.items, rows.count, sizeof *rows.items);
    for (size_t y = 0; rows.items && y < rows.count; y += 2)
        rows.items[y].text = text_next_line(&rest);
    bool done = rows.items && !text.failed && walls_read(reading, rows);
    free(rows.items);
    buffer_free(&text);
    return done;
}
