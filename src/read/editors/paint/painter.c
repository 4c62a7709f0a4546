#include "read/editors/paint/painter.h"

#include <math.h>

bool layer_is_aligned(const Project *project, const CellLayer *layer)
{
    return layer->info->cell.x == project->tile.x && layer->info->cell.y == project->tile.y;
}

// A layer that is only shifted off the grid moves to the nearest tile.
Figure piece_figure(const Project *project, Piece piece)
{
    Figure figure =
        piece.layer ? figure_of_cell(piece.layer, piece.cell) : piece.role->object->figure;
    Transform to_tiles = project_to_tiles(project, piece.level);
    figure.placing = transform_then(figure.placing, to_tiles);
    figure.stands = transform_apply(to_tiles, figure.stands);
    if (piece.layer && layer_is_aligned(project, piece.layer)) {
        Point tile = spot_tile(figure.stands);
        figure.placing = transform_shift((Spot){tile.x, tile.y});
    }
    return figure;
}

bool painter_cover(Painter *painter, const Figure *figure, Box clip)
{
    Cover *cover = &painter->cover;
    Point stands = spot_tile(figure->stands);
    return cover_find(cover, figure->outline, figure->placing, WALKER_REACH, clip) &&
           (cover->runs.count || cover->sides.count || !box_holds(clip, stands) ||
            array_push(&cover->runs, (TileRun){stands, 1}));
}

static bool paint_wall(Painter *painter, Outline outline, Transform transform, Box clip)
{
    Reading *reading = painter->reading;
    Cover *cover = &painter->cover;
    if (!cover_find(cover, outline, transform, painter->wall_reach, clip))
        return false;
    for (size_t i = 0; i < outline.count && !painter->has_loose_wall; i++) {
        Spot corner = transform_apply(transform, outline.corners[i]);
        painter->has_loose_wall =
            outline.count > 4 ||
            fabs(corner.x - round(corner.x)) + fabs(corner.y - round(corner.y)) > 0.01;
    }
    if (cover->is_post && !array_push(&cover->sides, cover->post))
        return false;
    painter->has_wall |= cover->runs.count || cover->sides.count;
    EACH(const TileRun, run, &cover->runs)
        memset(&reading->map->tiles[map_tile(reading->map, run->first)], KIND_WALL,
               (size_t)run->count);
    EACH(const TileSide, side, &cover->sides)
        if (!reading_block_sides(reading, map_tile(reading->map, side->tile), move_of(side->side)))
            return false;
    return true;
}

