#include "plan/placements.h"

#include "map/clusters.h"
#include "plan/wall_distance.h"

// A large walker among many things meets them in very many combinations.
enum { MOST_KINDS = 1 << 22 };

typedef struct {
    Map *map;
    uint32_t first_object; // that no thing of the original has
    ARRAY(Kind) things;    // on their way to becoming one chain
    Error *error;
} Builder;

static Point size_of(Body body)
{
    return (Point){MAX(body.size.x, 1), MAX(body.size.y, 1)};
}

static bool gather(Builder *builder, const Kind *first, double cost)
{
    EACH_KIND(kind, builder->map, first) {
        if (!array_push(&builder->things, *kind))
            return false;
        array_last(&builder->things).cost = cost;
    }
    return true;
}

// Makes one chain of what has been gathered. Its step costs the most that any of them would.
static bool make_chain(Builder *builder, KindNumber *number)
{
    double cost = 0;
    double with_toll = 0;
    EACH(const Kind, thing, &builder->things) {
        cost = MAX(cost, thing->cost);
        with_toll = MAX(with_toll, thing->cost + thing->toll);
    }
    EACH(Kind, thing, &builder->things)
        thing->toll = with_toll - cost;
    size_t count = builder->things.count;
    builder->things.count = 0;
    if (builder->map->kind_count > MOST_KINDS)
        return fail(
            builder->error, ERROR_LIMIT,
            "the walker covers keys, switches and doors in more than %d combinations, which "
            "is the limit; give a smaller " SETTING_SIZE,
            MOST_KINDS);
    return map_intern_chain(builder->map, builder->things.items, count, number);
}

static bool set_ground(Map *map, Tile tile, KindNumber number, double cost)
{
    return number == KIND_OWN_COST ? map_set_own_cost(map, tile, cost)
                                   : map_set_tile(map, tile, number);
}

// A thing is about to spread over several tiles, and must stay one thing. Its object comes from its
// place, so it is the same after a change elsewhere.
static bool identify(Builder *builder, const Kind *first, Tile tile, size_t door,
                     KindNumber *number)
{
    if (!gather(builder, first, first->cost))
        return false;
    EACH(Kind, thing, &builder->things) {
        if ((thing->feature == LINK || thing->feature == LANDING) && !thing->arrival)
            thing->arrival = tile;
        if ((is_door(thing) || thing->feature == KEY || thing->feature == SWITCH) && !thing->object)
            thing->object = builder->first_object + (uint32_t)(is_door(thing) ? door : tile);
    }
    return make_chain(builder, number);
}

static bool identify_all(Builder *builder, const Tiles *fixtures)
{
    Map *map = builder->map;
    Clusters doors;
    KindNumber number;
    bool ok = clusters_init(&doors, map, fixtures, TOUCH_BY_KIND);
    for (size_t i = 0; ok && i < fixtures->count; i++) {
        Tile tile = fixtures->items[i];
        Tile door = map_find(map, tile, KEY) ? tile : doors.tiles.items[doors.first[doors.of[i]]];
        ok = identify(builder, map_kind(map, tile), tile, door, &number) &&
             map_set_tile(map, tile, number);
    }
    clusters_free(&doors);
    for (Tile tile = 0; ok && map->east_edges && tile < map->size; tile++)
        for (Direction side = EAST; ok && side <= SOUTH; side += 2)
            if (is_door(map_edge(map, tile, side)))
                ok = identify(builder, map_edge(map, tile, side), tile,
                              map_wide_edge_index(map, tile, side), &number) &&
                     map_set_edge(map, tile, side, number);
    return ok;
}

static bool add_wall_costs(Map *map, int radius)
{
    uint32_t *squared = memory_alloc(map->size, sizeof *squared);
    bool ok = squared && wall_distances_measure(squared, map, map_box(map), radius);
    for (Tile tile = 0; ok && tile < map->size; tile++) {
        if (map_is_wall(map, tile) || squared[tile] == FAR_FROM_WALLS)
            continue;
        Kind kind = *map_kind(map, tile);
        kind.cost = map_cost(map, tile) + radius + 1 - floor(sqrt(squared[tile]));
        KindNumber number;
        ok = map_intern_kind(map, kind, &number) && set_ground(map, tile, number, kind.cost);
    }
    free(squared);
    return ok;
}

