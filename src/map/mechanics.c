#include "map/mechanics.h"

#include "map/clusters.h"

// A thing is told by its object, or else by its place: a tile, or an edge's owner and side.
static Pair identify(const Map *map, const Kind *kind, Tile tile, Direction side)
{
    enum { BY_OBJECT = NO_HEADING + 1 };
    uint64_t name = kind->object || kind->feature == KEY ? (uint64_t)kind->name << 8 : 0;
    if (kind->object)
        return (Pair){kind->object, name | BY_OBJECT};
    if (side == NO_HEADING)
        return (Pair){tile, name | NO_HEADING};
    return (Pair){map_edge_owner(map, tile, side),
                  name | (side == EAST || side == WEST ? EAST : SOUTH)};
}

enum { NEW_DOOR = -1 };

// Gives the parts that spend keys, on a tile or one of its sides, to a door.
static bool add_door_parts(Mechanics *mechanics, Tile tile, Direction side, int64_t door)
{
    const Map *map = mechanics->map;
    EACH_KIND(kind, map, side == NO_HEADING ? map_kind(map, tile) : map_edge(map, tile, side)) {
        if (!kind->spends)
            continue;
        uint32_t part = interner_add(&mechanics->door_parts, identify(map, kind, tile, side));
        if (part == NOT_INTERNED)
            return false;
        if (part == mechanics->doors.count &&
            !array_push(&mechanics->doors,
                        door == NEW_DOOR ? mechanics->door_count++ : (uint32_t)door))
            return false;
    }
    return true;
}

// Whether it is a door that is one with its like beside it. Two chests are never one.
static bool joins_neighbours(const Map *map, Tile tile)
{
    const Kind *kind = map_kind(map, tile);
    return kind->spends && !kind->object && !map_find(map, tile, KEY);
}

static bool number_doors(Mechanics *mechanics, const Tiles *fixtures)
{
    const Map *map = mechanics->map;
    Tiles joining = {0};
    bool ok = true;
    EACH(const Tile, tile, fixtures)
        ok = ok && (!joins_neighbours(map, *tile) || array_push(&joining, *tile));
    Clusters doors = {0};
    ok = ok && clusters_init(&doors, map, &joining, TOUCH_BY_KIND);
    for (size_t i = 0; ok && i < joining.count; i++)
        ok = add_door_parts(mechanics, joining.items[i], NO_HEADING, doors.of[i]);
    mechanics->door_count = (uint32_t)doors.count;
    clusters_free(&doors);
    free(joining.items);

    EACH(const Tile, tile, fixtures)
        ok = ok && add_door_parts(mechanics, *tile, NO_HEADING, NEW_DOOR);
    for (Tile tile = 0; ok && map->east_edges && tile < map->size; tile++)
        if ((map->east_edges[tile] | map->south_edges[tile]) > KIND_BARE_EDGE)
            ok = add_door_parts(mechanics, tile, EAST, NEW_DOOR) &&
                 add_door_parts(mechanics, tile, SOUTH, NEW_DOOR);
    return ok;
}

static bool track_keys(Mechanics *mechanics, Tile tile)
{
    bool tracks = false;
    EACH_KIND(kind, mechanics->map, map_kind(mechanics->map, tile)) {
        if (kind->feature != KEY || !mechanics_tracks(mechanics, kind->name))
            continue;
        uint32_t known = mechanics->keys.count;
        if (interner_add(&mechanics->keys, identify(mechanics->map, kind, tile, NO_HEADING)) ==
            NOT_INTERNED)
            return false;
        mechanics->names[kind->name].key_count += mechanics->keys.count - known;
        tracks = true;
    }
    return !tracks || array_push(&mechanics->tracked_keys, tile);
}

static bool list_tracked(Mechanics *mechanics)
{
    Tiles fixtures = {0};
    bool ok = map_list_fixtures(mechanics->map, &fixtures);
    EACH(const Tile, tile, &fixtures)
        ok = ok && track_keys(mechanics, *tile);
    ok = ok && number_doors(mechanics, &fixtures);
    free(fixtures.items);
    return ok;
}

