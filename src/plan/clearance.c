#include "plan/clearance.h"

#include "map/change.h"
#include "plan/wall_distance.h"

// A copy of the map with its tiles near walls closed, but for the approaches and `opened`.
typedef struct {
    Map map;
    Planner planner;
    Tiles opened; // a set
} View;

struct Clearance {
    const Map *map;
    double radius;
    PlanOptions options;
    uint32_t *distances; // squared, by Tile
    Tiles approaches;    // to the doors and portals: a set
    Word *listed;        // scratch by Tile, all clear between calls
    View usual;
    View opened;    // around the ends of the last route that needed it; zeroed until then
    bool is_broken; // memory ran out halfway through a change to that
};

// A list of tiles that are to stay open, while it is being made.
typedef struct {
    Clearance *clearance;
    Tiles tiles;
} Opening;

static bool is_near_wall(const Clearance *clearance, Tile tile)
{
    return !map_is_wall(clearance->map, tile) && clearance->distances[tile] != FAR_FROM_WALLS;
}

static bool open_tile(Opening *opening, Tile tile)
{
    return !is_near_wall(opening->clearance, tile) || array_push(&opening->tiles, tile);
}

static bool is_free(const Map *map, Tile from, Direction side)
{
    return !map_is_wall(map, map_step(map, from, side)) &&
           map_edge_number(map, from, side) != KIND_WALL;
}

// The neighbours of a tile that are furthest from the walls, unless all are nearer than it is.
static Moves ways_uphill(const Clearance *clearance, Tile tile)
{
    const Map *map = clearance->map;
    uint32_t furthest = clearance->distances[tile];
    Moves ways = 0;
    for (Direction way = NORTH; way <= NORTHWEST; way++) {
        Direction left = turned(way, -1);
        Direction right = turned(way, 1);
        bool is_way =
            is_diagonal(way)
                ? (is_free(map, tile, left) && is_free(map, map_step(map, tile, left), right)) ||
                      (is_free(map, tile, right) && is_free(map, map_step(map, tile, right), left))
                : is_free(map, tile, way);
        uint32_t distance = is_way ? clearance->distances[map_step(map, tile, way)] : 0;
        if (is_way && distance >= furthest)
            ways = (distance > furthest ? 0 : ways) | move_of(way);
        furthest = MAX(furthest, distance);
    }
    return ways & STRAIGHT_MOVES ? ways & STRAIGHT_MOVES : ways;
}

// Opens the way from each of `pending` that climbs away from the walls as steeply as it can, and
// follows a ridge where it cannot. It ends on clear ground, or where every way on is narrower.
static bool open_ways_out(Opening *opening, Tiles *pending)
{
    const Map *map = opening->clearance->map;
    Word *listed = opening->clearance->listed;
    bool ok = true;
    for (size_t i = 0; ok && i < pending->count; i++) {
        Tile tile = pending->items[i];
        if (!is_near_wall(opening->clearance, tile) || bits_test(listed, tile))
            continue;
        bits_set(listed, tile);
        ok = open_tile(opening, tile);
        for (Moves ways = ways_uphill(opening->clearance, tile); ok && ways;) {
            Direction way = moves_take(&ways);
            ok = array_push(pending, map_step(map, tile, way));
            if (is_diagonal(way))
                ok = ok && open_tile(opening, map_step(map, tile, turned(way, -1))) &&
                     open_tile(opening, map_step(map, tile, turned(way, 1)));
        }
    }
    EACH(const Tile, tile, pending)
        bits_clear(listed, *tile);
    tiles_make_set(&opening->tiles);
    return ok;
}

