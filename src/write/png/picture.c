#include "write/png/picture.h"

#include "write/png/encode.h"
#include "write/png/fixtures.h"
#include "write/png/ground.h"
#include "write/png/symbols.h"

enum { USUAL_SIDE = 800 };

// A whole multiple of a PNG map's own size, so that its pixels stay square.
static int64_t default_scale(const Map *map, const Backdrop *backdrop)
{
    int64_t cell = backdrop->rgb ? backdrop->cell : 1;
    int64_t side = MAX(map->width, map->height) * cell;
    return cell * MAX((USUAL_SIDE + side / 2) / side, 1);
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

Picture *picture_new(const Map *map, const MapSource *source, int scale, Error *error)
{
    int64_t wanted = scale > 0 ? scale : default_scale(map, &source->backdrop);
    Picture *picture = check_scale(map, wanted, error) ? memory_zeroed(1, sizeof *picture) : NULL;
    if (!picture)
        return NULL;
    picture->map = map;
    picture->backdrop = &source->backdrop;
    picture->scale = (int)wanted;
    int width = map->width * picture->scale;
    int height = map->height * picture->scale;
    picture->least_symbol = MIN(MAX(width, height) / 36.0, MIN(width, height) / 4.0);
    picture->canvas =
        (Canvas){memory_zeroed((size_t)width * (size_t)height, sizeof(Colour)), width, height};
    picture->markers = memory_zeroed(map->size, 1);
    bool has_lanes = picture->scale >= DETAILED_SCALE;
    picture->lanes = has_lanes ? memory_zeroed(map->size, sizeof(LaneUse)) : NULL;
    if (!picture->canvas.pixels || !picture->markers || (has_lanes && !picture->lanes)) {
        picture_free(picture);
        return NULL;
    }
    fixtures_draw(picture);
    return picture;
}

void picture_free(Picture *picture)
{
    if (!picture)
        return;
    free(picture->canvas.pixels);
    free(picture->markers);
    free(picture->tints);
    free(picture->lanes);
    free(picture->callouts.items);
    free(picture);
}

bool picture_encode(Picture *picture, Buffer *out)
{
    if (picture->failed)
        return false;
    symbols_draw(picture);
    ground_draw(picture);
    return encode_png(&picture->canvas, out);
}

Picture *picture_create(const Map *map, const MapSource *source, const char *title,
                        const PictureOptions *options, Error *error)
{
    (void)title;
    return picture_new(map, source, options->scale, error);
}

void picture_set_verdict(Picture *picture, const char *verdict)
{
    (void)picture;
    (void)verdict;
}

void picture_add_walk(Picture *picture, const Walk *walk)
{
    picture_add_route(picture, &walk->route);
}
