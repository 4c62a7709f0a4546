// Reading is a line: bytes, layout, meanings, the review, the map.
//
// Nearly every text map takes one pass. One that needs the review takes a second, which counts its
// symbols, and a third if the review amends their meanings. The readers of pictures and of editors'
// files review colours and things, which only they know, before they return.
#include "read/read.h"

#include "map/links.h"
#include "read/editors/editors.h"
#include "read/picture/picture.h"
#include "read/queries.h"
#include "read/review/advice.h"
#include "read/review/review.h"
#include "read/stream/foreign.h"
#include "read/text/readers.h"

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

// Forgets any earlier pass over the text, and makes a new one.
static bool lay_out(Reading *reading, size_t notes_before)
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
    return layout_read(reading);
}

static bool refuse_faulty_maze(Reading *reading, size_t notes_before)
{
    Error fault = *reading->error;
    reading->forced = "text";
    bool read = lay_out(reading, notes_before);
    reading->notes->count = notes_before;
    if (read)
        return review_faulty_maze(reading, &fault);
    if (reading->error->code)
        *reading->error = fault;
    return false;
}

static bool read_and_review(Reading *reading, Census *census, Legend *amendments)
{
    size_t notes_before = reading->notes->count;
    bool read = lay_out(reading, notes_before);
    if (read ? !reading->inspection && !review_is_needed(reading) : !reading->trouble)
        return read;

    reading->census = census;
    if (reading->trouble == TROUBLE_NOT_THIN_WALLS || !lay_out(reading, notes_before))
        return reading->trouble && refuse_faulty_maze(reading, notes_before);
    Verdict verdict = review(reading, amendments);
    if (verdict == VERDICT_AMENDED) {
        reading->guesses = amendments;
        reading->census = reading->inspection ? census : NULL;
        if (!lay_out(reading, notes_before)) {
            // With its wall known, the map has another layout. That one gets no second amendment.
            reading->census = census;
            return reading->trouble && lay_out(reading, notes_before) && review(reading, NULL);
        }
        census_sort(census);
    }
    return verdict != VERDICT_REFUSED &&
           (!reading->inspection || advice_list_items(census, reading->inspection));
}

static bool read_text(Reading *reading)
{
    Census census = {0};
    Legend amendments = {0};
    bool done = read_and_review(reading, &census, &amendments);
    reading->census = NULL;
    reading->guesses = NULL;
    census_free(&census);
    legend_free(&amendments);
    return done;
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
    return picture ? picture_read(reading) : read_text(reading);
}

bool map_read(Map *map, MapSource *source, const MapFile *file, const ReadOptions *options,
              Notes *notes, Error *error)
{
    Reading reading = {
        map, source, file, options, notes, error, options->format, .inspection = file->inspection};
    Exits unwanted = {.map_name = ""};
    reading.exits = file->exits ? file->exits : &unwanted;
    reading_reset(&reading);
    size_t notes_before = notes->count;
    bool done = read_file(&reading) && reading_build_sides(&reading) && pair_links(&reading) &&
                !notes->failed;
    if (done) {
        points_make_set(&map->starts);
        points_make_set(&map->goals);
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
    symbol_table_free(&reading.symbols);
    legend_free(&reading.built_ins);
    legend_free(&reading.header);
    return done;
}