static bool list_doorsteps(const Map *map, Tiles *steps)
{
    Tiles fixtures = {0};
    bool ok = map_list_fixtures(map, &fixtures);
    EACH(const Tile, tile, &fixtures) {
        bool is_portal = map_find(map, *tile, PORTAL);
        if (!is_portal && !is_door(map_kind(map, *tile)))
            continue;
        ok = ok && array_push(steps, *tile) &&
             (!is_portal || array_push(steps, map_partner(map, *tile)));
        for (Direction side = NORTH; side <= WEST; side += 2)
            ok =
                ok && (!is_free(map, *tile, side) || array_push(steps, map_step(map, *tile, side)));
    }
    free(fixtures.items);
    for (Tile tile = 0; map->east_edges && tile < map->size; tile++)
        for (Direction side = EAST; side <= SOUTH; side += 2)
            if (is_door(map_edge(map, tile, side)))
                ok = ok && array_push(steps, tile) && array_push(steps, map_step(map, tile, side));
    return ok;
}

static bool list_approaches(Opening *opening)
{
    Tiles steps = {0};
    bool ok = list_doorsteps(opening->clearance->map, &steps) && open_ways_out(opening, &steps);
    free(steps.items);
    return ok;
}

static bool list_surroundings(Opening *opening, const Points *ends)
{
    const Clearance *clearance = opening->clearance;
    const Map *map = clearance->map;
    Tiles tiles = {0};
    bool ok = true;
    EACH(const Point, end, ends) {
        Box box =
            box_meet(box_grown((Box){*end, *end}, (int)clearance->radius), map_area_at(map, *end));
        for (Point at = box.low; ok && at.y <= box.high.y; at.y++)
            for (at.x = box.low.x; ok && at.x <= box.high.x; at.x++)
                if ((double)squared_distance(at, *end) <= clearance->radius * clearance->radius)
                    ok = open_tile(opening, map_tile(map, at));
        // The discs of many ends may overlap.
        if (opening->tiles.count > 2 * map->size)
            tiles_make_set(&opening->tiles);
        ok = ok && array_push(&tiles, map_tile(map, *end));
    }
    ok = ok && open_ways_out(opening, &tiles);
    free(tiles.items);
    return ok;
}

static bool copy_tile(const Clearance *clearance, const View *view, MapEdit *edit, Tile tile)
{
    bool is_closed = is_near_wall(clearance, tile) &&
                     !tiles_contain(&clearance->approaches, tile) &&
                     !tiles_contain(&view->opened, tile);
    return map_edit_copy(edit, clearance->map, tile, is_closed);
}

static bool announce(View *view, MapEdit *edit)
{
    bool ok = edit->is_empty || planner_update(&view->planner, edit->delta);
    *edit = map_edit_of(&view->map);
    return ok;
}

// Brings the tiles that are in just one of two sets up to date, a run along a row at a time.
static bool copy_difference(const Clearance *clearance, View *view, const Tiles *old,
                            const Tiles *new)
{
    MapEdit edit = map_edit_of(&view->map);
    const Tiles *sets[] = {old, new};
    for (size_t i = 0; i < LENGTH(sets); i++) {
        Tile last = 0;
        EACH(const Tile, tile, sets[i]) {
            if (tiles_contain(sets[1 - i], *tile))
                continue;
            if ((*tile != last + 1 && !announce(view, &edit)) ||
                !copy_tile(clearance, view, &edit, *tile))
                return false;
            last = *tile;
        }
    }
    return announce(view, &edit);
}

static bool close_usual_view(Clearance *clearance)
{
    Map *map = &clearance->usual.map;
    MapEdit edit = map_edit_of(map);
    for (Tile tile = 0; tile < map->size; tile++) {
        if (!is_near_wall(clearance, tile))
            continue;
        if (map_kind(map, tile)->feature == FLOOR && !tiles_contain(&clearance->approaches, tile))
            map->tiles[tile] = KIND_WALL;
        else if (!copy_tile(clearance, &clearance->usual, &edit, tile))
            return false;
    }
    return true;
}

