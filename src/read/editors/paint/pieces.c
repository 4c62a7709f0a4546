#include "read/editors/paint/pieces.h"

#include "read/editors/paint/regions.h"

#include <math.h>

// Pieces are placed in this order. Walls are final after the third, and the last need them so.
typedef enum { STAGE_DOORS, STAGE_HANDLED, STAGE_WARPS, STAGE_LANDINGS } Stage;

typedef struct {
    Piece piece;
    Stage stage;
    double area; // small things come first, so that a wide one does not take their only tile
    size_t order;
} RankedPiece;

typedef struct {
    Painter *painter;
    Reading *reading;
    Map *map;
    Piece piece;  // in hand
    Points tiles; // that it takes
    Points spare;
    Interner named_tiles;      // those with an origin
    Interner used_tiles;       // those with a link, a warp or a portal,
    ARRAY(const Role *) users; // and by their number which it is
    uint32_t *regions;         // by Tile, from 1; NULL until they are needed
    size_t *region_worth;      // by region: how much lies in it
} Placer;

// A start outweighs any number of other pieces.
#define WORTH_OF_A_START ((size_t)1 << 30)

static bool find_tiles(Placer *placer, bool as_area)
{
    Painter *painter = placer->painter;
    const Thing *thing = placer->piece.role->thing;
    placer->tiles.count = 0;
    if (!piece_find_tiles(painter->project, placer->piece, as_area, &painter->cover,
                          &placer->tiles))
        return false;
    points_make_set(&placer->tiles);
    if (placer->tiles.count > 0)
        return true;
    Point at = spot_tile(piece_figure(painter->project, placer->piece).stands);
    return thing_fail(
        placer->reading, thing,
        "it lies far off the map, at %d,%d; move it, or leave it out with " SETTING_LEGEND_ENTRY
        " " SETTING_QUOTED("id:%.60s=ignore"),
        at.x, at.y, thing->id ? thing->id : "");
}

static bool is_wall_at(const Placer *placer, Point point)
{
    return map_is_wall(placer->map, map_tile(placer->map, point));
}

static void keep_free_tiles(Placer *placer)
{
    size_t kept = 0;
    EACH(const Point, point, &placer->tiles)
        if (!is_wall_at(placer, *point))
            placer->tiles.items[kept++] = *point;
    placer->tiles.count = kept;
}

static void swap_lists(Placer *placer)
{
    Points tiles = placer->tiles;
    placer->tiles = placer->spare;
    placer->spare = tiles;
}

// Narrows its tiles to the free ones. If all are walls, they become the free ones that it overlaps,
// or else those beside it, and `spare` has the walls.
static bool step_off_walls(Placer *placer, bool *is_beside)
{
    Painter *painter = placer->painter;
    *is_beside = true;
    EACH(const Point, point, &placer->tiles)
        *is_beside &= is_wall_at(placer, *point);
    if (*is_beside) {
        swap_lists(placer);
        placer->tiles.count = 0;
    }
    if (*is_beside && !placer->piece.role->is.is_solid &&
        !piece_add_covered(painter->project, placer->piece,
                           piece_area(painter->project, placer->piece), TILE_REACH, &painter->cover,
                           &placer->tiles))
        return false;
    keep_free_tiles(placer);
    for (size_t i = 0, count = placer->tiles.count ? 0 : placer->spare.count; i < count; i++)
        for (Direction side = NORTH; side <= WEST; side += 2)
            if (is_open_side(placer->map, map_tile(placer->map, placer->spare.items[i]), side) &&
                !array_push(&placer->tiles, point_step(placer->spare.items[i], side)))
                return false;
    points_make_set(&placer->tiles);
    return true;
}

static void add_worth(Placer *placer, Point at, size_t worth)
{
    if (map_contains(placer->map, at))
        placer->region_worth[placer->regions[map_tile(placer->map, at)]] += worth;
}

