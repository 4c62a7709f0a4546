#include "read/picture/paint.h"

#include "read/stream/foreign.h"

static bool outranks(const Kind *a, const Kind *b)
{
    if (a->feature != b->feature)
        return a->feature > b->feature;
    return a->cost + a->toll > b->cost + b->toll;
}

static bool is_terrain(const Shade *shade)
{
    return shade->hue == NO_HUE && shade->spec->marker == NO_MARKER;
}

// Remembers a pixel that is more than terrain, for when the whole picture has been seen.
static bool remember(Painting *painting, const Shade *shade, size_t x, size_t y)
{
    painting->unknown_pixels += shade->hue == OFF_HUE;
    if (shade->hue != NO_HUE &&
        !point_set_add(&painting->hued[shade->hue], x / painting->cell, y / painting->cell))
        return false;
    Marker marker = shade->spec->marker;
    return !marker ||
           point_set_add(marker == START_MARKER ? &painting->starts : &painting->goals, x, y);
}

static bool paint_pixels(Painting *painting, const Scanline *line)
{
    Reading *reading = painting->reading;
    bool indexed = painting->decoder.palette_size > 0;
    uint8_t *tiles = reading->map->tiles + map_tile(reading->map, (Point){0, (int)line->y});
    if (indexed && line->step == 1 &&
        shortcuts_apply(&reading->shortcuts, line->samples, line->count, tiles))
        return true;

    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        if (indexed && reading->shortcuts.kinds[line->samples[i]] != NO_SHORTCUT) {
            tiles[x] = (uint8_t)reading->shortcuts.kinds[line->samples[i]];
            continue;
        }
        const Shade *shade =
            colours_shade(&painting->colours, scanline_pixel(&painting->decoder, line, i));
        TileSpec *spec = shade->spec;
        uint16_t shortcut = shortcut_of(spec);
        if (shortcut != NO_SHORTCUT)
            tiles[x] = (uint8_t)shortcut;
        else if (!reading_paint_terrain(reading, spec, (Point){(int)x, (int)line->y}))
            return false;
        if (!is_terrain(shade)) {
            if (!remember(painting, shade, x, line->y))
                return false;
        } else if (indexed) {
            reading->shortcuts.kinds[line->samples[i]] = shortcut_of(spec);
        }
    }
    return true;
}

static bool scan_segments(Painting *painting, const Scanline *line)
{
    TileSpec **row =
        painting->segments + line->y / painting->cell * (size_t)painting->reading->map->width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        const Shade *shade =
            colours_shade(&painting->colours, scanline_pixel(&painting->decoder, line, i));
        TileSpec **winner = &row[(uint32_t)x / (uint32_t)painting->cell];
        if (shade->spec != *winner && (!*winner || outranks(&shade->spec->kind, &(*winner)->kind)))
            *winner = shade->spec;
        if (shade->spec->kind.feature == WALL)
            bits_set(painting->walls.bits, line->y * painting->walls.width + x);
        if (!is_terrain(shade) && !remember(painting, shade, x, line->y))
            return false;
    }
    return true;
}

static bool paint_segments(Painting *painting)
{
    const Map *map = painting->reading->map;
    TileSpec **winner = painting->segments;
    for (int y = 0; winner && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!reading_paint_terrain(painting->reading, *winner++, (Point){x, y}))
                return false;
    return true;
}

static void keep_backdrop(const Painting *painting, const Scanline *line)
{
    const Backdrop *backdrop = &painting->reading->source->backdrop;
    if (backdrop->indexes) {
        uint8_t *indexes = backdrop->indexes + line->y * painting->decoder.width + line->x;
        if (line->step == 1)
            memcpy(indexes, line->samples, line->count);
        for (size_t i = 0; line->step > 1 && i < line->count; i++)
            indexes[i * line->step] = line->samples[i];
        return;
    }
    uint8_t *row = backdrop->rgb + 3 * line->y * painting->decoder.width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        uint32_t colour = pixel_over_white(scanline_pixel(&painting->decoder, line, i));
        row[3 * x] = (uint8_t)(colour >> 16);
        row[3 * x + 1] = (uint8_t)(colour >> 8);
        row[3 * x + 2] = (uint8_t)colour;
    }
}

