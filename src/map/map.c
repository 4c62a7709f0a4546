#include "map/map.h"

#include "base/bits.h"

#include <math.h>

// Leaves room among the kinds for 64 keys, their locks and more.
enum { MOST_FLOOR_KINDS = 48 };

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
    map->kinds[KIND_WALL] = (Kind){.feature = WALL};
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

bool map_copy_grid(Map *copy, const Map *map)
{
    *copy = *map;
    copy->starts = copy->goals = (Points){0};
    copy->tiles = memory_copy(map->tiles, map->size, 1);
    if (map->east_edges) {
        copy->east_edges = memory_copy(map->east_edges, map->size, 1);
        copy->south_edges = memory_copy(map->south_edges, map->size, 1);
    }
    if (map->own_costs)
        copy->own_costs = memory_copy(map->own_costs, map->size, sizeof(double));
    return copy->tiles && (!map->east_edges || (copy->east_edges && copy->south_edges)) &&
           (!map->own_costs || copy->own_costs);
}

void map_free(Map *map)
{
    free(map->tiles);
    free(map->east_edges);
    free(map->south_edges);
    free(map->own_costs);
    free(map->starts.items);
    free(map->goals.items);
    *map = (Map){0};
}

static bool same_kind(const Kind *a, const Kind *b)
{
    return a->cost == b->cost && a->feature == b->feature && a->way == b->way &&
           a->name == b->name && a->toll == b->toll;
}

bool map_intern_kind(Map *map, Kind kind, uint8_t *number, Error *error)
{
    *number = KIND_WALL;
    if (kind.feature == WALL)
        return true;
    int floors = 0;
    for (int known = FIRST_FREE_KIND; known < map->kind_count; known++) {
        *number = (uint8_t)known;
        if (same_kind(&map->kinds[known], &kind))
            return true;
        floors += map->kinds[known].feature == FLOOR;
    }
    *number = KIND_OWN_COST;
    if (kind.feature == FLOOR && (floors == MOST_FLOOR_KINDS || map->kind_count == MAX_KINDS))
        return true;
    if (map->kind_count == MAX_KINDS)
        return fail(error, ERROR_LIMIT,
                    "the map is past the limit of %d different doors, keys and one-way tiles; "
                    "let more of them share a toll and a cost",
                    MAX_KINDS - FIRST_FREE_KIND - MOST_FLOOR_KINDS);
    *number = (uint8_t)map->kind_count;
    map->kinds[map->kind_count++] = kind;
    return true;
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

Name map_find_name(const Map *map, Span text)
{
    for (int i = 0; i < map->name_count; i++)
        if (span_is(text, map->names[i]))
            return (Name)i + 1;
    return NO_NAME;
}

bool map_intern_name(Map *map, Span text, Name *name, Error *error)
{
    *name = map_find_name(map, text);
    if (*name)
        return true;
    if (map->name_count == MAX_NAMES)
        return fail(error, ERROR_LIMIT,
                    "the key name '%.*s' is past the limit of %d a map; reuse a name",
                    SPAN_SHOWN(text), MAX_NAMES);
    memcpy(map->names[map->name_count], text.data, MIN(text.size, MAX_NAME_BYTES));
    *name = (Name)++map->name_count;
    return true;
}

const char *map_name(const Map *map, Name name)
{
    return map->names[name - 1];
}

bool map_has(const Map *map, Feature feature)
{
    for (int i = FIRST_FREE_KIND; i < map->kind_count; i++)
        if (map->kinds[i].feature == feature)
            return true;
    return false;
}

KeySet map_keys_of(const Map *map, Feature feature)
{
    KeySet keys = 0;
    for (int i = FIRST_FREE_KIND; i < map->kind_count; i++)
        if (map->kinds[i].feature == feature)
            keys |= key_set_of(map->kinds[i].name);
    return keys;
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

bool map_list_fixtures(const Map *map, Tiles *fixtures)
{
    // Fixtures are rare and memchr is fast, so a pass for each kind beats one pass for all.
    const uint8_t *end = map->tiles + map->size;
    for (int kind = FIRST_FREE_KIND; kind < map->kind_count; kind++) {
        if (map->kinds[kind].feature == FLOOR)
            continue;
        for (const uint8_t *at = map->tiles; (at = memchr(at, kind, (size_t)(end - at))); at++)
            if (!array_push(fixtures, (Tile)(at - map->tiles)))
                return false;
    }
    tiles_make_set(fixtures);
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

Tile tiles_nearest(const Tiles *set, const Map *map, Tile tile)
{
    Tile nearest = 0;
    int64_t least = INT64_MAX;
    EACH(const Tile, other, set) {
        int64_t distance = squared_distance(map_point(map, tile), map_point(map, *other));
        if (distance < least) {
            least = distance;
            nearest = *other;
        }
    }
    return nearest;
}
