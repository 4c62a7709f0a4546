#include "read/png/picture.h"

#include "read/png/patches.h"
#include "read/stream/foreign.h"

typedef struct {
    Reading *reading;
    size_t cell;
    Decoder decoder;
    Colours colours;
    TileSpec **segments; // the winner so far in each; NULL when a segment is one pixel
    PointSet starts;     // of pixels
    PointSet goals;
    PointSet hued[NO_HUE]; // of tiles
} PngMap;

static bool outranks(const Kind *a, const Kind *b)
{
    if (a->feature != b->feature)
        return a->feature > b->feature;
    return a->cost + a->toll > b->cost + b->toll;
}

static bool is_terrain(const Shade *shade)
{
    return shade->spec && shade->hue == NO_HUE && shade->spec->marker == NO_MARKER;
}

// Remembers a pixel that is more than terrain, for when the whole picture has been seen.
static bool remember(PngMap *picture, const Shade *shade, size_t x, size_t y)
{
    if (!shade->spec) {
        picture->reading->trouble = TROUBLE_UNKNOWN_SYMBOL;
        return picture->reading->census != NULL;
    }
    if (shade->hue != NO_HUE &&
        !point_set_add(&picture->hued[shade->hue], x / picture->cell, y / picture->cell))
        return false;
    Marker marker = shade->spec->marker;
    return !marker ||
           point_set_add(marker == START_MARKER ? &picture->starts : &picture->goals, x, y);
}

static bool paint_pixels(PngMap *picture, const Scanline *line)
{
    Reading *reading = picture->reading;
    bool indexed = picture->decoder.palette_size > 0;
    uint8_t *tiles = reading->map->tiles + map_tile(reading->map, (Point){0, (int)line->y});
    if (indexed && line->step == 1 &&
        shortcuts_apply(&reading->shortcuts, line->samples, line->count, tiles))
        return true;

    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        const Shade *shade =
            colours_shade(&picture->colours, scanline_pixel(&picture->decoder, line, i));
        TileSpec *spec = shade->spec;
        if (spec && spec->interned && spec->number != KIND_OWN_COST && spec->number < BYTE_KINDS)
            tiles[x] = (uint8_t)spec->number;
        else if (spec && !reading_paint_terrain(reading, spec, (Point){(int)x, (int)line->y}))
            return false;
        if (!is_terrain(shade)) {
            if (!remember(picture, shade, x, line->y))
                return false;
        } else if (indexed) {
            reading->shortcuts.kinds[line->samples[i]] = reading_shortcut(reading, spec);
        }
    }
    return true;
}

static bool scan_segments(PngMap *picture, const Scanline *line)
{
    TileSpec **row =
        picture->segments + line->y / picture->cell * (size_t)picture->reading->map->width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        const Shade *shade =
            colours_shade(&picture->colours, scanline_pixel(&picture->decoder, line, i));
        TileSpec **winner = &row[(uint32_t)x / (uint32_t)picture->cell];
        if (shade->spec && shade->spec != *winner &&
            (!*winner || outranks(&shade->spec->kind, &(*winner)->kind)))
            *winner = shade->spec;
        if (!is_terrain(shade) && !remember(picture, shade, x, line->y))
            return false;
    }
    return true;
}

static bool paint_segments(PngMap *picture)
{
    const Map *map = picture->reading->map;
    TileSpec **winner = picture->segments;
    for (int y = 0; winner && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!reading_paint_terrain(picture->reading, *winner++, (Point){x, y}))
                return false;
    return true;
}

static void keep_backdrop(const PngMap *picture, const Scanline *line)
{
    const Backdrop *backdrop = &picture->reading->source->backdrop;
    if (backdrop->indexes) {
        uint8_t *indexes = backdrop->indexes + line->y * picture->decoder.width + line->x;
        if (line->step == 1)
            memcpy(indexes, line->samples, line->count);
        for (size_t i = 0; line->step > 1 && i < line->count; i++)
            indexes[i * line->step] = line->samples[i];
        return;
    }
    uint8_t *row = backdrop->rgb + 3 * line->y * picture->decoder.width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        uint32_t colour = pixel_over_white(scanline_pixel(&picture->decoder, line, i));
        row[3 * x] = (uint8_t)(colour >> 16);
        row[3 * x + 1] = (uint8_t)(colour >> 8);
        row[3 * x + 2] = (uint8_t)colour;
    }
}

static bool allocate_backdrop(const PngMap *picture)
{
    const Decoder *decoder = &picture->decoder;
    Backdrop *backdrop = &picture->reading->source->backdrop;
    *backdrop = (Backdrop){.palette_size = (int)decoder->palette_size,
                           .width = (int)decoder->width,
                           .height = (int)decoder->height,
                           .cell = (int)picture->cell};
    for (size_t i = 0; i < decoder->palette_size; i++)
        backdrop->palette[i] = pixel_over_white(decoder->palette[i]);
    uint8_t *pixels = memory_alloc(decoder->width * decoder->height, decoder->palette_size ? 1 : 3);
    *(decoder->palette_size ? &backdrop->indexes : &backdrop->rgb) = pixels;
    return pixels != NULL;
}

