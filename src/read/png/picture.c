// PNG maps: a tile for each pixel, or for each square segment of them.
#include "read/formats.h"

#include "read/foreign.h"
#include "read/png/patches.h"

typedef struct {
    Reading *reading;
    size_t cell;
    Decoder decoder;
    Colours colours;
    TileSpec **segments; // the winner so far in each; NULL when a segment is one pixel
    PointSet starts;     // of pixels
    PointSet goals;
    PointSet hued[NO_HUE]; // of tiles
    SymbolCounts hued_colours[NO_HUE];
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
    if (!shade->spec)
        return symbol_counts_add_colour(&picture->reading->unknown, shade->pixel >> 8, x, y);
    if (shade->hue != NO_HUE &&
        (!point_set_add(&picture->hued[shade->hue], x / picture->cell, y / picture->cell) ||
         !symbol_counts_add_colour(&picture->hued_colours[shade->hue], shade->pixel >> 8, x, y)))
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
            reading->shortcuts.kinds[line->samples[i]] = shortcut_of(spec);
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
    uint8_t *row = picture->reading->source->backdrop.rgb + 3 * line->y * picture->decoder.width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        uint32_t colour = pixel_over_white(scanline_pixel(&picture->decoder, line, i));
        row[3 * x] = (uint8_t)(colour >> 16);
        row[3 * x + 1] = (uint8_t)(colour >> 8);
        row[3 * x + 2] = (uint8_t)colour;
    }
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
    if (!reading->options->keep_look)
        return true;
    reading->source->backdrop = (Backdrop){.rgb = memory_alloc(pixels.width * pixels.height, 3),
                                           .width = (int)pixels.width,
                                           .height = (int)pixels.height,
                                           .cell = (int)picture->cell};
    return reading->source->backdrop.rgb != NULL;
}

static bool scan_pixels(PngMap *picture)
{
    Scanline line = {0};
    while (decoder_next(&picture->decoder, &line)) {
        if (line.count == 0)
            return true;
        if (!(picture->segments ? scan_segments(picture, &line) : paint_pixels(picture, &line)))
            return false;
        if (picture->reading->options->keep_look)
            keep_backdrop(picture, &line);
    }
    return false;
}

static bool read_picture(PngMap *picture)
{
    Reading *reading = picture->reading;
    if (!decoder_open(&picture->decoder, reading->file->bytes, reading->error))
        return false;
    if (!allocate(picture) || !scan_pixels(picture))
        return false;
    reading_note_unusable(reading, "write a colour as #rrggbb");
    if (!reading_refuse_unknown(reading, ""))
        return false;
    for (Hue hue = RED; hue < NO_HUE; hue++)
        if (!patches_refuse_large(reading, &picture->hued[hue], hue, &picture->hued_colours[hue]))
            return false;
    if (!paint_segments(picture))
        return false;
    return patches_place_markers(reading, &picture->starts, START_MARKER) &&
           patches_place_markers(reading, &picture->goals, GOAL_MARKER);
}

bool png_map_test(const Reading *reading, Rows rows)
{
    (void)rows;
    return span_starts_with(reading->file->bytes, PNG_SIGNATURE);
}

bool png_map_read(Reading *reading, Rows rows)
{
    (void)rows;
    PngMap *picture = memory_zeroed(1, sizeof *picture);
    if (!picture)
        return false;
    picture->reading = reading;
    picture->cell = (size_t)reading->options->cell;
    colours_init(&picture->colours, reading);
    bool done = read_picture(picture);

    decoder_close(&picture->decoder);
    free(picture->segments);
    free(picture->starts.bits);
    free(picture->goals.bits);
    for (Hue hue = RED; hue < NO_HUE; hue++) {
        free(picture->hued[hue].bits);
        symbol_counts_free(&picture->hued_colours[hue]);
    }
    free(picture);
    return done;
}