// Adds to a tile what another holds, and the edge between them. None of the three is a wall.
static bool cover_tile(Builder *builder, Tile tile, Tile other, const Kind *edge)
{
    Map *map = builder->map;
    double cost = map_cost(map, tile);
    double other_cost = map_cost(map, other);
    if (map_kind(map, tile)->feature == FLOOR && map_kind(map, other)->feature == FLOOR &&
        edge->feature == FLOOR)
        return other_cost <= cost || set_ground(map, tile, map_kind_number(map, other), other_cost);
    KindNumber number;
    return gather(builder, map_kind(map, tile), cost) &&
           gather(builder, map_kind(map, other), other_cost) && gather(builder, edge, other_cost) &&
           make_chain(builder, &number) && map_set_tile(map, tile, number);
}

static bool cover_edge(Builder *builder, Tile tile, Tile other, Direction side)
{
    Map *map = builder->map;
    KindNumber number = map_edge_number(map, other, side);
    if (number == KIND_BARE_EDGE || map_edge_number(map, tile, side) == KIND_WALL)
        return true;
    if (number != KIND_WALL &&
        !(gather(builder, map_edge(map, tile, side), 1) &&
          gather(builder, map_edge(map, other, side), 1) && make_chain(builder, &number)))
        return false;
    return map_set_edge(map, tile, side, number);
}

// Makes each tile of a row cover, as well, the tile that is `shift` further on.
static bool cover_row(Builder *builder, int y, Direction way, int shift, bool covers_edges)
{
    Map *map = builder->map;
    uint8_t *tiles = map->tiles;
    Tile first = map_tile(map, (Point){0, y});
    Direction across = way == EAST ? SOUTH : EAST;
    int inside = way == EAST               ? MAX(map->width - shift, 0)
                 : y + shift < map->height ? map->width
                                           : 0;
    for (Tile tile = first; tile < first + (Tile)inside; tile++) {
        Tile other = tile + (Tile)(shift * map->offsets[way]);
        KindNumber edge = covers_edges ? map_edge_number(map, tile, way) : KIND_BARE_EDGE;
        if (map->east_edges && !cover_edge(builder, tile, other, across))
            return false;
        // To a walker that is on both sides of it, a post is a thin wall.
        if (covers_edges && map_has_post(map, tile, SOUTHEAST))
            *map_edge_slot(map, tile, across) = KIND_WALL;
        if (tiles[tile] == tiles[other] && tiles[tile] >= FIRST_FREE_KIND && edge == KIND_BARE_EDGE)
            continue;
        if (tiles[tile] == KIND_WALL || tiles[other] == KIND_WALL || edge == KIND_WALL)
            tiles[tile] = KIND_WALL;
        else if (!cover_tile(builder, tile, other, &map->kinds[edge]))
            return false;
    }
    memset(tiles + first + inside, KIND_WALL, (size_t)(map->width - inside));
    return true;
}

// Nearly doubles what each tile covers, until that is `length`. The halves overlap by a tile, so
// only the first pass has edges to take in; a walker that crosses one of those straddles it first.
static bool grow_walker(Builder *builder, Direction way, int length)
{
    Map *map = builder->map;
    for (int covered = 1; covered < length;) {
        int shift = MIN(MAX(covered - 1, 1), length - covered);
        for (int y = 0; y < map->height; y++)
            if (!cover_row(builder, y, way, shift, covered == 1 && map->east_edges))
                return false;
        covered += shift;
    }
    if (length > 1 && map->east_edges) {
        memset(way == EAST ? map->east_edges : map->south_edges, KIND_BARE_EDGE, map->size);
        free(map->posts);
        map->posts = NULL;
    }
    return true;
}

static void move_arrival(const Map *map, Body body, Tile *arrival)
{
    Point place;
    if (*arrival && placements_fit(map, body, map_point(map, *arrival), &place))
        *arrival = map_tile(map, place);
}

// An arrival that the walker does not fit on stays where it is, which is now a wall.
static void move_arrivals(Map *map, Body body)
{
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++)
        move_arrival(map, body, &map->kinds[number].arrival);
    EACH(Partners, partners, &map->partners) {
        move_arrival(map, body, &partners->ends[0]);
        move_arrival(map, body, &partners->ends[1]);
        move_arrival(map, body, &partners->landing);
    }
}

