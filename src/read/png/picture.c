// PNG maps: a tile for each pixel, or for each square segment of them.
#include "read/formats.h"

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
} Picture;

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
static bool remember(Picture *picture, const Shade *shade, size_t x, size_t y)
{
    if (!shade->spec)
        return tally_colour(&picture->reading->unknown, shade->pixel >> 8, x, y);
    if (shade->hue != NO_HUE &&
        (!layer_add(&picture->hued[shade->hue], x / picture->cell, y / picture->cell) ||
         !tally_colour(&picture->hued_colours[shade->hue], shade->pixel >> 8, x, y)))
        return false;
    Marker marker = shade->spec->marker;
    return !marker || layer_add(marker == START_MARKER ? &picture->starts : &picture->goals, x, y);
}

static bool paint_pixels(Picture *picture, const Scanline *line)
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
        if (spec && spec->interned && spec->number != KIND_OWN_COST)
            tiles[x] = spec->number;
        else if (spec && !paint_terrain(reading, spec, (Point){(int)x, (int)line->y}))
            return false;
        if (!is_terrain(shade)) {
            if (!remember(picture, shade, x, line->y))
                return false;
        } else if (indexed) {
            reading->shortcuts.kinds[line->samples[i]] = brush_shortcut(spec);
        }
    }
    return true;
}

static bool scan_segments(Picture *picture, const Scanline *line)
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

static bool paint_segments(Picture *picture)
{
    const Map *map = picture->reading->map;
    TileSpec **winner = picture->segments;
    for (int y = 0; winner && y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (!paint_terrain(picture->reading, *winner++, (Point){x, y}))
                return false;
    return true;
}

static void keep_backdrop(const Picture *picture, const Scanline *line)
{
    uint8_t *row = picture->reading->source->backdrop.rgb + 3 * line->y * picture->decoder.width;
    for (size_t i = 0, x = line->x; i < line->count; i++, x += line->step) {
        uint32_t colour = over_white(scanline_pixel(&picture->decoder, line, i));
        row[3 * x] = (uint8_t)(colour >> 16);
        row[3 * x + 1] = (uint8_t)(colour >> 8);
        row[3 * x + 2] = (uint8_t)colour;
    }
}

static bool allocate(Picture *picture)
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
    reading->source->backdrop =
        (Backdrop){memory_alloc(pixels.width * pixels.height, 3), (int)pixels.width,
                   (int)pixels.height, (int)picture->cell};
    return reading->source->backdrop.rgb != NULL;
}

static bool scan_pixels(Picture *picture)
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

static bool refuse_unknown_colours(Reading *reading)
{
    SymbolCounts *unknown = &reading->unknown;
    if (unknown->seen.count == 0)
        return true;
    tally_sort(unknown);
    Buffer message = {0};
    tally_describe(unknown, &message);
    if (tally_is_nameable(unknown)) {
        buffer_printf(&message, "; give %s one, as with ", unknown->seen.count > 1 ? "each" : "it");
        tally_suggest(unknown, unknown->seen.count, NULL, "floor", &message);
        buffer_text(&message, " (or wall, start, goal, door, a cost)");
    } else {
        buffer_text(&message,
                    "; name the colours that matter and let one meaning cover the rest, "
                    "as with " SETTING_LEGEND_ENTRY " '#000000=wall' " SETTING_COLOUR_TOLERANCE
                    " 64 " SETTING_LEGEND_ENTRY " 'other=floor'");
    }
    const char *text = buffer_string(&message);
    if (!message.failed)
        error_set(reading->error, ERROR_INPUT, place_in(reading, 0, 0),
                  "no meaning for the colour%s %s", plural(unknown->seen.count), text);
    buffer_free(&message);
    return false;
}

static bool finish(Picture *picture)
{
    Reading *reading = picture->reading;
    note_unusable_symbols(reading, "write a colour as #rrggbb");
    if (!refuse_unknown_colours(reading))
        return false;
    for (Hue hue = RED; hue < NO_HUE; hue++)
        if (!refuse_large_patches(reading, &picture->hued[hue], hue, &picture->hued_colours[hue]))
            return false;
    return paint_segments(picture) && place_markers(reading, &picture->starts, START_MARKER) &&
           place_markers(reading, &picture->goals, GOAL_MARKER);
}

bool read_picture(Reading *reading, Span bytes)
{
    Picture *picture = memory_zeroed(1, sizeof *picture);
    if (!picture)
        return false;
    picture->reading = reading;
    picture->cell = (size_t)reading->options->cell;
    colours_init(&picture->colours, reading);
    bool done = decoder_open(&picture->decoder, bytes, reading->error) && allocate(picture) &&
                scan_pixels(picture) && finish(picture);

    decoder_close(&picture->decoder);
    free(picture->segments);
    free(picture->starts.bits);
    free(picture->goals.bits);
    for (Hue hue = RED; hue < NO_HUE; hue++) {
        free(picture->hued[hue].bits);
        tally_free(&picture->hued_colours[hue]);
    }
    free(picture);
    return done;
}