static bool weigh_regions(Placer *placer)
{
    uint32_t count = 0;
    placer->regions = regions_find(placer->map, &count);
    placer->region_worth = placer->regions ? memory_zeroed(count + 1, sizeof(size_t)) : NULL;
    if (!placer->region_worth)
        return false;
    EACH(const Piece, piece, &placer->painter->pieces)
        add_worth(placer, spot_tile(piece_figure(placer->painter->project, *piece).stands),
                  piece->role->is.meaning.marker == START_MARKER ? WORTH_OF_A_START : 1);
    const Locations *given = placer->reading->options->starts;
    for (size_t i = 0; given && !placer->reading->exits->is_joined && i < given->count; i++)
        add_worth(placer, given->items[i].at, WORTH_OF_A_START);
    return true;
}

// A link that both sides of a wall could use would be a way through it, so it keeps `only_one`: the
// side that has the start, or else the most pieces, or else the southern one. A goal keeps all
// sides that have anything on them, and so is not also in the emptiness behind an outer wall.
static bool choose_sides(Placer *placer, bool only_one)
{
    if (placer->tiles.count < 2)
        return true;
    if (!placer->regions && !weigh_regions(placer))
        return false;
    const size_t *worth = placer->region_worth;
    uint32_t best = placer->regions[map_tile(placer->map, placer->tiles.items[0])];
    EACH(const Point, point, &placer->tiles) {
        uint32_t region = placer->regions[map_tile(placer->map, *point)];
        best = worth[region] >= worth[best] ? region : best;
    }
    size_t kept = 0;
    EACH(const Point, point, &placer->tiles) {
        uint32_t region = placer->regions[map_tile(placer->map, *point)];
        if (only_one ? region == best : worth[region] > 0 || worth[best] == 0)
            placer->tiles.items[kept++] = *point;
    }
    placer->tiles.count = kept;
    return true;
}

static bool make_edges(Placer *placer)
{
    return placer->map->east_edges ||
           (reading_block_sides(placer->reading, 0, 0) && reading_build_sides(placer->reading));
}

// A lock beside a wall would bar the way past. So a locked thing gets a tile of the wall instead,
// which is open on one side.
static bool make_niche(Placer *placer)
{
    if (!choose_sides(placer, true) || !make_edges(placer))
        return false;
    Point front = array_last(&placer->tiles);
    Point niche = placer->spare.items[0];
    EACH(const Point, wall, &placer->spare)
        niche = squared_distance(*wall, front) < squared_distance(niche, front) ? *wall : niche;
    placer->tiles.items[0] = niche;
    placer->tiles.count = 1;
    for (Direction side = NORTH; side <= WEST; side += 2)
        if (!point_equals(point_step(niche, side), front) &&
            !map_set_edge(placer->map, map_tile(placer->map, niche), side, KIND_WALL))
            return false;
    return true;
}

// Findings name the first thing on a tile.
static bool add_origin(Placer *placer, Point at)
{
    const Thing *thing = placer->piece.role->thing;
    uint32_t known = placer->named_tiles.count;
    uint32_t number = interner_add_bytes(&placer->named_tiles, &at, sizeof at);
    if (number != known)
        return number != NOT_INTERNED;
    return origins_add_tile(
        &placer->reading->source->origins, at,
        (Origin){thing->layer->level, thing->layer->name, thing->id, thing->line});
}

// It costs what the ground does, unless it has a cost of its own.
static bool add_kind(const Placer *placer, Kind kind, Point at)
{
    Map *map = placer->map;
    Tile tile = map_tile(map, at);
    KindNumber number = map_kind_number(map, tile);
    if (kind.cost == 1 && number != KIND_WALL)
        kind.cost = map_cost(map, tile);
    return map_add_to_chain(map, kind, &number) && map_set_tile(map, tile, number);
}

static bool name_kind(const Placer *placer, Kind *kind, const char *name)
{
    return !feature_has_name(kind->feature) ||
           map_intern_name(placer->map, span_of(name), &kind->name, placer->reading->error);
}

