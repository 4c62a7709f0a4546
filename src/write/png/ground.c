// The bottom layer: terrain and walls, or the picture that the map was read from.
#include "base/number.h"
#include "write/png/scene.h"

#include <stdio.h>

enum { GRID_SCALE = 6, MOST_COSTS_EXPLAINED = 5 };

// In tiles.
static const double WALL_ROUNDING = 0.22;
static const double WALL_FACE = 0.2;
static const double SHADOW = 0.25;

struct Ground {
    const Picture *picture;
    const Map *map;
    bool washed; // fine walls are paled, or they would drown a route
    double least_cost;
    double greatest_cost;
    double cost_spread; // as a logarithm
    Colour by_kind[BYTE_KINDS];
    Colour by_backdrop_index[256];
    Colour tile_row[]; // the flat colours of the row of tiles in hand, across the picture
};

static Colour cost_colour(const Ground *ground, double cost)
{
    return terrain_colour(log(cost / ground->least_cost) / ground->cost_spread);
}

// On small tiles a door or a key is its tile's colour.
static bool shows_as_colour(const Ground *ground, const Kind *kind)
{
    return kind->feature != FLOOR && ground->picture->scale < DETAILED_SCALE;
}

static Colour kind_colour(const Ground *ground, const Kind *kind)
{
    return shows_as_colour(ground, kind) ? scene_kind_colour(ground->picture, kind)
                                         : cost_colour(ground, kind->cost);
}

static Colour washed(const Ground *ground, Colour colour)
{
    return ground->washed ? colour_mix(colour, 0xf6f9ff, 0.62) : colour;
}

// Whether the tints hide the terrain.
static bool is_covered(const Picture *picture)
{
    return picture->tint_colours[1] >> 24 > UINT8_MAX / 2;
}

static Colour tinted(const Ground *ground, Tile tile, Colour colour)
{
    const Picture *picture = ground->picture;
    if (!picture->tints || !picture->tints[tile] ||
        shows_as_colour(ground, map_kind(ground->map, tile)))
        return colour;
    Colour tint = picture->tint_colours[picture->tints[tile]];
    return colour_mix(colour, tint, (tint >> 24) / 255.0);
}

static Colour tile_colour(const Ground *ground, Tile tile)
{
    const Map *map = ground->map;
    uint8_t kind = map->tiles[tile];
    return tinted(ground, tile,
                  kind == KIND_OWN_COST ? cost_colour(ground, map_cost(map, tile))
                  : kind == KIND_WIDE   ? kind_colour(ground, map_kind(map, tile))
                                        : ground->by_kind[kind]);
}

static void look_up_row(Colour *restrict row, const uint8_t *bytes, const Colour *colours,
                        int count)
{
#pragma GCC unroll 8
    for (int x = 0; x < count; x++)
        row[x] = colours[bytes[x]];
}

static void colour_tiles(const Ground *ground, Tile first, int count, Colour *row)
{
    const Map *map = ground->map;
    if (!ground->picture->tints && map->kind_count <= BYTE_KINDS && !map->own_costs) {
        look_up_row(row, map->tiles + first, ground->by_kind, count);
        return;
    }
    for (int x = 0; x < count; x++)
        row[x] = tile_colour(ground, first + (Tile)x);
}

static Colour with_grid(const Ground *ground, Colour colour, Point within)
{
    bool on_line = ground->picture->scale >= GRID_SCALE && (within.x == 0 || within.y == 0);
    return on_line ? colour_mix(colour, DARK, 0.06) : colour;
}

static bool is_open(const Map *map, Tile tile, Direction side)
{
    return !map_is_wall(map, map_step(map, tile, side));
}

// How much of a wall's pixel is cut away to round a corner that juts out.
static double rounded_off(const Ground *ground, Tile tile, Vector place, Direction corner)
{
    const Map *map = ground->map;
    Vector past = {fabs(place.x - 0.5) - (0.5 - WALL_ROUNDING),
                   fabs(place.y - 0.5) - (0.5 - WALL_ROUNDING)};
    if (past.x <= 0 || past.y <= 0 || !is_open(map, tile, corner) ||
        !is_open(map, tile, turned(corner, -1)) || !is_open(map, tile, turned(corner, 1)))
        return 0;
    return CLAMP((hypot(past.x, past.y) - WALL_ROUNDING) * ground->picture->scale + 0.5, 0, 1);
}

