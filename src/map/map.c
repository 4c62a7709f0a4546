#include "map/map.h"

#include "map/atlas.h"

#include <math.h>

// A cost of its own takes eight bytes a tile, so nearly all of a picture's greys get numbers.
enum { MOST_FLOOR_KINDS = 232 };

// Tiles, east edges and south edges.
enum { WIDE_PLANES = 3 };

bool map_check_size(size_t width, size_t height, const char *unit, Error *error)
{
    if (width > MAX_SIDE || height > MAX_SIDE)
        return fail(error, ERROR_LIMIT,
                    "%zu by %zu %s is past the limit of %d (2^20) a side; split the map", width,
                    height, unit, MAX_SIDE);
    if ((uint64_t)width * height > MAX_TILES)
        return fail(error, ERROR_LIMIT,
                    "%zu by %zu %s is past the limit of %d (2^28) in all; split the map", width,
                    height, unit, MAX_TILES);
    if (width == 0 || height == 0)
        return fail(error, ERROR_INPUT,
                    "the map is empty; draw at least one row of tiles, such as S..G");
    return true;
}

bool map_init(Map *map, size_t width, size_t height, Error *error)
{
    if (!map_check_size(width, height, "tiles", error))
        return false;
    map->width = (int)width;
    map->height = (int)height;
    map->stride = (uint32_t)bits_round_up(width + 2);
    map->size = map->stride * (height + 2);
    for (Direction direction = NORTH; direction <= NORTHWEST; direction++) {
        Point delta = direction_delta(direction);
        map->offsets[direction] = delta.y * (int32_t)map->stride + delta.x;
    }
    if (!array_grow(&map->kinds, &map->kind_room, FIRST_FREE_KIND, sizeof(Kind)))
        return false;
    map->kinds[KIND_WALL] = map->kinds[KIND_WIDE] = (Kind){.feature = WALL};
    map->kinds[KIND_BARE_EDGE] = map->kinds[KIND_OWN_COST] = (Kind){.feature = FLOOR};
    map->kind_count = FIRST_FREE_KIND;
    map->tiles = memory_zeroed(map->size, 1);
    return map->tiles != NULL;
}

bool map_add_edges(Map *map)
{
    map->east_edges = memory_zeroed(map->size, 1);
    map->south_edges = memory_zeroed(map->size, 1);
    return map->east_edges && map->south_edges;
}

bool map_add_open_edges(Map *map)
{
    if (map->east_edges)
        return true;
    if (!map_add_edges(map))
        return false;
    memset(map->east_edges, KIND_BARE_EDGE, map->size);
    memset(map->south_edges, KIND_BARE_EDGE, map->size);
    return true;
}

bool map_add_post(Map *map, Tile tile, Direction corner)
{
    if (!map->posts)
        map->posts = bits_new(map->size);
    if (map->posts)
        bits_set(map->posts, map_corner_owner(map, tile, corner));
    return map->posts && map_add_open_edges(map);
}

// What is not there stays NULL.
static void *copy_array(const void *items, size_t count, size_t size, bool *ok)
{
    void *copy = items ? memory_copy(items, count, size) : NULL;
    *ok &= copy || !items;
    return copy;
}

bool map_copy_grid(Map *copy, const Map *map)
{
    *copy = *map;
    copy->starts = copy->goals = (Points){0};
    bool ok = interner_copy(&copy->names, &map->names);
    ok &= interner_copy(&copy->kind_keys, &map->kind_keys);
    copy->tiles = copy_array(map->tiles, map->size, 1, &ok);
    copy->east_edges = copy_array(map->east_edges, map->size, 1, &ok);
    copy->south_edges = copy_array(map->south_edges, map->size, 1, &ok);
    copy->posts = copy_array(map->posts, map->size / WORD_BITS, sizeof(Word), &ok);
    copy->own_costs = copy_array(map->own_costs, map->size, sizeof(double), &ok);
    copy->wide_kinds =
        copy_array(map->wide_kinds, WIDE_PLANES * map->size, sizeof(KindNumber), &ok);
    copy->kind_room = (size_t)map->kind_count;
    copy->kinds = copy_array(map->kinds, copy->kind_room, sizeof(Kind), &ok);
    copy->partners.room = map->partners.count;
    copy->partners.items =
        copy_array(map->partners.items, map->partners.count, sizeof(Partners), &ok);
    return ok;
}