// Each side is a line just inside the figure's bounds, or for a point inside its tile.
static bool paint_sides(Painter *painter, const Figure *figure, Moves sides, Box clip)
{
    static const Spot ENDS[][2] = {
        {{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{0, 1}, {1, 1}}, {{0, 0}, {0, 1}}};
    const double inset = 0.001;
    Bounds bounds = outline_bounds(figure->outline, figure->placing);
    Point tile = spot_tile(figure->stands);
    if (bounds.low.x == bounds.high.x && bounds.low.y == bounds.high.y)
        bounds = (Bounds){{tile.x, tile.y}, {tile.x + 1, tile.y + 1}};
    Transform inside = transform_to_box(
        (Spot){bounds.low.x + inset, bounds.low.y + inset},
        (Spot){bounds.high.x - bounds.low.x - 2 * inset, bounds.high.y - bounds.low.y - 2 * inset});
    while (sides)
        if (!paint_wall(painter, (Outline){ENDS[moves_take(&sides) / 2], 2}, inside, clip))
            return false;
    return true;
}

static Transform picture_of(const Project *project, Piece piece, const Thing *thing)
{
    const Figure *figure = piece.layer ? NULL : &piece.role->object->figure;
    return transform_then(
        figure ? transform_then(thing_picture_in_frame(thing, figure->frame), figure->placing)
               : cell_picture(piece.layer, thing, piece.cell),
        project_to_tiles(project, piece.level));
}

bool painter_build_walls(Painter *painter, Piece piece, const Thing *thing, const ThingMeaning *is)
{
    Box clip = piece.level->box;
    Figure figure = piece_figure(painter->project, piece);
    if (is->meaning.sides && !paint_sides(painter, &figure, is->meaning.sides, clip))
        return false;
    if (!is->is_solid || !is->by_shapes)
        return !is->is_solid || paint_wall(painter, figure.outline, figure.placing, clip);
    Outlines shapes = thing_shapes(thing);
    Transform picture = picture_of(painter->project, piece, thing);
    EACH(const Outline, shape, &shapes)
        if (!paint_wall(painter, *shape, picture, clip))
            return false;
    return true;
}

// Floor replaces all the ground that it covers. Under a door only walls give way.
static bool lay_floor(Reading *reading, TileSpec *floor, Point point, bool is_door)
{
    Tile tile = map_tile(reading->map, point);
    uint8_t old = reading->map->tiles[tile];
    return (is_door && old != KIND_WALL && old != UNPAINTED) ||
           reading_paint_terrain(reading, floor, point);
}

bool painter_uncover(Painter *painter, Piece piece, const Meaning *meaning)
{
    Reading *reading = painter->reading;
    const Map *map = reading->map;
    Figure figure = piece_figure(painter->project, piece);
    if (!painter_cover(painter, &figure, piece.level->box))
        return false;
    bool is_floor = meaning->kind.feature == FLOOR;
    TileSpec floor = floor_spec(is_floor ? meaning->kind.cost : 1);
    EACH(const TileRun, run, &painter->cover.runs) {
        for (int x = 0; x < run->count; x++)
            if (!lay_floor(reading, &floor, point_along(run->first, EAST, x), !is_floor))
                return false;
        if (reading->sides)
            memset(&reading->sides[map_tile(map, run->first)], 0, (size_t)run->count);
    }
    EACH(const TileSide, side, &painter->cover.sides) {
        Tile tile = map_tile(map, side->tile);
        if (!is_floor && !lay_floor(reading, &floor, side->tile, true))
            return false;
        if (!reading->sides)
            continue;
        reading->sides[tile] &= (Moves)~move_of(side->side);
        reading->sides[map_step(map, tile, side->side)] &= (Moves)~move_of(opposite(side->side));
    }
    return true;
}

bool painter_check_for_wall(Painter *painter, Piece piece, bool *is_on_wall)
{
    const Reading *reading = painter->reading;
    Figure figure = piece_figure(painter->project, piece);
    Cover *cover = &painter->cover;
    cover->runs.count = 0;
    if (!(piece.layer && layer_is_aligned(painter->project, piece.layer)) &&
        !cover_find(cover, figure.outline, figure.placing, TILE_REACH, piece.level->box))
        return false;
    Point stands = spot_tile(figure.stands);
    if (box_holds(piece.level->box, stands) && !array_push(&cover->runs, (TileRun){stands, 1}))
        return false;
    EACH(const TileRun, run, &cover->runs) {
        Tile tile = map_tile(reading->map, run->first);
        for (Tile end = tile + (Tile)run->count; tile < end; tile++)
            *is_on_wall |=
                map_is_wall(reading->map, tile) || (reading->sides && reading->sides[tile]);
    }
    return true;
}

bool painter_shapes_fill_cell(Painter *painter, Piece piece, const Thing *thing, bool *fills)
{
    Point own = spot_tile(piece_figure(painter->project, piece).stands);
    Box anywhere = {{own.x - MAX_SIDE, own.y - MAX_SIDE}, {own.x + MAX_SIDE, own.y + MAX_SIDE}};
    Outlines shapes = thing_shapes(thing);
    Transform picture = picture_of(painter->project, piece, thing);
    Cover *cover = &painter->cover;
    bool spills = false;
    *fills = false;
    EACH(const Outline, shape, &shapes) {
        if (!cover_find(cover, *shape, picture, WALKER_REACH, anywhere))
            return false;
        *fills |= cover->runs.count > 0;
        spills |= cover->is_post && !point_equals(cover->post.tile, own);
        EACH(const TileRun, run, &cover->runs)
            spills |= run->count > 1 || !point_equals(run->first, own);
        EACH(const TileSide, side, &cover->sides)
            spills |= !point_equals(side->tile, own);
    }
    *fills &= !spills;
    return true;
}

static bool add_near_tile(const Project *project, Point size, Point at, Points *tiles)
{
    Point margin = spot_tile((Spot){ceil(project->own_tile.x / project->tile.x),
                                    ceil(project->own_tile.y / project->tile.y)});
    Box near = {{-margin.x, -margin.y}, {size.x - 1 + margin.x, size.y - 1 + margin.y}};
    return !box_holds(near, at) ||
           array_push(tiles, (Point){CLAMP(at.x, 0, size.x - 1), CLAMP(at.y, 0, size.y - 1)});
}

Figure piece_area(const Project *project, Piece piece)
{
    Figure figure = piece_figure(project, piece);
    Bounds bounds = outline_bounds(figure.outline, figure.placing);
    bool is_upright = bounds.high.x - bounds.low.x < 1e-4;
    bool is_flat = bounds.high.y - bounds.low.y < 1e-4;
    if (figure.is_sprite || (is_upright && is_flat)) {
        Spot own = {project->own_tile.x / project->tile.x, project->own_tile.y / project->tile.y};
        Point cell = spot_tile((Spot){figure.stands.x / own.x, figure.stands.y / own.y});
        figure.outline = UNIT_SQUARE;
        figure.placing = transform_to_box((Spot){cell.x * own.x, cell.y * own.y}, own);
    } else {
        figure.placing.origin.x += is_upright ? 1e-3 : 0;
        figure.placing.origin.y += is_flat ? 1e-3 : 0;
    }
    return figure;
}

bool piece_add_covered(const Project *project, Piece piece, Figure figure, double reach,
                       Cover *cover, Points *tiles)
{
    Point size = project->maps.items[piece.level->map].size;
    int beyond =
        reach == TILE_REACH ? (int)MIN(project->own_tile.x + project->own_tile.y, 4096) : 0;
    Box clip = {{-beyond, -beyond}, {size.x - 1 + beyond, size.y - 1 + beyond}};
    if (!cover_find(cover, figure.outline, figure.placing, reach, clip))
        return false;
    EACH(const TileRun, run, &cover->runs)
        for (int x = 0; x < run->count; x++)
            if (!add_near_tile(project, size, point_along(run->first, EAST, x), tiles))
                return false;
    return true;
}

bool piece_find_tiles(const Project *project, Piece piece, bool as_area, Cover *cover,
                      Points *tiles)
{
    Figure area = piece_area(project, piece);
    if (!as_area)
        return add_near_tile(project, project->maps.items[piece.level->map].size,
                             spot_tile(area.stands), tiles);
    size_t before = tiles->count;
    return piece_add_covered(project, piece, area, WALKER_REACH, cover, tiles) &&
           (tiles->count > before ||
            piece_add_covered(project, piece, area, TILE_REACH, cover, tiles));
}

void painter_free(Painter *painter)
{
    array_free(&painter->roles);
    cover_free(&painter->cover);
    array_free(&painter->pieces);
    array_free(&painter->scenery_layers);
}