static bool put_on_tiles(Placer *placer, Kind kind)
{
    const Meaning *meaning = &placer->piece.role->is.meaning;
    Kind lock = meaning->lock;
    lock.object = placer->piece.layer && kind.feature == PORTAL ? 0 : placer->map->last_object + 1;
    if (!name_kind(placer, &kind, meaning->name) || !name_kind(placer, &lock, meaning->lock_name))
        return false;
    EACH(const Point, point, &placer->tiles)
        if (!add_kind(placer, kind, *point) || !add_origin(placer, *point) ||
            (meaning_has_lock(meaning) && !add_kind(placer, lock, *point)))
            return false;
    return true;
}

static bool put_on_edges(Placer *placer, Kind door)
{
    Map *map = placer->map;
    EACH(const TileSide, side, &placer->painter->cover.sides) {
        Tile tile = map_tile(map, side->tile);
        if (map_is_wall(map, tile) || !is_open_side(map, tile, side->side))
            continue;
        KindNumber number = map_edge_number(map, tile, side->side);
        if (!make_edges(placer) || !name_kind(placer, &door, placer->piece.role->is.meaning.name) ||
            !map_add_to_chain(map, door, &number) || !map_set_edge(map, tile, side->side, number) ||
            !add_origin(placer, side->tile) ||
            !add_origin(placer, point_step(side->tile, side->side)))
            return false;
    }
    return true;
}

// One object is one door. Tiles that touch are one, unless another door is on them.
static bool place_door(Placer *placer)
{
    Painter *painter = placer->painter;
    const Map *map = placer->map;
    Figure figure = piece_figure(painter->project, placer->piece);
    if (!find_tiles(placer, true) ||
        !painter_cover(painter, &figure, (Box){{0, 0}, {map->width - 1, map->height - 1}}))
        return false;
    bool stands_alone = !placer->piece.layer;
    placer->tiles.count = 0;
    EACH(const TileRun, run, &painter->cover.runs) {
        for (int x = 0; x < run->count; x++) {
            Point at = point_along(run->first, EAST, x);
            stands_alone |= can_bar(map_kind(map, map_tile(map, at)));
            if (!is_wall_at(placer, at) && !array_push(&placer->tiles, at))
                return false;
        }
    }
    Kind kind = placer->piece.role->is.meaning.kind;
    kind.object = is_door(&kind) && stands_alone ? map->last_object + 1 : 0;
    return put_on_tiles(placer, kind) && (!is_door(&kind) || put_on_edges(placer, kind));
}

// A tile has one USE. Whether two portals lead to the same place is only known at the join.
static bool keep_unused_tiles(Placer *placer)
{
    const Role *role = placer->piece.role;
    const Meaning *own = &role->is.meaning;
    const Role *rival = NULL;
    Point first = placer->tiles.items[0];
    size_t kept = 0;
    EACH(const Point, point, &placer->tiles) {
        uint32_t number = interner_add_bytes(&placer->used_tiles, point, sizeof *point);
        if (number < placer->users.count)
            rival = placer->users.items[number];
        else if (number == NOT_INTERNED || !array_push(&placer->users, role))
            return false;
        else
            placer->tiles.items[kept++] = *point;
    }
    placer->tiles.count = kept;
    if (kept > 0 || !rival)
        return true;
    const Meaning *other = &rival->is.meaning;
    if (role->exit && rival->exit) {
        placer->reading->exits->list.items[role->exit - 1].under = rival->exit;
        return true;
    }
    if (own->kind.feature == WARP && other->kind.feature == WARP &&
        strcmp(own->name, other->name) == 0)
        return true;
    return thing_fail(
        placer->reading, role->thing,
        "it shares %d,%d with %s, and a tile leads to only one place; move one of them", first.x,
        first.y, thing_describe(rival->thing).text);
}