void map_free(Map *map)
{
    free(map->tiles);
    free(map->east_edges);
    free(map->south_edges);
    free(map->posts);
    free(map->own_costs);
    free(map->wide_kinds);
    free(map->kinds);
    interner_free(&map->kind_keys);
    interner_free(&map->names);
    free(map->partners.items);
    free(map->starts.items);
    free(map->goals.items);
    *map = (Map){0};
}

bool map_intern_kind(Map *map, Kind kind, KindNumber *number)
{
    *number = KIND_WALL;
    if (kind.feature == WALL)
        return true;
    // The fields again, without the padding that a Kind has between them.
    const struct {
        double cost, toll;
        uint32_t flags, name, count, object, arrival, also;
    } key = {kind.cost,
             kind.toll,
             (uint32_t)kind.feature << 8 | (uint32_t)kind.way << 2 | kind.spends * 2U | kind.open,
             kind.name,
             kind.count == 1 ? 0 : kind.count,
             kind.object,
             kind.arrival,
             kind.also};
    uint32_t known = interner_find_bytes(&map->kind_keys, &key, sizeof key);
    if (known != NOT_INTERNED) {
        *number = FIRST_FREE_KIND + known;
        return true;
    }
    *number = KIND_OWN_COST;
    if (kind.feature == FLOOR &&
        (map->floor_kinds == MOST_FLOOR_KINDS || map->kind_count >= BYTE_KINDS))
        return true;

    size_t count = (size_t)map->kind_count;
    if (count == map->kind_room &&
        !array_grow(&map->kinds, &map->kind_room, count + 1, sizeof kind))
        return false;
    if (interner_add_bytes(&map->kind_keys, &key, sizeof key) == NOT_INTERNED)
        return false;
    *number = (KindNumber)count;
    map->kinds[map->kind_count++] = kind;
    map->floor_kinds += kind.feature == FLOOR;
    map->features |= 1U << kind.feature;
    map->last_object = MAX(map->last_object, kind.object);
    return true;
}

// The least obstructive first. Two that compare as equal are the same thing.
static int thing_order(const void *a, const void *b)
{
    const Kind *pair[] = {a, b};
    uint32_t keys[2][6];
    for (size_t i = 0; i < 2; i++) {
        const Kind *kind = pair[i];
        uint32_t manner = (uint32_t)kind->way << 2 | kind->spends * 2U | kind->open;
        const uint32_t key[] = {kind->feature, kind->name,          kind->object,
                                kind->arrival, MAX(kind->count, 1), manner};
        memcpy(keys[i], key, sizeof key);
    }
    for (size_t i = 0; i < LENGTH(keys[0]); i++)
        if (keys[0][i] != keys[1][i])
            return keys[0][i] < keys[1][i] ? -1 : 1;
    return 0;
}

static bool hides(const Kind *upper, const Kind *lower)
{
    return lower->feature == FLOOR || (lower->feature == DOOR && is_door(upper)) ||
           thing_order(upper, lower) == 0;
}

bool map_intern_chain(Map *map, Kind *things, size_t count, KindNumber *number)
{
    qsort(things, count, sizeof *things, thing_order);
    double cost = 0;
    double toll = 0;
    for (size_t i = 0; i < count; i++) {
        cost = MAX(cost, things[i].cost);
        toll = MAX(toll, things[i].toll);
    }
    *number = KIND_WALL;
    for (size_t i = 0; i < count && things[count - 1].feature != WALL; i++) {
        if (i + 1 < count && hides(&things[i + 1], &things[i]))
            continue;
        Kind kind = things[i];
        kind.cost = cost;
        kind.toll = is_door(&kind) ? toll : 0;
        kind.also = *number;
        if (!map_intern_kind(map, kind, number))
            return false;
    }
    return true;
}

bool map_add_to_chain(Map *map, Kind thing, KindNumber *number)
{
    ARRAY(Kind) things = {0};
    bool ok = array_push(&things, thing);
    EACH_KIND(kind, map, &map->kinds[*number])
        if (kind->feature != FLOOR && kind->feature != WALL)
            ok = ok && array_push(&things, *kind);
    ok = ok && map_intern_chain(map, things.items, things.count, number);
    free(things.items);
    return ok;
}