Clearance *clearance_new(const Map *map, double radius, const PlanOptions *options)
{
    Clearance *clearance =
        memory_copy(&(Clearance){map, MIN(radius, 2.0 * MAX_SIDE), *options}, 1, sizeof *clearance);
    if (!clearance)
        return NULL;
    clearance->distances = memory_alloc(map->size, sizeof *clearance->distances);
    clearance->listed = bits_new(map->size);
    Opening approaches = {clearance};
    bool ok = clearance->distances && clearance->listed &&
              wall_distances_measure(clearance->distances, map, map_box(map), radius) &&
              list_approaches(&approaches);
    clearance->approaches = approaches.tiles;
    View *usual = &clearance->usual;
    if (ok && map_copy_grid(&usual->map, map) && close_usual_view(clearance) &&
        planner_init(&usual->planner, &usual->map, options))
        return clearance;
    clearance_free(clearance);
    return NULL;
}

void clearance_free(Clearance *clearance)
{
    if (!clearance)
        return;
    View *views[] = {&clearance->usual, &clearance->opened};
    for (size_t i = 0; i < LENGTH(views); i++) {
        planner_free(&views[i]->planner);
        map_free(&views[i]->map);
        free(views[i]->opened.items);
    }
    free(clearance->distances);
    free(clearance->approaches.items);
    free(clearance->listed);
    free(clearance);
}

static bool update_view(const Clearance *clearance, View *view, Box box, const Tiles *approaches)
{
    const Map *map = clearance->map;
    if (!view->planner.map)
        return true;
    // Queries name keys by the original's numbers.
    for (int name = view->map.name_count + 1; name <= map->name_count; name++)
        if (!map_intern_name(&view->map, span_of(map_name(map, (Name)name)), &(Name){0},
                             &(Error){0}))
            return false;
    MapEdit edit = map_edit_of(&view->map);
    for (Point at = box.low; at.y <= box.high.y; at.y++)
        for (at.x = box.low.x; at.x <= box.high.x; at.x++)
            if (!copy_tile(clearance, view, &edit, map_tile(map, at)))
                return false;
    return announce(view, &edit) &&
           copy_difference(clearance, view, approaches, &clearance->approaches);
}

bool clearance_update(Clearance *clearance, MapDelta delta)
{
    if (clearance->is_broken)
        return false;
    const Map *map = clearance->map;
    Box box = delta.box;
    Tiles old = clearance->approaches;
    bool ok = true;
    if (!delta.only_doors) {
        box = box_meet(box_grown(box, (int)clearance->radius + 1), map_box(map));
        Opening approaches = {clearance};
        ok = wall_distances_measure(clearance->distances, map, box, clearance->radius) &&
             list_approaches(&approaches);
        clearance->approaches = approaches.tiles;
    }
    ok = ok && update_view(clearance, &clearance->usual, box, &old) &&
         update_view(clearance, &clearance->opened, box, &old);
    if (!delta.only_doors)
        free(old.items);
    return ok;
}

Planner *clearance_usual_planner(Clearance *clearance)
{
    return &clearance->usual.planner;
}

static bool reopen(Clearance *clearance, Tiles *tiles)
{
    View *view = &clearance->opened;
    if (!view->planner.map && !(map_copy_grid(&view->map, &clearance->usual.map) &&
                                planner_init(&view->planner, &view->map, &clearance->options)))
        return false;
    Tiles old = view->opened;
    view->opened = *tiles;
    *tiles = old;
    return copy_difference(clearance, view, &old, &view->opened) &&
           planner_follow_changes(&view->planner);
}

Planner *clearance_planner_for(Clearance *clearance, const Points *ends)
{
    Opening opening = {clearance};
    bool ok = list_surroundings(&opening, ends);
    View *view = opening.tiles.count > 0 ? &clearance->opened : &clearance->usual;
    if (ok && view == &clearance->opened) {
        ok = !clearance->is_broken && reopen(clearance, &opening.tiles);
        clearance->is_broken = !ok;
    }
    free(opening.tiles.items);
    return ok ? &view->planner : NULL;
}
