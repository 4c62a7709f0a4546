#include "audit/things.h"

#include "map/atlas.h"

static Pair identify(const Things *things, const Kind *kind, Tile tile, Direction side)
{
    enum { BY_OBJECT = NO_HEADING + 1, BY_TILE };
    const Map *map = things->map;
    uint64_t what = (uint64_t)kind->name << 16 | (uint64_t)kind->feature << 8;
    if (kind->object)
        return (Pair){kind->object, what | BY_OBJECT};
    if (side != NO_HEADING)
        return (Pair){map_edge_owner(map, tile, side),
                      what | (side == EAST || side == WEST ? EAST : SOUTH)};
    // Chests that touch are still paid for one by one.
    if (map_kind(map, tile)->spends && map_find(map, tile, KEY))
        return (Pair){tile, what | BY_TILE};
    return (Pair){things->patches.of[tiles_find(things->fixtures, tile)], what | NO_HEADING};
}

uint32_t things_find(const Things *things, const Kind *kind, Tile tile, Direction side)
{
    return interner_find(&things->identities, identify(things, kind, tile, side));
}

// `owners` gets the thing of each part.
static bool add_parts(Things *things, Tile tile, Direction side, Tiles *owners)
{
    const Map *map = things->map;
    EACH_KIND(kind, map, side == NO_HEADING ? map_kind(map, tile) : map_edge(map, tile, side)) {
        if (kind->feature == FLOOR || kind->feature == WALL)
            continue;
        uint32_t number = interner_add(&things->identities, identify(things, kind, tile, side));
        if (number == NOT_INTERNED ||
            (number == things->list.count && !array_push(&things->list, (Thing){kind})) ||
            !array_push(&things->parts, (ThingPart){tile, side}) || !array_push(owners, number))
            return false;
    }
    return true;
}

bool things_init(Things *things, const Map *map, const Tiles *fixtures, DrawnMap drawn)
{
    *things = (Things){map, drawn, .fixtures = fixtures};
    Tiles owners = {0};
    bool ok = clusters_init(&things->patches, map, fixtures, TOUCH_BY_KIND);
    for (size_t i = 0; ok && !map->east_edges && i < fixtures->count; i++)
        ok = add_parts(things, fixtures->items[i], NO_HEADING, &owners);
    for (Tile tile = 0; ok && map->east_edges && tile < map->size; tile++)
        ok = add_parts(things, tile, NO_HEADING, &owners) &&
             add_parts(things, tile, EAST, &owners) && add_parts(things, tile, SOUTH, &owners);
    for (size_t i = owners.count; ok && i-- > 0;) {
        Thing *thing = &things->list.items[owners.items[i]];
        things->parts.items[i].next = thing->parts;
        thing->parts = &things->parts.items[i];
    }
    free(owners.items);
    return ok;
}

void things_free(Things *things)
{
    free(things->list.items);
    clusters_free(&things->patches);
    interner_free(&things->identities);
    free(things->parts.items);
}

static bool has_goal_at(const DrawnMap *drawn, Point at)
{
    EACH(const Point, goal, drawn->goals)
        if (point_equals(*goal, at))
            return true;
    return false;
}

static bool has_thing_at(const Map *map, Point at, const Kind *like)
{
    EACH_KIND(kind, map, map_kind(map, map_tile(map, at)))
        if (kind->feature == like->feature && kind->name == like->name)
            return true;
    return false;
}

Point things_locate(const Things *things, Tile tile, const Kind *like)
{
    const DrawnMap *drawn = &things->drawn;
    Point place = map_point(things->map, tile);
    for (int i = 0; drawn->map && i < drawn->walker_size.x * drawn->walker_size.y; i++) {
        Point at = {place.x + i % drawn->walker_size.x, place.y + i / drawn->walker_size.x};
        if (map_contains(drawn->map, at) &&
            (like ? has_thing_at(drawn->map, at, like) : has_goal_at(drawn, at)))
            return at;
    }
    return place;
}

Point things_point(const Things *things, const Thing *thing)
{
    const ThingPart *part = thing->parts;
    if (part->side == NO_HEADING)
        return things_locate(things, part->tile, thing->kind);
    Point point = map_point(things->map, part->tile);
    bool is_off = !map_contains(things->map, point) ||
                  (atlas_is_game(things->map->atlas) && !atlas_part_at(things->map->atlas, point));
    return is_off ? point_step(point, part->side) : point;
}

// Moves on from the edge to the tile, unless this is one.
static Barrier settle(const Map *map, Barrier barrier)
{
    if (barrier.kind && can_bar(barrier.kind))
        return barrier;
    if (barrier.side == NO_HEADING)
        return (Barrier){0};
    const Kind *entry = step_entry(map, barrier.tile, barrier.side);
    return (Barrier){can_bar(entry) ? entry : NULL, step_target(map, barrier.tile, barrier.side),
                     NO_HEADING};
}

Barrier barrier_first(const Map *map, Step step)
{
    return settle(map,
                  (Barrier){step_edge(map, step.from, step.direction), step.from, step.direction});
}

Barrier barrier_next(const Map *map, Barrier barrier)
{
    barrier.kind = map_next_kind(map, barrier.kind);
    return settle(map, barrier);
}
