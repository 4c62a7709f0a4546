// The life of a picture, and its bookkeeping.
#include "write/png/scene.h"

#include "write/png/encode.h"

enum { USUAL_SIDE = 800, SEARCH_TINT = 0xb277f0 };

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
    picture->pins = memory_zeroed(map->size, 1);
    bool has_lanes = picture->scale >= DETAILED_SCALE;
    picture->traffic = has_lanes ? memory_zeroed(map->size, sizeof(Traffic)) : NULL;
    if (!picture->canvas.pixels || !picture->pins || (has_lanes && !picture->traffic)) {
        picture_free(picture);
        return NULL;
    }
    draw_fittings(picture);
    return picture;
}

void picture_free(Picture *picture)
{
    if (!picture)
        return;
    free(picture->canvas.pixels);
    free(picture->pins);
    free(picture->tints);
    free(picture->traffic);
    free(picture->callouts.items);
    free(picture);
}

void scene_pin(Picture *picture, Point point, Pin pin)
{
    uint8_t *pins = &picture->pins[map_tile(picture->map, point)];
    picture->end_count += (pin & (PIN_START | PIN_GOAL) & ~*pins) != 0;
    *pins |= (uint8_t)pin;
}

unsigned scene_key_number(Picture *picture, Name key)
{
    uint8_t *number = &picture->key_numbers[key - 1];
    if (*number == 0)
        *number = ++picture->keys_numbered;
    return *number;
}

void scene_tint(Picture *picture, Tile tile, Colour colour, uint32_t opacity)
{
    if (!picture->tints && !picture->failed)
        picture->tints = memory_zeroed(picture->map->size, sizeof(Colour));
    if (picture->tints)
        picture->tints[tile] = opacity << 24 | colour;
    else
        picture->failed = true;
}

static void pin_each(Picture *picture, const Points *points, Pin pin)
{
    for (size_t i = 0; points && i < points->count; i++)
        scene_pin(picture, points->items[i], pin);
}

void picture_add_ends(Picture *picture, const Points *starts, const Points *goals)
{
    pin_each(picture, starts, PIN_START);
    pin_each(picture, goals, PIN_GOAL);
}

void picture_add_search(Picture *picture, const Word *searched)
{
    for (size_t first = 0; first < picture->map->size; first += WORD_BITS)
        for (Word word = searched[first / WORD_BITS]; word;)
            scene_tint(picture, (Tile)first + word_take_lowest(&word), SEARCH_TINT, 75);
}

bool picture_encode(Picture *picture, Buffer *out)
{
    if (picture->failed)
        return false;
    draw_symbols(picture);
    draw_ground(picture);
    return encode_png(&picture->canvas, out);
}