bool map_seal(Map *map, KindNumber *number)
{
    ARRAY(Kind) things = {0};
    bool ok = true;
    EACH_KIND(kind, map, &map->kinds[*number])
        if (kind->feature == KEY || kind->feature == SWITCH)
            ok = ok && array_push(&things, *kind);
    *number = KIND_WALL;
    if (ok && things.count > 0)
        ok = array_push(&things, (Kind){ONEWAY, NORTH}) &&
             array_push(&things, (Kind){ONEWAY, SOUTH}) &&
             map_intern_chain(map, things.items, things.count, number);
    free(things.items);
    return ok;
}

bool map_is_sealed(const Map *map, Tile tile)
{
    const Kind *sign = map_find(map, tile, ONEWAY);
    return sign && sign->also && map->kinds[sign->also].feature == ONEWAY;
}

bool map_import_kind(Map *map, const Map *from, Kind kind, Inset inset, KindNumber *number,
                     Error *error)
{
    if (kind.also && !map_import_kind(map, from, from->kinds[kind.also], inset, &kind.also, error))
        return false;
    if (kind.name && !map_intern_name(map, span_of(map_name(from, kind.name)), &kind.name, error))
        return false;
    if (kind.object)
        kind.object += inset.objects;
    if (kind.arrival) {
        Point at = map_point(from, kind.arrival);
        kind.arrival = map_tile(map, (Point){at.x + inset.shift.x, at.y + inset.shift.y});
    }
    return map_intern_kind(map, kind, number);
}

bool map_holds(const Map *map, Tile tile, const Kind *thing)
{
    EACH_KIND(kind, map, map_kind(map, tile))
        if (kind->feature == thing->feature && kind->name == thing->name &&
            kind->object == thing->object && kind->arrival == thing->arrival)
            return true;
    return false;
}

Tile map_partner(const Map *map, Tile tile)
{
    const Kind *kind = map_usable(map, tile);
    Tile end = 0;
    if (kind && kind->feature == PORTAL) {
        end = kind->arrival;
    } else if (kind && kind->feature == WARP) {
        end = map->partners.items[kind->name].landing;
    } else if (kind) {
        const Tile *ends = map->partners.items[kind->name].ends;
        Tile own = kind->arrival ? kind->arrival : tile;
        end = ends[0] == own ? ends[1] : ends[1] == own ? ends[0] : 0;
    }
    return map_is_wall(map, end) ? 0 : end;
}

static bool store(Map *map, uint8_t *byte, size_t wide_index, KindNumber number)
{
    if (number < BYTE_KINDS) {
        *byte = (uint8_t)number;
        return true;
    }
    if (!map->wide_kinds)
        map->wide_kinds = memory_zeroed(WIDE_PLANES * map->size, sizeof(KindNumber));
    if (!map->wide_kinds)
        return false;
    *byte = KIND_WIDE;
    map->wide_kinds[wide_index] = number;
    return true;
}

bool map_set_tile(Map *map, Tile tile, KindNumber number)
{
    return store(map, &map->tiles[tile], tile, number);
}

bool map_set_edge(Map *map, Tile tile, Direction side, KindNumber number)
{
    return store(map, map_edge_slot(map, tile, side), map_wide_edge_index(map, tile, side), number);
}

bool map_set_own_cost(Map *map, Tile tile, double cost)
{
    if (!map->own_costs) {
        map->own_costs = memory_zeroed(map->size, sizeof(double));
        map->least_own_cost = map->greatest_own_cost = cost;
        if (!map->own_costs)
            return false;
    }
    map->tiles[tile] = KIND_OWN_COST;
    map->own_costs[tile] = cost;
    map->least_own_cost = MIN(map->least_own_cost, cost);
    map->greatest_own_cost = MAX(map->greatest_own_cost, cost);
    return true;
}

// A name is kept with its NUL, so that map_name() can point into the table.
static size_t terminate(char key[MAX_NAME_BYTES + 1], Span text)
{
    size_t size = MIN(text.size, MAX_NAME_BYTES);
    memcpy(key, text.data, size);
    key[size] = '\0';
    return size + 1;
}

Name map_find_name(const Map *map, Span text)
{
    char key[MAX_NAME_BYTES + 1];
    size_t size = terminate(key, text);
    return text.size > MAX_NAME_BYTES ? NO_NAME : interner_find_bytes(&map->names, key, size) + 1;
}

