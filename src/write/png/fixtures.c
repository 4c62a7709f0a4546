// The middle layer: what is built into the map and lies under the routes.
#include "write/png/scene.h"

// More lines than this would be a tangle, and the labels already pair the ends.
enum { MOST_LINKS_JOINED = 8, ONEWAY_GREY = 0x757a88 };

static Vector vector_of(Direction direction)
{
    Point delta = direction_delta(direction);
    return (Vector){delta.x, delta.y};
}

// `half` runs from the leaf's centre to one of its ends.
static void draw_leaf(Picture *picture, const Kind *door, Vector centre, Vector half, double depth)
{
    Colour colour = scene_kind_colour(picture, door);
    if (door->feature == DOOR)
        scene_explain(picture, (Sample){SAMPLE_DOOR, WOOD, .text = "door"});
    Vector size = {MAX(fabs(half.x), depth), MAX(fabs(half.y), depth)};
    double rim = MIN(0.04 * picture->scale, depth / 2);
    canvas_box(&picture->fixtures, centre, size, (Pen){colour_mix(colour, DARK, 0.35)});
    canvas_box(&picture->fixtures, centre, (Vector){size.x - rim, size.y - rim},
               (Pen){colour_mix(colour, WHITE, 0.25)});
}

static int walls_beside(const Map *map, Tile tile, Direction side)
{
    return !is_plain(map, map_step(map, tile, side)) +
           !is_plain(map, map_step(map, tile, opposite(side)));
}

static void draw_fixture(Picture *picture, Tile tile, const Kind *kind)
{
    const Map *map = picture->map;
    Vector centre = scene_centre(picture, map_point(map, tile));
    if (picture->scale < DETAILED_SCALE) {
        if (kind->feature == DOOR)
            scene_explain(picture, (Sample){SAMPLE_TILE, WOOD, .text = "door"});
    } else if (kind->feature == ONEWAY) {
        icon_draw(&picture->fixtures, &(Icon){ICON_ONEWAY, ONEWAY_GREY, .way = kind->way}, centre,
                  picture->scale);
        scene_explain(picture, (Sample){.icons = {{ICON_ONEWAY, ONEWAY_GREY, .way = EAST}},
                                        .text = "one way"});
    } else if (!is_door(kind) && (kind->object || kind->feature == PORTAL)) {
        double half = 0.44 * picture->scale;
        canvas_box(&picture->fixtures, centre, (Vector){half, half},
                   (Pen){colour_mix(scene_kind_colour(picture, kind), WHITE, 0.7), .behind = true});
    } else if (is_door(kind) && !map_find(map, tile, KEY) && !map_usable(map, tile)) {
        bool upright = walls_beside(map, tile, NORTH) >= walls_beside(map, tile, EAST);
        Vector half =
            vector_plus((Vector){0}, vector_of(upright ? SOUTH : EAST), picture->scale / 2.0);
        draw_leaf(picture, kind, centre, half, 0.17 * picture->scale);
    }
}

static void draw_edge(Picture *picture, const Panel *panel, Point point, Direction side)
{
    const Map *map = picture->map;
    Tile tile = map_tile(map, point);
    const Kind *edge = map_edge(map, tile, side);
    bool within_wall = map_is_wall(map, tile) && map_is_wall(map, map_step(map, tile, side));
    if (edge->feature == FLOOR || within_wall)
        return;
    double scale = picture->scale;
    Vector centre = vector_plus(panel_centre(picture, panel, point), vector_of(side), scale / 2);
    Vector along = vector_right(vector_of(side));
    Vector from = vector_plus(centre, along, -scale / 2);
    Vector to = vector_plus(centre, along, scale / 2);
    if (scale >= 2 && scale < DETAILED_SCALE) {
        // One sharp pixel wide, kept inside the picture.
        Point low = {MIN((int)MIN(from.x, to.x), picture->size.x - 1),
                     MIN((int)MIN(from.y, to.y), picture->size.y - 1)};
        Box pixels = {low,
                      {MAX((int)MAX(from.x, to.x), low.x), MAX((int)MAX(from.y, to.y), low.y)}};
        canvas_fill(&picture->fixtures, pixels,
                    (Pen){is_door(edge) ? scene_kind_colour(picture, edge) : STONE});
        return;
    }
    double thickness = MAX(round(0.06 * scale), scale > 1 ? 1 : 0.25);
    canvas_line(&picture->fixtures, from, to, (Pen){STONE, thickness});
    if (is_door(edge))
        draw_leaf(picture, edge, centre, vector_plus((Vector){0}, along, 0.36 * scale),
                  1.5 * thickness);
}

static void draw_post(Picture *picture, const Panel *panel, Point point)
{
    double scale = picture->scale;
    if (scale >= DETAILED_SCALE &&
        map_has_post(picture->map, map_tile(picture->map, point), SOUTHEAST))
        canvas_box(&picture->fixtures,
                   vector_plus(panel_centre(picture, panel, point), (Vector){1, 1}, scale / 2),
                   (Vector){scale / 8, scale / 8}, (Pen){STONE});
}

static void draw_edges(Picture *picture, const Panel *panel)
{
    Box tiles = panel->tiles;
    for (int y = tiles.low.y; y <= tiles.high.y; y++) {
        for (int x = tiles.low.x; x <= tiles.high.x; x++) {
            Point point = {x, y};
            draw_edge(picture, panel, point, EAST);
            draw_edge(picture, panel, point, SOUTH);
            draw_post(picture, panel, point);
            if (x == tiles.low.x)
                draw_edge(picture, panel, point, WEST);
            if (y == tiles.low.y)
                draw_edge(picture, panel, point, NORTH);
        }
    }
}

// The two ends of a link are joined once, from the earlier. A route draws the ones that it takes.
static bool starts_unused_link(const Picture *picture, Tile tile)
{
    const Map *map = picture->map;
    const Kind *kind = map_usable(map, tile);
    Tile partner = map_partner(map, tile);
    if (!partner || kind->feature == PORTAL || !scene_panel(picture, map_point(map, tile)))
        return false;
    // Of an end that covers several tiles, only a corner counts.
    bool is_inner = kind->object && (map_usable(map, map_step(map, tile, WEST)) == kind ||
                                     map_usable(map, map_step(map, tile, NORTH)) == kind);
    bool starts = !is_inner && (kind->feature == WARP || partner > tile);
    return starts &&
           !(scene_markers_at(picture, tile) & scene_markers_at(picture, partner) & MARKER_USED);
}

static void join_links(Picture *picture)
{
    const Map *map = picture->map;
    size_t count = 0;
    EACH(const Tile, tile, &picture->fixture_tiles)
        count += starts_unused_link(picture, *tile);
    EACH(const Tile, tile, &picture->fixture_tiles) {
        if (count > MOST_LINKS_JOINED || !starts_unused_link(picture, *tile))
            continue;
        Colour colour = colour_mix(scene_kind_colour(picture, map_usable(map, *tile)), WHITE, 0.3);
        line_draw_jump(picture, map_point(map, *tile), map_point(map, map_partner(map, *tile)),
                       (LineStyle){colour, .faint = true});
    }
}

void fixtures_draw(Picture *picture)
{
    EACH(const Tile, tile, &picture->fixture_tiles)
        if (scene_panel(picture, map_point(picture->map, *tile)))
            EACH_KIND(kind, picture->map, map_kind(picture->map, *tile))
                draw_fixture(picture, *tile, kind);
    EACH(const Panel, panel, &picture->panels)
        if (picture->map->east_edges)
            draw_edges(picture, panel);
    join_links(picture);
}
