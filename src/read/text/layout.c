// The layout of a text file: which of its lines are the map, and what kind of map they draw.
#include "read/stream/foreign.h"
#include "read/text/cells.h"
#include "read/text/margins.h"
#include "read/text/readers.h"
#include "read/text/sheet.h"

typedef struct {
    const char *name;                                // rows may share one
    bool (*test)(const Reading *reading, Rows rows); // NULL accepts anything
    bool (*read)(Reading *reading, Rows rows);
    const char *built_ins; // given for a format that reads the whole file, titles and all
} TextFormat;

// They are tried in this order.
static const TextFormat FORMATS[] = {
    {"movingai", movingai_test, movingai_read, MOVINGAI_BUILT_INS},
    {"table", lists_test, lists_read, TEXT_BUILT_INS},
    {"walls", box_lines_test, box_lines_read},
    {"walls", underscores_test, underscores_read},
    {"walls", dashes_test, dashes_read},
    {"table", table_test, table_read},
    {"walls", walls_test, walls_read},
    {"text", NULL, text_read},
};

// The first that fits among those that read the whole file, or among the others. If the options
// name a format, only rows of that name count, and the last of them needs no test.
static const TextFormat *choose_format(const Reading *reading, bool whole_file, Rows rows)
{
    const TextFormat *last_named = NULL;
    for (const TextFormat *format = FORMATS; format < FORMATS + LENGTH(FORMATS); format++) {
        if (reading->forced && strcmp(reading->forced, format->name) != 0)
            continue;
        bool in_turn = whole_file == (format->built_ins != NULL);
        if (in_turn && (!format->test || format->test(reading, rows)))
            return format;
        last_named = reading->forced && in_turn ? format : NULL;
    }
    return last_named;
}

static bool run_format(Reading *reading, const TextFormat *format, Rows rows)
{
    if (reading->inspection)
        reading->inspection->format = format->name;
    return format->read(reading, rows);
}

// Only a table's cell can hold one.
static bool has_line_break(Rows rows)
{
    EACH(const Row, row, &rows)
        if (span_has(row->text, '\n'))
            return true;
    return false;
}

static bool read_rows(Reading *reading, Rows rows)
{
    rows.separator = cells_separator(&reading->symbols, rows);
    const TextFormat *format = choose_format(reading, false, rows);
    if (reading->has_joined_lines && has_line_break(rows))
        format = choose_format(&(Reading){.forced = "table"}, false, rows);
    if (!format)
        return fail(reading->error, ERROR_USAGE, "there is no input format '%s'", reading->forced);
    return run_format(reading, format, rows);
}

// Readers change their rows, so a reading that may be undone works on a copy.
static bool try_rows(Reading *reading, Rows rows)
{
    rows.items = memory_copy(rows.items, rows.count, sizeof(Row));
    bool done = rows.items && read_rows(reading, rows);
    free(rows.items);
    return done;
}

// The size of a thin-wall maze may be given in characters, and that of a maze of blocks in cells.
static bool has_size(const Map *map, Rows rows, Point size)
{
    rows = rows_trimmed(rows);
    bool in_cells = map->width % 2 == 1 && map->height % 2 == 1 &&
                    size_agrees(size, (size_t)map->width / 2, (size_t)map->height / 2);
    return size_agrees(size, (size_t)map->width, (size_t)map->height) ||
           (in_cells && !map->east_edges && map_is_wall(map, map_tile(map, (Point){0, 0}))) ||
           (map->east_edges &&
            size_agrees(size, rows_measure(&rows, span_trim(rows.items->text)), rows.count));
}