// The tiles on which a key, a switch, a link or a goal is reached. A tile that is deep in a wall is
// simply hidden by it.
static bool find_reachable_tiles(Placer *placer, bool as_area, bool *is_beside)
{
    if (!find_tiles(placer, as_area))
        return false;
    Point at = placer->tiles.items[0];
    if (!as_area && is_wall_at(placer, at) && !find_tiles(placer, true))
        return false;
    const Thing *thing = placer->piece.role->thing;
    return step_off_walls(placer, is_beside) &&
           (placer->tiles.count > 0 || !thing->id ||
            thing_fail(
                placer->reading, thing,
                "it is in a wall at %d,%d, with no free tile beside it; move it, or leave it "
                "out with " SETTING_LEGEND_ENTRY " " SETTING_QUOTED("id:%.60s=ignore"),
                at.x, at.y, thing->id));
}

static bool place_handled(Placer *placer)
{
    const Meaning *meaning = &placer->piece.role->is.meaning;
    Kind kind = meaning->kind;
    bool is_beside = false;
    if (!find_reachable_tiles(placer, kind.feature != KEY, &is_beside))
        return false;
    if (placer->tiles.count == 0)
        return true;
    if (is_beside && meaning_has_lock(meaning) && !make_niche(placer))
        return false;
    if (kind.feature == LINK && !(choose_sides(placer, true) && keep_unused_tiles(placer)))
        return false;
    if (placer->tiles.count > 1) {
        Point middle = points_middle(placer->tiles.items, placer->tiles.count);
        kind.object = placer->map->last_object + 1;
        kind.arrival = kind.feature == LINK ? map_tile(placer->map, middle) : 0;
    }
    return put_on_tiles(placer, kind);
}

static bool place_warp(Placer *placer)
{
    Role *role = placer->piece.role;
    const Meaning *meaning = &role->is.meaning;
    Exits *exits = placer->reading->exits;
    if (!find_tiles(placer, true))
        return false;
    Point at = points_middle(placer->tiles.items, placer->tiles.count);
    if (meaning_is_portal(meaning) && !role->exit &&
        !exits_add(exits, meaning->to_map, meaning->to_place, at, !placer->piece.layer,
                   &role->exit))
        return false;
    if (!keep_unused_tiles(placer))
        return false;
    EACH(const Point, point, &placer->tiles)
        if (role->exit && is_wall_at(placer, *point) && !array_push(&exits->opened_walls, *point))
            return false;
    Kind kind = meaning->kind;
    kind.object = role->exit;
    return put_on_tiles(placer, kind);
}

static bool find_footing(Placer *placer, const char *what)
{
    return find_tiles(placer, false) &&
           (!is_wall_at(placer, placer->tiles.items[0]) ||
            thing_fail(placer->reading, placer->piece.role->thing,
                       "this %s is in a wall, at %d,%d; move it or the wall, or if they are drawn "
                       "off the grid, try a smaller " SETTING_CELL_SIZE,
                       what, placer->tiles.items->x, placer->tiles.items->y));
}

static bool mark_tiles(Placer *placer)
{
    const Meaning *meaning = &placer->piece.role->is.meaning;
    TileSpec ground = floor_spec(meaning->kind.cost);
    EACH(const Point, point, &placer->tiles) {
        bool is_floor = map_kind(placer->map, map_tile(placer->map, *point))->feature == FLOOR;
        if (!reading_mark(placer->reading, meaning->marker, *point) ||
            !add_origin(placer, *point) ||
            (is_floor && meaning->kind.cost != 1 &&
             !reading_paint_terrain(placer->reading, &ground, *point)))
            return false;
    }
    return true;
}