// Walls stand up from the floor: they show a darker face to the south, and cast a shadow there.
static Colour detailed_pixel(const Ground *ground, Tile tile, Colour colour, Point within)
{
    const Map *map = ground->map;
    double scale = ground->picture->scale;
    Vector place = {(within.x + 0.5) / scale, (within.y + 0.5) / scale};
    if (!map_is_wall(map, tile)) {
        bool shaded = place.y < SHADOW && !is_open(map, tile, NORTH) && tile >= 2 * map->stride;
        if (shaded)
            colour = colour_mix(colour, DARK, 0.16 * (1 - place.y / SHADOW));
        return with_grid(ground, colour, within);
    }
    if (place.y > 1 - WALL_FACE && is_open(map, tile, SOUTH))
        colour = colour_mix(colour, DARK, 0.6);
    Direction corner = place.y < 0.5 ? (place.x < 0.5 ? NORTHWEST : NORTHEAST)
                                     : (place.x < 0.5 ? SOUTHWEST : SOUTHEAST);
    double cut = rounded_off(ground, tile, place, corner);
    if (cut == 0)
        return colour;
    return colour_mix(colour, tile_colour(ground, map_step(map, tile, place.x < 0.5 ? WEST : EAST)),
                      cut);
}

// `y` and `row` count from the panel's corner.
static void draw_terrain_row(Ground *ground, const Panel *panel, int y, Colour *row)
{
    int scale = ground->picture->scale;
    int count = panel->tiles.high.x - panel->tiles.low.x + 1;
    Tile first = map_tile(ground->map, (Point){panel->tiles.low.x, panel->tiles.low.y + y / scale});
    Colour *flats = ground->tile_row + panel->corner.x;
    Point within = {0, y % scale};
    if (within.y == 0)
        colour_tiles(ground, first, count, scale == 1 ? row : flats);
    for (int x = 0; scale > 1 && x < count; x++) {
        Colour flat = flats[x];
        for (within.x = 0; within.x < scale; within.x++)
            *row++ = scale >= DETAILED_SCALE ? detailed_pixel(ground, first + (Tile)x, flat, within)
                                             : flat;
    }
}

// A symbol stands in for the pixel that meant it, whose corners would show.
static bool has_symbol(const Ground *ground, Tile tile)
{
    const Picture *picture = ground->picture;
    if (picture->scale < DETAILED_SCALE || picture->backdrop->cell > 1 ||
        map_is_wall(ground->map, tile))
        return false;
    return map_kind(ground->map, tile)->feature != FLOOR ||
           scene_markers_at(picture, tile) & (MARKER_START | MARKER_GOAL);
}