// Two numbers on the first line are the map's size, or else a row like the others.
static bool read_sized_rows(Reading *reading, Rows rows, Point size)
{
    const Row *first = rows.items;
    Rows below = rows_from(rows, 1);
    Place place = place_in(reading, first->line, 1);
    char separator = cells_separator(&reading->symbols, below);
    bool in_table = separator && span_has(first->text, separator);
    Span next = rows_trimmed(below).items->text;
    bool fits_text = !separator && first->text.size == rows_measure(&rows, next) &&
                     span_has(next, first->text.data[0]);

    size_t noted = reading->notes->count;
    if (!try_rows(reading, below))
        return false;
    bool agrees = has_size(reading->map, below, size);
    if (agrees && !(in_table && reading->map->width == 2)) {
        reading_note_skipped(reading, first->text, first->line, "the map's size");
        return true;
    }
    if (agrees && !reading->forced)
        return fail_at(reading->error, ERROR_INPUT, place,
                       "this line may be a row or the map's size; remove it if it is the size, or "
                       "else use " SETTING_INPUT_FORMAT " table");
    if (!in_table && !fits_text && !reading->forced)
        return fail_at(reading->error, ERROR_INPUT, place,
                       "this line gives the size as %d by %d, but the map is %d wide and %d high; "
                       "fix or remove the line, or if it is a row, say what kind of file this is "
                       "with " SETTING_INPUT_FORMAT,
                       size.x, size.y, reading->map->width, reading->map->height);

    reading_reset(reading);
    reading->notes->count = noted;
    return read_rows(reading, rows);
}

static bool read_drawn_map(Reading *reading, Rows rows)
{
    // A header may be empty.
    if (rows.count > 0 && span_is(rows.items->text, "---") && !reading->symbols.ascii['-'])
        rows = rows_from(rows, 1);
    if (!reading->forced || strcmp(reading->forced, "table") == 0)
        reading->has_joined_lines = sheet_join_quoted_lines(&reading->symbols, &rows);
    Rows whole = rows;
    size_t noted = reading->notes->count;
    if (!margins_skip(reading, &rows))
        return false;

    // This is judged first, since reading changes the rows. One line may be what is left of many.
    Rows inner = rows_trimmed(rows);
    const SymbolTable *symbols = &reading->symbols;
    bool is_prose =
        !reading->forced && margins_are_prose(reading, inner.count > 1 ? inner : whole) &&
        !(cells_separator(symbols, inner) && cells_separator(symbols, (Rows){inner.items, 1}));
    Point size;
    bool done =
        inner.count > 1 && number_lines_parse_size(inner.items->text, &size)
            ? read_sized_rows(reading, rows_from(rows, (size_t)(inner.items - rows.items)), size)
            : read_rows(reading, rows);
    if (done || !is_prose || (!reading->trouble && reading->error->code != ERROR_INPUT))
        return done;
    reading->trouble = TROUBLE_NONE;
    reading->notes->count = noted;
    return reading_fail_as_no_grid(reading, "lines of words, as in settings or prose");
}

static bool read_lines(Reading *reading, Span text, Rows rows)
{
    if (!rows_take_header(&rows, &reading->header, reading->file->name, reading->error))
        return false;
    const TextFormat *format = choose_format(reading, true, rows);
    if (!format && !reading->forced &&
        !foreign_refuse_text(text, reading->file->name, reading->error))
        return false;
    if (!reading_learn_meanings(reading, format ? format->built_ins : TEXT_BUILT_INS))
        return false;
    if (!(format ? run_format(reading, format, rows) : read_drawn_map(reading, rows)))
        return false;
    reading->source->may_name_ends = margins_may_name_ends(reading, rows);
    return true;
}

bool layout_read(Reading *reading)
{
    const MapFile *file = reading->file;
    Error *error = reading->error;
    reading->clues = (Clues){0};
    Text text;
    RowArray lines = {0};
    bool done = text_decode(&text, file->bytes, file->name, error) &&
                text_drop_terminal_codes(&text, file->name, error) &&
                rows_split(&lines, text.span, file->name, error) &&
                read_lines(reading, text.span, (Rows){lines.items, lines.count, text.ascii});
    array_free(&lines);
    buffer_free(&text.storage);
    return done;
}
