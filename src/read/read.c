// Tells the formats apart, and hands each its part of the file.
#include "read/read.h"

#include "read/foreign.h"
#include "read/formats.h"
#include "read/text/cells.h"
#include "read/text/margins.h"

static bool read_rows(Reading *reading, Rows rows)
{
    Input input = reading->options->input;
    if (input == INPUT_TEXT)
        return read_text(reading, rows);
    if (input == INPUT_TABLE)
        return read_table(reading, rows, forced_separator(&reading->symbols, rows));
    if (looks_like_underscores(reading, rows))
        return read_underscores(reading, rows);
    if (input == INPUT_WALLS)
        return read_walls(reading, rows);
    char separator = table_separator(&reading->symbols, rows);
    if (separator)
        return read_table(reading, rows, separator);
    return looks_like_walls(reading, rows) ? read_walls(reading, rows) : read_text(reading, rows);
}

// Readers change their rows, so a reading that may be undone works on a copy.
static bool try_rows(Reading *reading, Rows rows)
{
    rows.items = memory_copy(rows.items, rows.count, sizeof(Row));
    bool done = rows.items && read_rows(reading, rows);
    free(rows.items);
    return done;
}

// The size of a thin-wall maze may be given in characters.
static bool has_size(const Map *map, Rows rows, Point size)
{
    rows = rows_trimmed(rows);
    return size_agrees(size, (size_t)map->width, (size_t)map->height) ||
           (map->east_edges &&
            size_agrees(size, rows_measure(&rows, span_trim(rows.items->text)), rows.count));
}

// Two numbers on the first line are the map's size, or else a row like the others.
static bool read_sized_rows(Reading *reading, Rows rows, Point size)
{
    const Row *first = rows.items;
    Rows below = rows_from(rows, 1);
    Place place = place_in(reading, first->line, 1);
    char separator = table_separator(&reading->symbols, below);
    bool in_table = separator && span_has(first->text, separator);
    bool fits_text =
        !separator && first->text.size == rows_measure(&rows, rows_trimmed(below).items->text);

    size_t noted = reading->notes->count;
    if (!try_rows(reading, below))
        return false;
    bool agrees = has_size(reading->map, below, size);
    if (agrees && !(in_table && reading->map->width == 2))
        return true;
    if (!in_table && !fits_text && reading->options->input == INPUT_AUTO)
        return fail_at(reading->error, ERROR_INPUT, place,
                       "this line gives the size as %d by %d, but the map is %d wide and %d high; "
                       "mend or remove the line, or if it is a row, use " SETTING_INPUT_FORMAT
                       " %s",
                       size.x, size.y, reading->map->width, reading->map->height,
                       separator ? "table" : "text");

    reading_reset(reading);
    reading->notes->count = noted;
    if (agrees || !in_table)
        note_at(reading->notes, place,
                "this line is read as a row; remove it if it gives the map's size");
    return read_rows(reading, rows);
}

static bool read_drawn_map(Reading *reading, Rows rows)
{
    // A header may be empty.
    if (rows.count > 0 && span_is(rows.items->text, "---") && !reading->symbols.ascii['-'])
        rows = rows_from(rows, 1);
    skip_titles(reading, &rows);

    Point size;
    Rows inner = rows_trimmed(rows);
    if (inner.count > 1 && parse_size_line(inner.items->text, &size))
        return read_sized_rows(reading, rows_from(rows, (size_t)(inner.items - rows.items)), size);
    return read_rows(reading, rows);
}

static bool learn_meanings(Reading *reading, BuiltIns built_ins, const MapFile *file,
                           const Legend *header)
{
    const Legend *legends[] = {file->folder_legend, header, reading->options->legend};
    return symbol_table_init(&reading->symbols, built_ins, legends);
}

static bool read_lines(Reading *reading, const MapFile *file, Rows rows)
{
    Legend header = {0};
    bool done = rows_take_header(&rows, &header, file->name, reading->error);
    Input input = reading->options->input;
    if (input == INPUT_MOVINGAI || (input == INPUT_AUTO && looks_like_movingai(rows)))
        done = done && learn_meanings(reading, MOVINGAI_SYMBOLS, file, &header) &&
               read_movingai(reading, rows);
    else
        done = done && learn_meanings(reading, TEXT_SYMBOLS, file, &header) &&
               read_drawn_map(reading, rows);
    legend_free(&header);
    return done;
}

static bool read_file(Reading *reading, const MapFile *file)
{
    Input input = reading->options->input;
    Error *error = reading->error;
    if (!refuse_foreign_bytes(file->bytes, file->name, error))
        return false;
    if (input != INPUT_AUTO && is_png(file->bytes) != (input == INPUT_PNG))
        return fail(error, ERROR_INPUT, "this is %sa PNG picture; leave out " SETTING_INPUT_FORMAT,
                    input == INPUT_PNG ? "not " : "");
    if (is_png(file->bytes))
        return learn_meanings(reading, NO_SYMBOLS, file, NULL) &&
               read_picture(reading, file->bytes);

    Text text;
    RowArray lines = {0};
    bool done = text_decode(&text, file->bytes, file->name, error) &&
                (input != INPUT_AUTO || refuse_foreign_text(text.span, file->name, error)) &&
                rows_split(&lines, text.span, file->name, error) &&
                read_lines(reading, file, (Rows){lines.items, lines.count, text.ascii});
    array_free(&lines);
    buffer_free(&text.storage);
    return done;
}

// Thin walls and pictures give their markers out of order, and may give one twice.
static void order_markers(Points *points)
{
    array_sort(points, point_reading_order);
    size_t kept = 0;
    EACH(const Point, point, points)
        if (kept == 0 || !point_equals(*point, points->items[kept - 1]))
            points->items[kept++] = *point;
    points->count = kept;
}

bool map_read(Map *map, MapSource *source, const MapFile *file, const ReadOptions *options,
              Notes *notes, Error *error)
{
    Reading reading = {map, source, file->name, options, notes, error};
    reading_reset(&reading);
    error->code = ERROR_NONE;
    size_t noted = notes->count;
    bool done = read_file(&reading, file) && !notes->failed;
    if (done) {
        order_markers(&map->starts);
        order_markers(&map->goals);
    } else {
        map_free(map);
        map_source_free(source);
        if (notes->failed)
            notes->count = noted; // the last of them may be unfinished
        if (error->code)
            (void)error_finish(error, (Place){.file = file->name});
    }
    tally_free(&reading.unknown);
    symbol_table_free(&reading.symbols);
    return done;
}