bool map_intern_name(Map *map, Span text, Name *name, Error *error)
{
    *name = map_find_name(map, text);
    if (*name)
        return true;
    if (text.size > MAX_NAME_BYTES)
        return fail(error, ERROR_LIMIT, "the name '%.*s' is past the limit of %d bytes; shorten it",
                    SPAN_SHOWN(text), MAX_NAME_BYTES);
    if (map->name_count == MAX_NAMES)
        return fail(error, ERROR_LIMIT,
                    "the name '%.*s' is past the limit of %d a map; reuse a name", SPAN_SHOWN(text),
                    MAX_NAMES);
    char key[MAX_NAME_BYTES + 1];
    size_t size = terminate(key, text);
    *name = interner_add_bytes(&map->names, key, size) + 1;
    map->name_count = (int)map->names.count;
    return *name != NO_NAME;
}

const char *map_name(const Map *map, Name name)
{
    return interner_key(&map->names, name - 1);
}

void map_cost_range(const Map *map, double *least, double *greatest)
{
    *least = map->own_costs ? map->least_own_cost : INFINITY;
    *greatest = map->own_costs ? map->greatest_own_cost : 0;
    for (int i = FIRST_FREE_KIND; i < map->kind_count; i++) {
        *least = MIN(*least, map->kinds[i].cost);
        *greatest = MAX(*greatest, map->kinds[i].cost);
    }
    if (*greatest == 0)
        *least = *greatest = 1;
}

Box map_area_at(const Map *map, Point point)
{
    const MapPart *part = atlas_part_at(map->atlas, point);
    return part ? part->box : map_box(map);
}

bool map_list_fixtures(const Map *map, Tiles *fixtures)
{
    if (map->features >> KEY == 0)
        return true;
    bool is_fixture[BYTE_KINDS] = {[KIND_WIDE] = true};
    for (int number = FIRST_FREE_KIND; number < MIN(map->kind_count, BYTE_KINDS); number++)
        is_fixture[number] = map->kinds[number].feature != FLOOR;
    // Most of a map is wall and one floor, and a block of just those is passed over by vectors.
    uint8_t floor = FIRST_FREE_KIND;
    while (floor < UINT8_MAX && is_fixture[floor])
        floor++;
    floor = is_fixture[floor] ? KIND_WALL : floor;
    for (Tile first = 0; first < map->size; first += WORD_BITS) {
        const uint8_t *block = map->tiles + first;
        uint8_t others = 0;
        for (size_t i = 0; i < WORD_BITS; i++)
            others |= (block[i] != KIND_WALL) & (block[i] != floor);
        for (Tile i = 0; others && i < WORD_BITS; i++)
            if (is_fixture[block[i]] && !array_push(fixtures, first + i))
                return false;
    }
    return true;
}

int tile_order(const void *a, const void *b)
{
    Tile first = *(const Tile *)a;
    Tile second = *(const Tile *)b;
    return (first > second) - (first < second);
}

void tiles_make_set(Tiles *tiles)
{
    if (tiles->count < 2)
        return;
    array_sort(tiles, tile_order);
    size_t kept = 1;
    for (size_t i = 1; i < tiles->count; i++)
        if (tiles->items[i] != tiles->items[kept - 1])
            tiles->items[kept++] = tiles->items[i];
    tiles->count = kept;
}

size_t tiles_find(const Tiles *set, Tile tile)
{
    size_t low = 0;
    size_t high = set->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (set->items[middle] < tile)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->count && set->items[low] == tile ? low : set->count;
}

bool tiles_from_points(Tiles *set, const Map *map, const Point *points, size_t count)
{
    set->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!array_push(set, map_tile(map, points[i])))
            return false;
    tiles_make_set(set);
    return true;
}

bool tiles_have_wall(const Map *map, const Tiles *tiles)
{
    EACH(const Tile, tile, tiles)
        if (map_is_wall(map, *tile))
            return true;
    return false;
}

Tile tiles_nearest(const Tiles *set, const Map *map, Tile tile)
{
    Tile nearest = 0;
    int64_t least = INT64_MAX;
    Box area = map_area_at(map, map_point(map, tile));
    EACH(const Tile, other, set) {
        int64_t distance = box_holds(area, map_point(map, *other))
                               ? squared_distance(map_point(map, tile), map_point(map, *other))
                               : INT64_MAX - 1;
        if (distance < least) {
            least = distance;
            nearest = *other;
        }
    }
    return nearest;
}