static bool give_size(Builder *builder, Body body, const Tiles *fixtures)
{
    Map *map = builder->map;
    KindNumber *held = memory_alloc(fixtures->count + 1, sizeof *held);
    for (size_t i = 0; held && i < fixtures->count; i++)
        held[i] = map_kind_number(map, fixtures->items[i]);
    bool ok =
        held && grow_walker(builder, EAST, body.size.x) && grow_walker(builder, SOUTH, body.size.y);
    if (ok)
        move_arrivals(map, body);
    for (size_t i = 0; ok && i < fixtures->count; i++)
        if (!placements_fit(map, body, map_point(map, fixtures->items[i]), &(Point){0}))
            ok = map_seal(map, &held[i]) && map_set_tile(map, fixtures->items[i], held[i]);
    free(held);
    return ok;
}

bool placements_build(Map *placements, const Map *map, Body body, Error *error)
{
    Builder builder = {placements, map->last_object + 1, .error = error};
    Tiles fixtures = {0};
    bool ok = map_copy_grid(placements, map) && map_list_fixtures(map, &fixtures) &&
              identify_all(&builder, &fixtures);
    ok = ok && (body.avoid_walls == 0 || add_wall_costs(placements, body.avoid_walls));
    ok = ok && (!body_is_large(body) || give_size(&builder, body, &fixtures));
    free(builder.things.items);
    free(fixtures.items);
    return ok;
}

Rules placements_rules(Rules rules, Body body)
{
    // Each tile of a large walker has one way around a corner within the walker itself.
    if (body_is_large(body) && rules.corners == CUT_ONE)
        rules.corners = CUT_BOTH;
    return rules;
}

static Box covering(const Map *placements, Body body, Point tile)
{
    Point size = size_of(body);
    return box_meet((Box){{tile.x - size.x + 1, tile.y - size.y + 1}, tile},
                    map_area_at(placements, tile));
}

bool placements_add_covering(const Map *placements, Body body, Point tile, Points *places)
{
    Box box = covering(placements, body, tile);
    for (Point at = box.low; at.y <= box.high.y; at.y++)
        for (at.x = box.low.x; at.x <= box.high.x; at.x++)
            if (!array_push(places, at))
                return false;
    return true;
}

static bool fits(const Map *placements, Point place)
{
    Tile tile = map_tile(placements, place);
    return !map_is_wall(placements, tile) && !map_is_sealed(placements, tile);
}

bool placements_fit(const Map *placements, Body body, Point tile, Point *place)
{
    *place = tile;
    if (fits(placements, tile))
        return true;
    Box box = covering(placements, body, tile);
    for (place->y = box.low.y; place->y <= box.high.y; place->y++)
        for (place->x = box.low.x; place->x <= box.high.x; place->x++)
            if (fits(placements, *place))
                return true;
    return false;
}

bool placements_atlas(const Map *placements, Body body, Atlas *atlas)
{
    *atlas = *placements->atlas;
    atlas->portals.items = NULL;
    atlas->portals.count = atlas->portals.room = 0;
    EACH(const MapPortal, portal, &placements->atlas->portals) {
        if (!array_push(&atlas->portals, *portal))
            return false;
        MapPortal *copy = &array_last(&atlas->portals);
        copy->tiles = (Points){0};
        EACH(const Point, tile, &portal->tiles)
            if (!placements_add_covering(placements, body, *tile, &copy->tiles))
                return false;
        if (!copy->fault && !placements_fit(placements, body, portal->to, &copy->to))
            copy->fault = (char *)"the walker is too large for the place where it lands; move that";
    }
    return true;
}

void placements_free_atlas(Atlas *atlas)
{
    EACH(MapPortal, portal, &atlas->portals)
        free(portal->tiles.items);
    free(atlas->portals.items);
}

Point placements_nearest(Body body, Point place, const Points *tiles)
{
    Point size = size_of(body);
    Point nearest = tiles->items[0];
    int64_t least = INT64_MAX;
    EACH(const Point, tile, tiles) {
        Point covered = {MIN(MAX(tile->x, place.x), place.x + size.x - 1),
                         MIN(MAX(tile->y, place.y), place.y + size.y - 1)};
        int64_t distance = squared_distance(covered, *tile);
        if (distance < least || (distance == least && point_reading_order(tile, &nearest) < 0)) {
            least = distance;
            nearest = *tile;
        }
    }
    return nearest;
}
