#include "write/png/picture.h"

#include "write/escape.h"
#include "write/png/callouts.h"
#include "write/png/caption.h"
#include "write/png/fixtures.h"
#include "write/png/ground.h"
#include "write/png/symbols.h"
#include "write/raster/encode.h"

enum { USUAL_SIDE = 800, THIN_WALL_SCALE = 4, LONGEST_ENLARGED_SIDE = 1024, BIG_PICTURE = 1 << 22 };

// A whole multiple of a PNG map's own size, so that its pixels stay square. Thin walls need a few
// pixels a tile to show at all.
static int64_t default_scale(const Map *map, const Backdrop *backdrop)
{
    int64_t cell = backdrop->width ? backdrop->cell : 1;
    int64_t side = MAX(map->width, map->height) * cell;
    int64_t least = map->east_edges && side <= LONGEST_ENLARGED_SIDE ? THIN_WALL_SCALE : 1;
    return cell * MAX((USUAL_SIDE + side / 2) / side, least);
}

static bool check_scale(const Map *map, int64_t scale, Error *error)
{
    int by_side = MAX_SIDE / MAX(map->width, map->height);
    int by_area = (int)sqrt((double)MAX_TILES / map->width / map->height);
    if (scale <= MIN(by_side, by_area))
        return true;
    return fail(error, ERROR_INPUT,
                "a picture of %lld by %lld pixels is past the limit of 2^28 pixels, 2^20 a side; "
                "use " SETTING_PICTURE_SCALE " %d or less",
                (long long)(map->width * scale), (long long)(map->height * scale),
                MIN(by_side, by_area));
}

Picture *picture_create(const Map *map, const MapSource *source, const char *title,
                        const PictureOptions *options, Error *error)
{
    const Backdrop *backdrop = &source->backdrop;
    int64_t scale = options->scale > 0 ? options->scale : default_scale(map, backdrop);
    Picture *picture = check_scale(map, scale, error) ? memory_zeroed(1, sizeof *picture) : NULL;
    if (!picture)
        return NULL;
    Point size = {map->width * (int)scale, map->height * (int)scale};
    *picture =
        (Picture){map, backdrop, (int)scale, size,
                  .least_symbol = MIN(MAX(size.x, size.y) / 36.0, MIN(size.x, size.y) / 4.0)};
    picture->caption.wanted = options->caption == CAPTION_AUTO ? !options->scale && !backdrop->width
                                                               : options->caption == CAPTION_ON;
    escape_message(&picture->caption.title, title);
    Point room = caption_first_size(picture);
    canvas_init(&picture->front, room.x, room.y);
    canvas_init(&picture->fixtures, size.x, size.y);
    if (scale >= DETAILED_SCALE) {
        picture->lanes = memory_zeroed(map->size, sizeof(LaneUse));
        picture->failed = !picture->lanes;
    } else if ((int64_t)size.x * size.y > BIG_PICTURE) {
        // It will be seen shrunk, and with few colours it fits a palette, which encodes faster.
        picture->front.edge_shades = 1;
    }
    return picture;
}

void picture_free(Picture *picture)
{
    if (!picture)
        return;
    canvas_free(&picture->front);
    canvas_free(&picture->fixtures);
    buffer_free(&picture->caption.title);
    buffer_free(&picture->caption.details);
    free(picture->caption.samples.items);
    interner_free(&picture->marked_tiles);
    free(picture->markers.items);
    free(picture->tints);
    free(picture->lanes);
    free(picture->callouts.items);
    name_styles_free(&picture->names);
    free(picture->fixture_tiles.items);
    free(picture->icon_places.items);
    free(picture);
}

void picture_set_verdict(Picture *picture, const char *verdict)
{
    scene_set_verdict(picture, "", 0);
    escape_message(&picture->caption.details, verdict);
}

static void make_row(void *context, int y, Colour *row)
{
    Ground *ground = context;
    const Picture *picture = ground->picture;
    int covered = y < picture->size.y ? picture->size.x : 0;
    if (covered)
        ground_draw_row(ground, y, row);
    for (int x = covered; x < picture->front.width; x++)
        row[x] = WHITE;
    canvas_cover_row(&picture->fixtures, y, row);
    canvas_cover_row(&picture->front, y, row);
}

static bool has_failed(const Picture *picture)
{
    return picture->failed || picture->front.failed || picture->fixtures.failed ||
           picture->caption.title.failed || picture->caption.details.failed;
}

static bool finish_and_encode(Picture *picture, Ground *ground, Buffer *out)
{
    ground_explain(ground, picture);
    fixtures_draw(picture);
    symbols_draw(picture);
    callouts_draw(picture);
    symbols_draw_end_centres(picture);
    caption_draw(picture);
    RowImage image = {picture->front.width, picture->front.height, make_row, ground};
    if (picture->caption.wanted) {
        image.title = buffer_string(&picture->caption.title);
        image.description = buffer_string(&picture->caption.details);
    }
    return !has_failed(picture) && encode_png(&image, out);
}

bool picture_encode(Picture *picture, Buffer *out)
{
    if (has_failed(picture) || !name_styles_init(&picture->names, picture->map))
        return false;
    if (!map_list_fixtures(picture->map, &picture->fixture_tiles))
        return false;
    Ground ground;
    bool encoded = ground_init(&ground, picture) && finish_and_encode(picture, &ground, out);
    ground_free(&ground);
    return encoded;
}
