// Lays out a lone map, or the maps of a game in rows, like words on a page.
#include "write/escape.h"
#include "write/png/scene.h"
#include "write/raster/font.h"

// In pixels.
enum { USUAL_SIDE = 800, USUAL_GAME_SIDE = 1400, MOST_GAME_SCALE = 48, LEAST_NAME_HEIGHT = 13 };
enum { THIN_WALL_SCALE = 4, LONGEST_ENLARGED_SIDE = 1024 };

static Point size_of(Box box)
{
    return (Point){box.high.x - box.low.x + 1, box.high.y - box.low.y + 1};
}

static void show_part(Picture *picture, const MapPart *part)
{
    uint32_t *number =
        part ? &picture->panel_numbers[part - picture->map->atlas->parts.items] : NULL;
    if (number && *number == 0) {
        picture->panels.items[picture->panels.count++] = (Panel){part, part->box};
        *number = (uint32_t)picture->panels.count;
    }
}

// Those that lines pass, in that order, and those with findings or a route's ends; or else all.
static void choose_parts(Picture *picture)
{
    const Atlas *atlas = picture->map->atlas;
    EACH(const Line, line, &picture->lines) {
        show_part(picture, atlas_part_at(atlas, line->from));
        show_part(picture, atlas_part_at(atlas, line->to));
    }
    EACH(const Callout, finding, &picture->findings)
        show_part(picture, atlas_part_at(atlas, finding->at));
    bool has_route = picture->lines.count > 0 || picture->results[NO_ROUTE] > 0;
    for (uint32_t i = 0; has_route && i < picture->markers.count; i++)
        show_part(picture, atlas_part_at(atlas, scene_marked_point(picture, i)));
    for (size_t i = 0, none = picture->panels.count == 0; none && i < atlas->parts.count; i++)
        show_part(picture, &atlas->parts.items[i]);
}

static Font name_font(const Picture *picture)
{
    return (Font){picture->name_height, DARK, .bold = true};
}

// A map's number is the label of the portals that lead to it.
static const char *write_name(const Picture *picture, const Panel *panel, Buffer *name)
{
    name->count = 0;
    buffer_printf(name, "%d  ", (int)(panel->part - picture->map->atlas->parts.items) + 1);
    escape_message(name, panel->part->name);
    return buffer_string(name);
}

// Returns the size in tiles. With a scale of 0 it leaves no room for names.
static Point place_in_rows(Picture *picture, int scale)
{
    static const double ASPECT = 2;
    int gap = scale ? (int)ceil(2.6 * picture->name_height / scale) : 0;
    double area = 0;
    EACH(const Panel, panel, &picture->panels)
        area += (double)(size_of(panel->tiles).x + gap) * (size_of(panel->tiles).y + gap);
    Buffer name = {0};
    Point size = {1, 1};
    Point next = {0, gap};
    EACH(Panel, panel, &picture->panels) {
        Point own = size_of(panel->tiles);
        if (scale)
            own.x = MAX(own.x, (int)ceil((font_width(name_font(picture),
                                                     span_of(write_name(picture, panel, &name))) +
                                          picture->name_height) /
                                         scale));
        if (next.x > 0 && next.x + own.x / 2.0 > sqrt(ASPECT * area))
            next = (Point){0, size.y + gap};
        panel->corner = next;
        size = (Point){MAX(size.x, next.x + own.x), MAX(size.y, next.y + own.y)};
        next.x += own.x + gap;
    }
    picture->failed |= name.failed;
    buffer_free(&name);
    return size;
}

// A whole multiple of a picture map's own size, so that its pixels stay square. Thin walls need a
// few pixels a tile to show at all.
static int64_t default_scale(const Picture *picture, Point size)
{
    int64_t cell = picture->backdrop->width ? picture->backdrop->cell : 1;
    int64_t side = MAX(size.x, size.y) * cell;
    int64_t least = picture->map->east_edges && side <= LONGEST_ENLARGED_SIDE ? THIN_WALL_SCALE : 1;
    int64_t usual =
        picture->panels.count > 1 ? MIN(USUAL_GAME_SIDE, MOST_GAME_SCALE * side) : USUAL_SIDE;
    return cell * MAX((usual + side / 2) / side, least);
}

static bool check_scale(Point size, int64_t scale, Error *error)
{
    int by_side = MAX_SIDE / MAX(size.x, size.y);
    int by_area = (int)sqrt((double)MAX_TILES / size.x / size.y);
    if (scale <= MIN(by_side, by_area))
        return true;
    return fail(error, ERROR_INPUT,
                "a picture of %lld by %lld pixels is past the limit of 2^28 pixels, 2^20 a side; "
                "use " SETTING_PICTURE_SCALE " %d or less",
                (long long)(size.x * scale), (long long)(size.y * scale), MIN(by_side, by_area));
}

bool panels_lay_out(Picture *picture, const MapPart *only, Error *error)
{
    const Map *map = picture->map;
    size_t parts = atlas_is_game(map->atlas) ? map->atlas->parts.count : 0;
    free(picture->panel_numbers);
    picture->panel_numbers = memory_zeroed(parts + 1, sizeof *picture->panel_numbers);
    picture->panels.count = picture->callouts.count = picture->icon_places.count = 0;
    if (!picture->panel_numbers || !array_reserve(&picture->panels, parts + 1))
        return false;
    if (only)
        show_part(picture, only);
    else if (parts > 0)
        choose_parts(picture);
    else
        picture->panels.items[picture->panels.count++] =
            (Panel){.tiles.high = {map->width - 1, map->height - 1}};

    Point size = place_in_rows(picture, 0);
    int64_t scale =
        picture->options.scale > 0 ? picture->options.scale : default_scale(picture, size);
    picture->name_height = MAX(round(MAX(size.x, size.y) * (double)scale / 90), LEAST_NAME_HEIGHT);
    if (parts > 0)
        size = place_in_rows(picture, (int)scale);
    if (!check_scale(size, scale, error))
        return false;
    picture->scale = (int)scale;
    size = picture->size = (Point){size.x * (int)scale, size.y * (int)scale};
    picture->least_symbol = MIN(MAX(size.x, size.y) / (picture->panels.count > 1 ? 64.0 : 36.0),
                                MIN(size.x, size.y) / 4.0);
    EACH(const Callout, finding, &picture->findings)
        if (scene_panel(picture, finding->at) && !array_push(&picture->callouts, *finding))
            return false;
    return true;
}

void panels_draw_names(Picture *picture)
{
    Buffer name = {0};
    EACH(const Panel, panel, &picture->panels)
        if (panel->part)
            font_draw(&picture->front, name_font(picture),
                      span_of(write_name(picture, panel, &name)),
                      (Vector){panel->corner.x * picture->scale + 0.4 * picture->name_height,
                               panel->corner.y * picture->scale - 1.1 * picture->name_height});
    picture->failed |= name.failed;
    buffer_free(&name);
}
