#include "map/mechanics.h"

#include "map/clusters.h"

// An edge is told by its owner and by EAST or SOUTH; a tile by NORTH.
static Pair edge_part(const Map *map, Tile from, Direction step)
{
    return (Pair){map_edge_owner(map, from, step), step == EAST || step == WEST ? EAST : SOUTH};
}

static bool add_door_part(Mechanics *mechanics, Pair part, uint32_t door)
{
    return interner_add(&mechanics->door_parts, part) != NOT_INTERNED &&
           array_push(&mechanics->doors, door);
}

static bool number_doors(Mechanics *mechanics, const Tiles *door_tiles)
{
    const Map *map = mechanics->map;
    Clusters doors;
    bool ok = clusters_init(&doors, map, door_tiles, TOUCH_BY_KIND);
    for (size_t i = 0; ok && i < door_tiles->count; i++)
        ok = add_door_part(mechanics, (Pair){door_tiles->items[i], NORTH}, doors.of[i]);
    mechanics->door_count = (uint32_t)doors.count;
    clusters_free(&doors);

    for (Tile tile = 0; ok && map->east_edges && tile < map->size; tile++)
        for (Direction side = EAST; ok && side <= SOUTH; side += 2)
            if (map_edge(map, tile, side)->spends)
                ok = add_door_part(mechanics, edge_part(map, tile, side), mechanics->door_count++);
    return ok;
}

static bool list_tracked(Mechanics *mechanics)
{
    Tiles fixtures = {0};
    Tiles door_tiles = {0};
    bool ok = map_list_fixtures(mechanics->map, &fixtures);
    for (size_t i = 0; ok && i < fixtures.count; i++) {
        const Kind *kind = map_kind(mechanics->map, fixtures.items[i]);
        if (kind->spends) {
            ok = array_push(&door_tiles, fixtures.items[i]);
        } else if (kind->feature == KEY && mechanics_tracks(mechanics, kind->name)) {
            mechanics->names[kind->name].key_count++;
            ok = array_push(&mechanics->tracked_keys, fixtures.items[i]);
        }
    }
    ok = ok && number_doors(mechanics, &door_tiles);
    free(fixtures.items);
    free(door_tiles.items);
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
    mechanics->first_door_bit = mechanics->first_key_bit + mechanics->tracked_keys.count;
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
    interner_free(&mechanics->door_parts);
    free(mechanics->doors.items);
    *mechanics = (Mechanics){0};
}

static bool is_or_was_paid_for(const Mechanics *mechanics, const Kind *now, Pair part)
{
    return now->spends || interner_find(&mechanics->door_parts, part) != NOT_INTERNED;
}

bool mechanics_depend_on(const Mechanics *mechanics, Box box)
{
    const Map *map = mechanics->map;
    bool depends = false;
    for (int y = box.low.y; mechanics->tracks && !depends && y <= box.high.y; y++) {
        for (int x = box.low.x; x <= box.high.x; x++) {
            Tile tile = map_tile(map, (Point){x, y});
            const Kind *kind = map_kind(map, tile);
            depends |= kind->feature == KEY || tiles_contain(&mechanics->tracked_keys, tile) ||
                       is_or_was_paid_for(mechanics, kind, (Pair){tile, NORTH});
            for (Direction side = NORTH;
                 map->east_edges && map_contains(map, (Point){x, y}) && side <= WEST; side += 2)
                depends |= is_or_was_paid_for(mechanics, map_edge(map, tile, side),
                                              edge_part(map, tile, side));
        }
    }
    return depends;
}

size_t mechanics_key_bit(const Mechanics *mechanics, Tile tile)
{
    Name name = map_kind(mechanics->map, tile)->name;
    return mechanics_tracks(mechanics, name)
               ? mechanics->first_key_bit + tiles_find(&mechanics->tracked_keys, tile)
               : name - 1;
}

size_t mechanics_door_bit(const Mechanics *mechanics, Tile from, Direction step, bool on_edge)
{
    const Map *map = mechanics->map;
    Pair part = on_edge ? edge_part(map, from, step) : (Pair){map_step(map, from, step), NORTH};
    return mechanics->first_door_bit +
           mechanics->doors.items[interner_find(&mechanics->door_parts, part)];
}
