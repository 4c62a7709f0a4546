// Nearly every map takes one pass. One with unknown symbols, or that raises a doubt, takes a second
// that counts its symbols, and an inspection may take another with its guesses in force.
#include "read/read.h"

#include "map/links.h"
#include "read/editors/editors.h"
#include "read/picture/picture.h"
#include "read/queries.h"
#include "read/review/advice.h"
#include "read/review/review.h"
#include "read/stream/foreign.h"
#include "read/text/layout.h"

static bool pair_links(Reading *reading)
{
    Point fault = {0};
    if (reading->exits->is_joined || map_pair_links(reading->map, &fault, reading->error))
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

static bool is_named(const char *format, const char *name)
{
    return format && strcmp(format, name) == 0;
}

// Hands the file to the reader of pictures, of editors' files or of text.
static bool read_file(Reading *reading)
{
    const MapFile *file = reading->file;
    const char *forced = reading->forced;
    Error *error = reading->error;
    if (!foreign_refuse_bytes(file->bytes, file->name, error))
        return false;
    const char *picture = picture_detect(file->bytes);
    if (forced && (picture ? !is_named(forced, picture) : is_named(forced, "png")))
        return fail(error, ERROR_INPUT, "this is %s picture; leave out " SETTING_INPUT_FORMAT,
                    picture ? "a" : "not a PNG");
    const char *format = forced ? forced : picture ? picture : editors_detect(file->bytes);
    if (reading->inspection)
        reading->inspection->format = format;
    if (is_named(format, "tiled") || is_named(format, "ldtk"))
        return editors_read(reading);
    if (reading->options->level)
        return fail(error, ERROR_INPUT,
                    "only a Tiled or LDtk file has levels; leave out " SETTING_LEVEL);
    if (!forced && query_is_scenario(file->bytes))
        return fail(error, ERROR_INPUT,
                    "this is a Moving AI scenario, not a map; give it to " SETTING_QUERY_LIST
                    ", with its map as the operand");
    return picture ? picture_read(reading) : layout_read(reading);
}

// Forgets an earlier pass over the file, and makes a new one.
static bool read_afresh(Reading *reading, size_t notes_before)
{
    reading_reset(reading);
    symbol_table_free(&reading->symbols);
    legend_free(&reading->built_ins);
    legend_free(&reading->header);
    if (reading->inspection)
        inspection_free(reading->inspection);
    reading->symbols = (SymbolTable){0};
    reading->trouble = TROUBLE_NONE;
    reading->notes->count = notes_before;
    reading->error->code = ERROR_NONE;
    return read_file(reading);
}

// Reads the file again for a census, and fails with the options that it suggests.
static bool fail_with_advice(Reading *reading, Census *census, size_t notes_before)
{
    bool as_text = reading->trouble == TROUBLE_NOT_THIN_WALLS;
    const char *fault = reading->fault;
    Place fault_place = reading->fault_place;
    reading->census = census;
    if (as_text)
        reading->forced = "text";
    if (!read_afresh(reading, notes_before)) {
        bool turned_out_so = !as_text && reading->trouble == TROUBLE_NOT_THIN_WALLS;
        return turned_out_so && fail_with_advice(reading, census, notes_before);
    }
    Place place = place_in(reading, 0, 0);
    EACH(const CensusItem, item, &census->items)
        if (item->source == BY_NOTHING && !place.line && !census->of_colours)
            place = place_in(reading, item->line, item->column);
    advice_guess(census);

    Buffer message = {0};
    if (as_text) {
        reading->notes->count = notes_before;
        buffer_printf(
            &message,
            "%s; fix the drawing, or to read each character as a tile, use " SETTING_INPUT_FORMAT
            " text",
            fault);
        advice_write_options(census, &message);
    } else {
        advice_write_unknown(census, &message);
        if (reading->remark)
            buffer_printf(&message, "; %s", reading->remark);
    }
    return reading_fail(reading, as_text ? fault_place : place, &message);
}

static bool read_and_doubt(Reading *reading, Census *census, size_t notes_before)
{
    if (!read_afresh(reading, notes_before))
        return reading->trouble && fail_with_advice(reading, census, notes_before);
    if (reading->symbols.specs.count > 0 && doubts_need_census(reading)) {
        reading->census = census;
        if (!read_afresh(reading, notes_before))
            return false;
    }
    return review(reading, reading->census ? census : &reading->clues.sample);
}

static bool inspect(Reading *reading, Census *census, size_t notes_before)
{
    reading->census = census;
    if (!read_afresh(reading, notes_before))
        return reading->trouble == TROUBLE_NOT_THIN_WALLS &&
               fail_with_advice(reading, census, notes_before);
    const ReadOptions *given = reading->options;
    ReadOptions options = *given;
    Legend guesses = {0};
    bool done = true;
    if (census->unknown_items > 0) {
        advice_guess(census);
        options.tolerance = MAX(options.tolerance, census->tolerance);
        reading->options = &options;
        reading->guesses = &guesses;
        const char *other = census->other;
        done = advice_make_legend(census, &guesses, reading->error);
        if (done && !read_afresh(reading, notes_before)) {
            // The guesses made it look like a faulty maze, so it is shown without them.
            reading->guesses = NULL;
            done = reading->trouble == TROUBLE_NOT_THIN_WALLS && read_afresh(reading, notes_before);
        }
        reading->inspection->tolerance =
            options.tolerance > given->tolerance ? options.tolerance : 0;
        census->other = other;
    }
    if (done) {
        done = review(reading, census);
        census->tolerance = options.tolerance;
        done = done && advice_list_items(census, reading->inspection);
    }
    reading->options = given;
    reading->guesses = NULL;
    legend_free(&guesses);
    return done;
}

bool map_read(Map *map, MapSource *source, const MapFile *file, const ReadOptions *options,
              Notes *notes, Error *error)
{
    Reading reading = {
        map, source, file, options, notes, error, options->format, .inspection = file->inspection};
    Exits unwanted = {.map_name = ""};
    reading.exits = file->exits ? file->exits : &unwanted;
    Census census = {0};
    size_t notes_before = notes->count;
    bool done = file->inspection ? inspect(&reading, &census, notes_before)
                                 : read_and_doubt(&reading, &census, notes_before);
    done = done && reading_build_sides(&reading) && pair_links(&reading) && !notes->failed;
    if (done) {
        order_markers(&map->starts);
        order_markers(&map->goals);
    } else {
        map_free(map);
        map_source_free(source);
        if (notes->failed)
            notes->count = notes_before; // the last of them may be unfinished
        if (error->code)
            (void)error_finish(error, (Place){.file = file->name});
    }
    exits_clear(&unwanted);
    free(reading.sides);
    census_free(&census);
    census_free(&reading.clues.sample);
    symbol_table_free(&reading.symbols);
    legend_free(&reading.built_ins);
    legend_free(&reading.header);
    return done;
}