// In a game it is the join that judges starts, since what a portal lands on is none. Nor are they
// judged if others are given.
static bool place_starts(Placer *placer)
{
    Exits *exits = placer->reading->exits;
    size_t starts = 0;
    size_t spawns = 0;
    EACH(const Piece, piece, &placer->painter->pieces) {
        starts += piece->role->is.meaning.marker == START_MARKER;
        spawns += piece->role->is.is_spawn;
    }
    exits->starts_at_spawn = spawns > 0 && spawns == starts;
    bool takes_spawns = exits->starts_at_spawn && (spawns == 1 || exits->is_joined);
    bool needs_footing = !exits->is_joined && uses_own_ends(placer->reading->options, START_MARKER);
    EACH(const Piece, piece, &placer->painter->pieces) {
        const ThingMeaning *is = &piece->role->is;
        if (is->meaning.marker != START_MARKER || (is->is_spawn && !takes_spawns))
            continue;
        placer->piece = *piece;
        placer->tiles.count = 0;
        bool found = needs_footing  ? find_footing(placer, "start")
                     : is->is_spawn ? piece_find_tiles(placer->painter->project, *piece, false,
                                                       &placer->painter->cover, &placer->tiles)
                                    : find_tiles(placer, false);
        if (!found || !mark_tiles(placer))
            return false;
    }
    return true;
}

static bool place(Placer *placer, RankedPiece ranked)
{
    placer->piece = ranked.piece;
    const Meaning *meaning = &ranked.piece.role->is.meaning;
    if (ranked.piece.layer)
        placer->painter->cover.work = 0;
    if (meaning->marker == GOAL_MARKER && !(find_reachable_tiles(placer, true, &(bool){false}) &&
                                            choose_sides(placer, false) && mark_tiles(placer)))
        return false;
    switch (ranked.stage) {
    case STAGE_DOORS:
        return meaning->kind.feature == FLOOR || place_door(placer);
    case STAGE_HANDLED:
        return place_handled(placer);
    case STAGE_WARPS:
        return place_warp(placer);
    default:
        return find_footing(placer, "landing") && put_on_tiles(placer, meaning->kind);
    }
}

static RankedPiece rank(const Project *project, Piece piece, size_t order)
{
    const Meaning *meaning = &piece.role->is.meaning;
    Feature feature = meaning->kind.feature;
    Figure area = piece_area(project, piece);
    Bounds bounds = outline_bounds(area.outline, area.placing);
    return (RankedPiece){piece,
                         is_handled(meaning)                    ? STAGE_HANDLED
                         : feature == WARP || feature == PORTAL ? STAGE_WARPS
                         : feature == LANDING                   ? STAGE_LANDINGS
                                                                : STAGE_DOORS,
                         round((bounds.high.x - bounds.low.x) * (bounds.high.y - bounds.low.y)),
                         order};
}

// Among warps and portals of one size, the upper one comes first.
static int rank_order(const void *a, const void *b)
{
    const RankedPiece *first = a;
    const RankedPiece *second = b;
    if (first->stage != second->stage)
        return first->stage < second->stage ? -1 : 1;
    if (first->area != second->area)
        return first->area < second->area ? -1 : 1;
    int order = (first->order > second->order) - (first->order < second->order);
    return first->stage == STAGE_WARPS ? -order : order;
}

// An inspection is how one finds what is wrong, so there a piece that has no place is only a note.
static bool put_up_with_fault(const Reading *reading)
{
    if (!reading->inspection || reading->error->code != ERROR_INPUT)
        return false;
    note_at(reading->notes, (Place){0}, "%s", reading->error->text);
    reading->error->code = ERROR_NONE;
    return true;
}

bool pieces_place(Painter *painter)
{
    Placer placer = {painter, painter->reading, painter->reading->map};
    ARRAY(RankedPiece) ranked = {0};
    bool done = reading_build_sides(painter->reading);
    for (size_t i = 0; done && i < painter->pieces.count; i++)
        done = array_push(&ranked, rank(painter->project, painter->pieces.items[i], i));
    array_sort(&ranked, rank_order);
    for (size_t i = 0; done && i < ranked.count; i++)
        done = place(&placer, ranked.items[i]) || put_up_with_fault(painter->reading);
    done = done && (place_starts(&placer) || put_up_with_fault(painter->reading));
    origins_finish(&painter->reading->source->origins);
    array_free(&ranked);
    array_free(&placer.tiles);
    array_free(&placer.spare);
    interner_free(&placer.named_tiles);
    interner_free(&placer.used_tiles);
    array_free(&placer.users);
    free(placer.regions);
    free(placer.region_worth);
    return done;
}