static bool allocate_backdrop(const Painting *painting)
{
    const Decoder *decoder = &painting->decoder;
    Backdrop *backdrop = &painting->reading->source->backdrop;
    *backdrop = (Backdrop){.palette_size = (int)decoder->palette_size,
                           .width = (int)decoder->width,
                           .height = (int)decoder->height,
                           .cell = (int)painting->cell};
    for (size_t i = 0; i < decoder->palette_size; i++)
        backdrop->palette[i] = pixel_over_white(decoder->palette[i]);
    uint8_t *pixels = memory_alloc(decoder->width * decoder->height, decoder->palette_size ? 1 : 3);
    *(decoder->palette_size ? &backdrop->indexes : &backdrop->rgb) = pixels;
    return pixels != NULL;
}

static bool allocate(Painting *painting)
{
    Reading *reading = painting->reading;
    Map *map = reading->map;
    PointSet pixels = {painting->decoder.width, painting->decoder.height};
    PointSet tiles = {(pixels.width - 1) / painting->cell + 1,
                      (pixels.height - 1) / painting->cell + 1};
    painting->walls = painting->starts = painting->goals = pixels;
    for (Hue hue = RED; hue < NO_HUE; hue++)
        painting->hued[hue] = tiles;
    if (!map_init(map, tiles.width, tiles.height, reading->error))
        return false;
    if (painting->cell > 1) {
        painting->segments = memory_zeroed(tiles.width * tiles.height, sizeof(TileSpec *));
        painting->walls.bits = bits_new(pixels.width * pixels.height);
        if (!painting->segments || !painting->walls.bits)
            return false;
    }
    return sample_init(&painting->sample, pixels.width, pixels.height) &&
           (!reading->options->keep_look || allocate_backdrop(painting));
}

static bool open_decoder(Decoder *decoder)
{
    const char *format = foreign_picture_format(decoder->unread);
    if (!format)
        return fail(decoder->error, ERROR_INPUT,
                    "this is no PNG, JPEG, PGM or PPM picture; convert it to one of those");
    if (strcmp(format, "jpeg") != 0)
        return strcmp(format, "png") == 0 ? png_open(decoder) : netpbm_open(decoder);
#ifdef DOORPATH_JPEG
    return jpeg_open(decoder);
#else
    return fail(
        decoder->error, ERROR_INPUT,
        "this is a JPEG picture, and doorpath was built without libjpeg; convert it to PNG");
#endif
}

bool painting_run(Painting *painting, Scheme scheme, Advice *advice)
{
    Reading *reading = painting->reading;
    Decoder *decoder = &painting->decoder;
    painting_clear(painting);
    reading_reset(reading);
    *decoder = (Decoder){painting->bytes, reading->error};
    painting->cell = (size_t)MAX(reading->options->cell, 1);
    reading->exits->tile_pixels = (Scale){(double)painting->cell, (double)painting->cell};
    if (!open_decoder(decoder) ||
        !colours_init(&painting->colours, reading, scheme, decoder->is_lossy) ||
        !allocate(painting))
        return false;
    Scanline line = {0};
    while (decoder->next(decoder, &line)) {
        if (line.count == 0)
            return paint_segments(painting);
        if (!(painting->segments ? scan_segments(painting, &line)
                                 : paint_pixels(painting, &line)) ||
            (advice && !advice_count(advice, &painting->colours, decoder, &line)))
            return false;
        sample_add(&painting->sample, decoder, &line);
        if (reading->options->keep_look)
            keep_backdrop(painting, &line);
    }
    return false;
}

void painting_clear(Painting *painting)
{
    if (painting->decoder.state)
        painting->decoder.close(painting->decoder.state);
    nearest_free(&painting->colours.nearest);
    free(painting->segments);
    free(painting->walls.bits);
    free(painting->starts.bits);
    free(painting->goals.bits);
    for (Hue hue = RED; hue < NO_HUE; hue++)
        free(painting->hued[hue].bits);
    sample_free(&painting->sample);
    *painting = (Painting){painting->reading, painting->bytes};
}
