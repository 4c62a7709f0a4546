// Tells the formats apart, and hands each its part of the file.
#include "read/read.h"

#include "map/links.h"
#include "read/foreign.h"
#include "read/formats.h"
#include "read/text/cells.h"
#include "read/text/margins.h"

static bool read_rows(Reading *reading, Rows rows)
{
    rows.separator = cells_separator(&reading->symbols, rows);
    const InputFormat *format = formats_choose(reading, STAGE_ROWS, rows);
    if (!format)
        return fail(reading->error, ERROR_USAGE, "there is no input format '%s'", reading->forced);
    return format->read(reading, rows);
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
    char separator = cells_separator(&reading->symbols, below);
    bool in_table = separator && span_has(first->text, separator);
    bool fits_text =
        !separator && first->text.size == rows_measure(&rows, rows_trimmed(below).items->text);

    size_t noted = reading->notes->count;
    if (!try_rows(reading, below))
        return false;
    bool agrees = has_size(reading->map, below, size);
    if (agrees && !(in_table && reading->map->width == 2))
        return true;
    if (!in_table && !fits_text && !reading->forced)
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
    margins_skip_titles(reading, &rows);

    Point size;
    Rows inner = rows_trimmed(rows);
    if (inner.count > 1 && margins_parse_size(inner.items->text, &size))
        return read_sized_rows(reading, rows_from(rows, (size_t)(inner.items - rows.items)), size);
    return read_rows(reading, rows);
}

static bool learn_meanings(Reading *reading, const char *built_ins)
{
    const Legend *legends[] = {&reading->built_ins, reading->file->folder_legend, &reading->header,
                               reading->options->legend};
    return legend_add_text(&reading->built_ins, span_of(built_ins), "built in", SCOPE_BUILT_IN,
                           reading->error) &&
           symbol_table_init(&reading->symbols, legends);
}

static bool read_lines(Reading *reading, Rows rows)
{
    if (!rows_take_header(&rows, &reading->header, reading->file->name, reading->error))
        return false;
    const InputFormat *format = formats_choose(reading, STAGE_LINES, rows);
    if (!learn_meanings(reading, format ? format->built_ins : TEXT_BUILT_INS))
        return false;
    return format ? format->read(reading, rows) : read_drawn_map(reading, rows);
}

static bool read_file(Reading *reading, const MapFile *file)
{
    Error *error = reading->error;
    if (!foreign_refuse_bytes(file->bytes, file->name, error))
        return false;
    bool png = png_map_test(reading, (Rows){0});
    if (reading->forced && png != (strcmp(reading->forced, "png") == 0))
        return fail(error, ERROR_INPUT, "this is %sa PNG picture; leave out " SETTING_INPUT_FORMAT,
                    png ? "" : "not ");
    const InputFormat *format = formats_choose(reading, STAGE_BYTES, (Rows){0});
    if (reading->options->level && !(format && format->has_levels))
        return fail(error, ERROR_INPUT,
                    "only a Tiled or LDtk file has levels; leave out " SETTING_LEVEL);
    if (format && format->built_ins && !learn_meanings(reading, format->built_ins))
        return false;
    if (format)
        return format->read(reading, (Rows){0});

    Text text;
    RowArray lines = {0};
    bool done = text_decode(&text, file->bytes, file->name, error);
    if (done && !reading->forced)
        done = foreign_refuse_text(text.span, file->name, error);
    if (done)
        done = rows_split(&lines, text.span, file->name, error) &&
               read_lines(reading, (Rows){lines.items, lines.count, text.ascii});
    array_free(&lines);
    buffer_free(&text.storage);
    return done;
}

static bool pair_links(Reading *reading)
{
    Point fault = {0};
    if (map_pair_links(reading->map, &fault, reading->error))
        return true;
    Origin origin = map_source_origin(reading->source, fault);
    if (reading->error->code)
        (void)error_finish(reading->error, place_in(reading, origin.line, origin.column));
    return false;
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
    static const char *const NAMES[] = {NULL, "text", "walls", "table", "movingai", "png"};
    Reading reading = {map,
                       source,
                       file,
                       options,
                       notes,
                       error,
                       options->format ? options->format : NAMES[options->input]};
    reading.inspection = file->inspection;
    reading_reset(&reading);
    error->code = ERROR_NONE;
    size_t noted = notes->count;
    bool done = read_file(&reading, file) && pair_links(&reading) && !notes->failed;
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
    symbol_counts_free(&reading.unknown);
    symbol_table_free(&reading.symbols);
    legend_free(&reading.built_ins);
    legend_free(&reading.header);
    return done;
}
