#include "write/png/picture.h"

#include "write/escape.h"
#include "write/png/scene.h"
#include "write/raster/encode.h"

enum { BIG_PICTURE = 1 << 22 };

Picture *picture_create(const Map *map, const MapSource *source, const char *title,
                        const PictureOptions *options, Error *error)
{
    Picture *picture = memory_alloc(1, sizeof *picture);
    if (!picture)
        return NULL;
    *picture = (Picture){map, &source->backdrop, *options};
    picture->caption.wanted = options->caption == CAPTION_AUTO
                                  ? !options->scale && !source->backdrop.width
                                  : options->caption == CAPTION_ON;
    escape_message(&picture->caption.title, title);
    if (atlas_is_game(map->atlas) || panels_lay_out(picture, NULL, error))
        return picture;
    picture_free(picture);
    return NULL;
}

void picture_free(Picture *picture)
{
    if (!picture)
        return;
    buffer_free(&picture->caption.title);
    buffer_free(&picture->caption.details);
    free(picture->caption.samples.items);
    interner_free(&picture->marked_tiles);
    free(picture->markers.items);
    free(picture->tints);
    EACH(Line, line, &picture->lines) {
        free(line->steps.items);
        free(line->smoothed.items);
    }
    free(picture->lines.items);
    free(picture->findings.items);
    name_styles_free(&picture->names);
    free(picture->fixture_tiles.items);
    free(picture->lanes);
    free(picture->panels.items);
    free(picture->panel_numbers);
    free(picture->callouts.items);
    free(picture->icon_places.items);
    free(picture);
}

void picture_set_verdict(Picture *picture, const char *verdict)
{
    scene_set_verdict(picture, "", 0);
    escape_message(&picture->caption.details, verdict);
}

typedef struct {
    const Picture *picture;
    Ground *ground;
} Layers;

static void make_row(void *context, int y, Colour *row)
{
    const Layers *layers = context;
    ground_draw_row(layers->ground, y, row);
    canvas_cover_row(&layers->picture->fixtures, y, row);
    canvas_cover_row(&layers->picture->front, y, row);
}

static bool has_failed(const Picture *picture)
{
    return picture->failed || picture->front.failed || picture->fixtures.failed ||
           picture->caption.title.failed || picture->caption.details.failed;
}

static bool draw_and_encode(Picture *picture, const char *source, Buffer *out)
{
    // It will be seen shrunk, and with few colours it fits a palette, which encodes faster.
    if (picture->scale < DETAILED_SCALE && (int64_t)picture->size.x * picture->size.y > BIG_PICTURE)
        picture->front.edge_shades = 1;
    lines_draw(picture);
    Layers layers = {picture, ground_new(picture)};
    fixtures_draw(picture);
    panels_draw_names(picture);
    symbols_draw(picture);
    callouts_draw(picture);
    symbols_draw_end_centres(picture);
    caption_draw(picture);
    RowImage image = {picture->front.width, picture->front.height, make_row, &layers,
                      .source = source};
    if (picture->caption.wanted) {
        image.title = buffer_string(&picture->caption.title);
        image.description = buffer_string(&picture->caption.details);
    }
    bool encoded = layers.ground && !has_failed(picture) && encode_png(&image, out);
    free(layers.ground);
    return encoded;
}

bool picture_encode(Picture *picture, const MapPart *only, const char *source, Buffer *out,
                    Error *error)
{
    if (has_failed(picture) || !panels_lay_out(picture, only, error))
        return false;
    if (!picture->names.by_name && !(name_styles_init(&picture->names, picture->map) &&
                                     map_list_fixtures(picture->map, &picture->fixture_tiles))) {
        picture->failed = true;
        return false;
    }
    size_t explained = picture->caption.samples.count;
    Point room = caption_first_size(picture);
    canvas_init(&picture->front, room.x, room.y);
    canvas_init(&picture->fixtures, picture->size.x, picture->size.y);
    bool encoded = !has_failed(picture) && draw_and_encode(picture, source, out);
    canvas_free(&picture->front);
    canvas_free(&picture->fixtures);
    picture->caption.samples.count = explained;
    return encoded;
}