static bool allocate(PngMap *picture)
{
    Reading *reading = picture->reading;
    Map *map = reading->map;
    PointSet pixels = {picture->decoder.width, picture->decoder.height};
    PointSet tiles = {(pixels.width - 1) / picture->cell + 1,
                      (pixels.height - 1) / picture->cell + 1};
    picture->starts = picture->goals = pixels;
    for (Hue hue = RED; hue < NO_HUE; hue++)
        picture->hued[hue] = tiles;
    if (!map_init(map, tiles.width, tiles.height, reading->error))
        return false;
    if (picture->cell > 1) {
        picture->segments = memory_zeroed(tiles.width * tiles.height, sizeof(TileSpec *));
        if (!picture->segments)
            return false;
    }
    return !reading->options->keep_look || allocate_backdrop(picture);
}

static bool count_colours(PngMap *picture, const Scanline *line, Census *census)
{
    const Decoder *decoder = &picture->decoder;
    bool outer_row = line->y == 0 || line->y + 1 == decoder->height;
    for (size_t i = 0, end = 0; i < line->count; i = end) {
        Pixel pixel = scanline_pixel(decoder, line, i);
        while (end < line->count && scanline_pixel(decoder, line, end) == pixel)
            end++;
        size_t x = line->x + i * line->step;
        size_t last = line->x + (end - 1) * line->step;
        size_t on_border =
            outer_row ? end - i : (size_t)(x == 0) + (last + 1 == decoder->width && last > 0);
        uint32_t colour = (pixel & 0xff) < LEAST_OPAQUE ? CENSUS_TRANSPARENT : pixel >> 8;
        const TileSpec *spec = colours_shade(&picture->colours, pixel)->spec;
        if (!census_add_colour(census, colour, spec, end - i, on_border,
                               (Point){(int)x, (int)line->y}))
            return false;
    }
    return true;
}

// A census has every row. Otherwise a few are enough to judge doubtful colours by.
static bool count_row(PngMap *picture, const Scanline *line)
{
    enum { SAMPLED_PIXELS = 1 << 17 };
    Reading *reading = picture->reading;
    if (reading->census)
        return count_colours(picture, line, reading->census);
    // The rows are scattered, so that they do not keep step with the lines of a maze.
    size_t every = picture->decoder.width * picture->decoder.height / SAMPLED_PIXELS + 1;
    bool sampled = picture->colours.doubtful && ((uint32_t)line->y * 0x9e3779b1U >> 8) % every == 0;
    return !sampled || count_colours(picture, line, &reading->clues.sample);
}

static bool scan_pixels(PngMap *picture)
{
    Scanline line = {0};
    while (decoder_next(&picture->decoder, &line)) {
        if (line.count == 0)
            return true;
        if (!(picture->segments ? scan_segments(picture, &line) : paint_pixels(picture, &line)))
            return false;
        if (!count_row(picture, &line))
            return false;
        if (picture->reading->options->keep_look)
            keep_backdrop(picture, &line);
    }
    return false;
}

// A hue that makes a large patch has no meaning after all.
static bool check_patches(PngMap *picture, Hue hue)
{
    Reading *reading = picture->reading;
    PatchSize size;
    if (!patches_find_large(&picture->hued[hue], &size))
        return false;
    if (size == PATCH_SMALL)
        return true;
    reading->trouble = TROUBLE_UNKNOWN_SYMBOL;
    if (!reading->census)
        return false;
    reading->remark =
        "by its hue alone it would be a marker, a door or a key, but the patch is so large that it "
        "may be terrain or a wall, and for tiles of many pixels there is " SETTING_CELL_SIZE;
    EACH(CensusItem, item, &reading->census->items) {
        if (colours_classify(&picture->colours, item->colour << 8 | 0xff).hue != hue)
            continue;
        census_doubt(reading->census, item);
        if (size == PATCH_LARGE && item->meaning.marker)
            item->guess = item->meaning.marker == START_MARKER ? "start" : "goal";
    }
    return true;
}

static bool read_picture(PngMap *picture)
{
    Reading *reading = picture->reading;
    if (!decoder_open(&picture->decoder, reading->file->bytes, reading->error))
        return false;
    if (!allocate(picture) || !scan_pixels(picture))
        return false;
    reading_note_unusable(reading, "write a colour as #rrggbb");
    for (Hue hue = RED; hue < NO_HUE; hue++)
        if (!check_patches(picture, hue))
            return false;
    if (reading->trouble)
        return true; // only the census is wanted
    if (!paint_segments(picture))
        return false;
    return patches_place_markers(reading, &picture->starts, START_MARKER) &&
           patches_place_markers(reading, &picture->goals, GOAL_MARKER);
}

bool png_map_test(Span bytes)
{
    return span_starts_with(bytes, PNG_SIGNATURE);
}

bool png_map_read(Reading *reading)
{
    if (!reading_learn_meanings(reading, ""))
        return false;
    PngMap *picture = memory_zeroed(1, sizeof *picture);
    if (!picture)
        return false;
    picture->reading = reading;
    reading->clues.is_picture = true;
    picture->cell = (size_t)MAX(reading->options->cell, 1);
    bool done = colours_init(&picture->colours, reading) && read_picture(picture);

    nearest_free(&picture->colours.nearest);
    decoder_close(&picture->decoder);
    free(picture->segments);
    free(picture->starts.bits);
    free(picture->goals.bits);
    for (Hue hue = RED; hue < NO_HUE; hue++) {
        free(picture->hued[hue].bits);
    }
    free(picture);
    return done;
}
