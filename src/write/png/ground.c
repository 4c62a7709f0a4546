#include "write/png/ground.h"

enum { GRID_SCALE = 6 }; // pixels a tile from which a grid is drawn

// In tiles.
static const double WALL_ROUNDING = 0.22;
static const double WALL_FACE = 0.2;
static const double SHADOW = 0.25;

typedef struct {
    const Picture *picture;
    const Map *map;
    bool washed; // fine walls are paled, or they would drown a route
    double least_cost;
    double cost_spread; // as a logarithm
    Colour by_kind[BYTE_KINDS];
} Ground;

static Colour cost_colour(const Ground *ground, double cost)
{
    return terrain_colour(log(cost / ground->least_cost) / ground->cost_spread);
}

static Colour kind_colour(const Ground *ground, const Kind *kind)
{
    if (kind->feature == FLOOR || ground->picture->scale >= DETAILED_SCALE)
        return cost_colour(ground, kind->cost);
    return kind->name              ? scene_key_colour(ground->map, kind->name)
           : kind->feature == DOOR ? WOOD
                                   : MIST;
}

static void ground_init(Ground *ground, const Picture *picture)
{
    const Map *map = picture->map;
    *ground = (Ground){picture, map, picture->scale < DETAILED_SCALE && picture->has_lines};
    double greatest = 1;
    map_cost_range(map, &ground->least_cost, &greatest);
    // Costs that hardly differ get shades that hardly differ.
    ground->cost_spread = log(MAX(greatest / ground->least_cost, 4));
    ground->by_kind[KIND_WALL] = ground->washed ? MIST : STONE;
    for (int kind = FIRST_FREE_KIND; kind < map->kind_count; kind++)
        ground->by_kind[kind] = kind_colour(ground, &map->kinds[kind]);
}

static Colour tinted(const Ground *ground, Tile tile, Colour colour)
{
    Colour tint = ground->picture->tints ? ground->picture->tints[tile] : 0;
    return tint ? colour_mix(colour, tint, (tint >> 24) / 255.0) : colour;
}

static Colour tile_colour(const Ground *ground, Tile tile)
{
    uint8_t kind = ground->map->tiles[tile];
    return tinted(ground, tile,
                  kind == KIND_OWN_COST ? cost_colour(ground, map_cost(ground->map, tile))
                                        : ground->by_kind[kind]);
}

static Colour with_grid(const Ground *ground, Colour colour, Point within)
{
    bool on_line = ground->picture->scale >= GRID_SCALE && (within.x == 0 || within.y == 0);
    return on_line ? colour_mix(colour, DARK, 0.06) : colour;
}

// A symbol stands in for the pixel that meant it, whose corners would show.
static bool has_symbol(const Ground *ground, Tile tile)
{
    const Picture *picture = ground->picture;
    if (picture->scale < DETAILED_SCALE || picture->backdrop->cell > 1 ||
        map_is_wall(ground->map, tile))
        return false;
    return map_kind(ground->map, tile)->feature != FLOOR ||
           picture->markers[tile] & (MARKER_START | MARKER_GOAL);
}

static Colour backdrop_pixel(const Ground *ground, Tile tile, Point pixel, Point within)
{
    const Backdrop *backdrop = ground->picture->backdrop;
    int64_t x = pixel.x;
    int64_t y = pixel.y;
    if (backdrop->cell != ground->picture->scale) {
        x = x * backdrop->cell / ground->picture->scale;
        y = y * backdrop->cell / ground->picture->scale;
    }
    const uint8_t *rgb = backdrop->rgb + 3 * (MIN(y, backdrop->height - 1) * backdrop->width +
                                              MIN(x, backdrop->width - 1));
    Colour colour = (Colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    if (ground->washed)
        colour = colour_mix(colour, 0xf6f9ff, 0.62);
    if (has_symbol(ground, tile))
        colour = PAPER;
    if (backdrop->cell > 1 && map_is_wall(ground->map, tile))
        colour = colour_mix(colour, STONE, 0.3);
    return with_grid(ground, tinted(ground, tile, colour), within);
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

static void draw_row(const Ground *ground, Colour *row, int y)
{
    const Map *map = ground->map;
    int scale = ground->picture->scale;
    Tile tile = map_tile(map, (Point){0, y / scale});
    Point within = {0, y % scale};
    for (int x = 0; x < map->width * scale; tile++) {
        Colour flat = ground->picture->backdrop->rgb ? 0 : tile_colour(ground, tile);
        for (within.x = 0; within.x < scale; within.x++, x++) {
            Colour colour = ground->picture->backdrop->rgb
                                ? backdrop_pixel(ground, tile, (Point){x, y}, within)
                            : scale >= DETAILED_SCALE ? detailed_pixel(ground, tile, flat, within)
                                                      : flat;
            row[x] = pixel_backed(row[x], colour, 256) | 0xff000000;
        }
    }
}

void ground_draw(Picture *picture)
{
    Ground ground;
    ground_init(&ground, picture);
    Canvas *canvas = &picture->canvas;
    for (int y = 0; y < picture->map->height * picture->scale; y++)
        draw_row(&ground, canvas->pixels + (size_t)y * (size_t)canvas->width, y);
}