static Colour backdrop_pixel(const Ground *ground, int64_t x, int64_t y)
{
    const Backdrop *backdrop = ground->picture->backdrop;
    if (backdrop->cell != ground->picture->scale) {
        x = x * backdrop->cell / ground->picture->scale;
        y = y * backdrop->cell / ground->picture->scale;
    }
    int64_t at = MIN(y, backdrop->height - 1) * backdrop->width + MIN(x, backdrop->width - 1);
    if (backdrop->indexes)
        return ground->by_backdrop_index[backdrop->indexes[at]];
    const uint8_t *rgb = backdrop->rgb + 3 * at;
    return washed(ground, (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
}

// The map's own picture, pixel for pixel.
static void copy_backdrop_row(const Ground *ground, int y, Colour *row)
{
    const Backdrop *backdrop = ground->picture->backdrop;
    size_t first = (size_t)y * (size_t)backdrop->width;
    if (backdrop->indexes) {
        look_up_row(row, backdrop->indexes + first, ground->by_backdrop_index, backdrop->width);
        return;
    }
    const uint8_t *rgb = backdrop->rgb + 3 * first;
    for (int x = 0; x < backdrop->width; x++, rgb += 3)
        row[x] = washed(ground, (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
}

static void draw_backdrop_row(const Ground *ground, int y, Colour *row)
{
    const Picture *picture = ground->picture;
    if (picture->scale == 1 && picture->backdrop->cell == 1 && !picture->tints) {
        copy_backdrop_row(ground, y, row);
        return;
    }
    Tile tile = map_tile(ground->map, (Point){0, y / picture->scale});
    Point within = {0, y % picture->scale};
    for (int x = 0; x < picture->size.x; tile++) {
        bool hidden = has_symbol(ground, tile);
        bool shaded = picture->backdrop->cell > 1 && map_is_wall(ground->map, tile);
        for (within.x = 0; within.x < picture->scale; within.x++, x++) {
            Colour colour = hidden ? PAPER : backdrop_pixel(ground, x, y);
            colour = shaded ? colour_mix(colour, STONE, 0.3) : colour;
            row[x] = with_grid(ground, tinted(ground, tile, colour), within);
        }
    }
}

void ground_draw_row(Ground *ground, int y, Colour *row)
{
    const Picture *picture = ground->picture;
    bool has_lone_map = y < picture->size.y && !picture->panels.items->part;
    for (int x = has_lone_map ? picture->size.x : 0; x < picture->front.width; x++)
        row[x] = WHITE;
    EACH(const Panel, panel, &picture->panels) {
        int own = y - panel->corner.y * picture->scale;
        if (own < 0 || own / picture->scale > panel->tiles.high.y - panel->tiles.low.y)
            continue;
        if (picture->backdrop->width && !panel->part)
            draw_backdrop_row(ground, y, row);
        else
            draw_terrain_row(ground, panel, own,
                             row + (size_t)panel->corner.x * (size_t)picture->scale);
    }
}

// The least cost of a floor that is above `cost`, or INFINITY.
static double next_cost(const Map *map, double cost)
{
    double next = INFINITY;
    for (int i = FIRST_FREE_KIND; i < map->kind_count; i++)
        if (map->kinds[i].feature == FLOOR && map->kinds[i].cost > cost)
            next = MIN(next, map->kinds[i].cost);
    return next;
}

static void explain_cost(const Ground *ground, Picture *picture, double cost)
{
    Sample sample = {SAMPLE_TILE, cost_colour(ground, cost)};
    (void)snprintf(sample.text, sizeof sample.text, "cost %s", number_text(cost).text);
    scene_explain(picture, sample);
}

static void explain_costs(const Ground *ground, Picture *picture)
{
    const Map *map = ground->map;
    if (picture->backdrop->width || is_covered(picture) ||
        ground->least_cost == ground->greatest_cost)
        return;
    if (map->own_costs || map->floor_kinds > MOST_COSTS_EXPLAINED) {
        explain_cost(ground, picture, ground->least_cost);
        double middle = round(sqrt(ground->least_cost * ground->greatest_cost));
        explain_cost(ground, picture, CLAMP(middle, ground->least_cost, ground->greatest_cost));
        explain_cost(ground, picture, ground->greatest_cost);
        return;
    }
    double cost = next_cost(map, 0);
    while (isfinite(cost)) {
        explain_cost(ground, picture, cost);
        cost = next_cost(map, cost);
    }
}

Ground *ground_new(Picture *picture)
{
    const Map *map = picture->map;
    Ground *ground = memory_alloc(1, sizeof *ground + (size_t)(picture->size.x / picture->scale) *
                                                          sizeof(Colour));
    if (!ground)
        return NULL;
    *ground =
        (Ground){picture, map,
                 picture->scale < GRID_SCALE && picture->lines.count > 0 && !is_covered(picture)};
    map_cost_range(map, &ground->least_cost, &ground->greatest_cost);
    // Costs that hardly differ get shades that hardly differ.
    ground->cost_spread = log(MAX(ground->greatest_cost / ground->least_cost, 4));
    ground->by_kind[KIND_WALL] = ground->washed ? MIST : STONE;
    for (int kind = FIRST_FREE_KIND; kind < MIN(map->kind_count, BYTE_KINDS); kind++)
        ground->by_kind[kind] = kind_colour(ground, &map->kinds[kind]);
    for (int i = 0; i < picture->backdrop->palette_size; i++)
        ground->by_backdrop_index[i] = washed(ground, picture->backdrop->palette[i]);
    explain_costs(ground, picture);
    return ground;
}