bool mechanics_init(Mechanics *mechanics, const Map *map, Rules rules, const Names *collected)
{
    size_t name_count = (size_t)map->name_count;
    NameUse *names = memory_zeroed(name_count + 1, sizeof *names);
    *mechanics = (Mechanics){.map = map, .rules = rules, .names = names};
    if (!names)
        return false;
    bool tracks = collected && collected->count > 0;
    for (size_t i = 0; tracks && i < collected->count; i++)
        names[collected->items[i]].is_collected = true;
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++) {
        const Kind *kind = &map->kinds[number];
        NameUse *use = &names[kind->name];
        use->has_key |= kind->feature == KEY;
        use->has_lock |= kind->feature == LOCK;
        use->has_switch |= kind->feature == SWITCH;
        use->has_gate |= kind->feature == GATE;
        use->is_spent |= kind->spends;
        use->counter |= kind->spends || kind->count > 1;
        tracks |= use->counter != 0;
    }
    mechanics->tracks = tracks;
    if (tracks && !list_tracked(mechanics))
        return false;

    bool flips = map_has(map, SWITCH) || map_has(map, GATE);
    mechanics->first_switch_bit = name_count;
    mechanics->first_key_bit = flips ? 2 * name_count : name_count;
    mechanics->first_door_bit = mechanics->first_key_bit + mechanics->keys.count;
    size_t bits = mechanics->first_door_bit + mechanics->door_count;
    mechanics->width = MAX(bits_round_up(bits) / WORD_BITS, 1);
    for (size_t name = 1; name <= name_count; name++)
        if (names[name].counter)
            names[name].counter = (uint32_t)mechanics->width++;
    return true;
}

void mechanics_free(Mechanics *mechanics)
{
    free(mechanics->names);
    free(mechanics->tracked_keys.items);
    interner_free(&mechanics->keys);
    interner_free(&mechanics->door_parts);
    free(mechanics->doors.items);
    *mechanics = (Mechanics){0};
}

static bool is_or_was_paid_for(const Mechanics *mechanics, const Kind *now, Tile tile,
                               Direction side)
{
    Pair place = identify(mechanics->map, &(Kind){LOCK}, tile, side);
    return now->spends || interner_find(&mechanics->door_parts, place) != NOT_INTERNED;
}

bool mechanics_depend_on(const Mechanics *mechanics, Box box)
{
    const Map *map = mechanics->map;
    bool depends = false;
    for (int y = box.low.y; mechanics->tracks && !depends && y <= box.high.y; y++) {
        for (int x = box.low.x; x <= box.high.x; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            const Kind *kind = map_kind(map, tile);
            depends |= kind->also || kind->feature == KEY ||
                       tiles_contain(&mechanics->tracked_keys, tile) ||
                       is_or_was_paid_for(mechanics, kind, tile, NO_HEADING);
            for (Direction side = NORTH;
                 map->east_edges && map_contains(map, (Point){x, y}) && side <= WEST; side += 2)
                depends |= is_or_was_paid_for(mechanics, map_edge(map, tile, side), tile, side);
        }
    }
    return depends;
}

size_t mechanics_key_bit(const Mechanics *mechanics, const Kind *key, Tile tile)
{
    if (!mechanics_tracks(mechanics, key->name))
        return key->name - 1;
    return mechanics->first_key_bit +
           interner_find(&mechanics->keys, identify(mechanics->map, key, tile, NO_HEADING));
}

size_t mechanics_door_bit(const Mechanics *mechanics, const Kind *door, Tile tile, Direction side)
{
    uint32_t part =
        interner_find(&mechanics->door_parts, identify(mechanics->map, door, tile, side));
    return mechanics->first_door_bit + mechanics->doors.items[part];
}
