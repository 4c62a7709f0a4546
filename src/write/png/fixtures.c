#include "write/png/fixtures.h"

static Vector vector_of(Direction direction)
{
    Point delta = direction_delta(direction);
    return (Vector){delta.x, delta.y};
}

// `half` runs from the leaf's centre to one of its ends.
static void draw_leaf(Picture *picture, const Kind *door, Vector centre, Vector half, double depth)
{
    Colour colour = door->name ? scene_key_colour(picture->map, door->name) : WOOD;
    Vector size = {MAX(fabs(half.x), depth), MAX(fabs(half.y), depth)};
    double rim = MIN(0.04 * picture->scale, depth / 2);
    canvas_box(&picture->canvas, centre, size, (Pen){colour_mix(colour, DARK, 0.35)});
    canvas_box(&picture->canvas, centre, (Vector){size.x - rim, size.y - rim},
               (Pen){colour_mix(colour, WHITE, 0.25)});
}

static int walls_beside(const Map *map, Tile tile, Direction side)
{
    return !is_plain(map, map_step(map, tile, side)) +
           !is_plain(map, map_step(map, tile, opposite(side)));
}

static void draw_oneway(Picture *picture, Vector centre, Direction way)
{
    double scale = picture->scale;
    Vector ahead = vector_of(way);
    Pen pen = {colour_mix(STONE, PAPER, 0.25), 0.055 * scale};
    for (int i = 0; i < 2; i++) {
        Vector tip = vector_plus(centre, ahead, 0.32 * i * scale);
        Vector back = vector_plus(tip, ahead, -0.3 * scale);
        for (int side = -1; side <= 1; side += 2)
            canvas_line(&picture->canvas, tip,
                        vector_plus(back, vector_right(ahead), side * 0.36 * scale), pen);
    }
}

static void draw_fixture(Picture *picture, Point point)
{
    const Map *map = picture->map;
    Tile tile = map_tile(map, point);
    const Kind *kind = map_kind(map, tile);
    Vector centre = scene_centre(picture, point);
    if (kind->feature == ONEWAY)
        draw_oneway(picture, centre, kind->way);
    if (is_door(kind)) {
        Vector along = vector_of(
            walls_beside(map, tile, NORTH) >= walls_beside(map, tile, EAST) ? SOUTH : EAST);
        draw_leaf(picture, kind, centre, vector_plus((Vector){0}, along, picture->scale / 2.0),
                  0.17 * picture->scale);
    }
}

static void draw_edge(Picture *picture, Point point, Direction side)
{
    const Map *map = picture->map;
    Tile tile = map_tile(map, point);
    const Kind *edge = map_edge(map, tile, side);
    bool within_wall = map_is_wall(map, tile) && map_is_wall(map, map_step(map, tile, side));
    if (edge->feature == FLOOR || within_wall)
        return;
    double scale = picture->scale;
    double thickness = MAX(round(0.06 * scale), scale >= 4 ? 1 : 0.25);
    Vector centre = vector_plus(scene_centre(picture, point), vector_of(side), scale / 2);
    Vector along = vector_right(vector_of(side));
    canvas_line(&picture->canvas, vector_plus(centre, along, -scale / 2),
                vector_plus(centre, along, scale / 2), (Pen){STONE, thickness});
    if (is_door(edge))
        draw_leaf(picture, edge, centre, vector_plus((Vector){0}, along, 0.36 * scale),
                  1.5 * thickness);
}

void fixtures_draw(Picture *picture)
{
    const Map *map = picture->map;
    if (picture->scale < DETAILED_SCALE && !map->east_edges)
        return;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            Point point = {x, y};
            if (picture->scale >= DETAILED_SCALE)
                draw_fixture(picture, point);
            if (!map->east_edges)
                continue;
            draw_edge(picture, point, EAST);
            draw_edge(picture, point, SOUTH);
            if (x == 0)
                draw_edge(picture, point, WEST);
            if (y == 0)
                draw_edge(picture, point, NORTH);
        }
    }
}
