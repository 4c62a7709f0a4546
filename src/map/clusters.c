#include "map/clusters.h"

#define NO_CLUSTER UINT32_MAX

static bool touches(const Map *map, Tile tile, Direction way, Touch touch)
{
    if (touch == TOUCH_BY_CORNER)
        return true;
    return !is_diagonal(way) && map_edge(map, tile, way)->feature != WALL &&
           (touch != TOUCH_BY_KIND ||
            map_kind(map, tile) == map_kind(map, map_step(map, tile, way)));
}

bool clusters_init(Clusters *clusters, const Map *map, const Tiles *set, Touch touch)
{
    *clusters = (Clusters){.first = memory_zeroed(set->count + 1, sizeof(uint32_t)),
                           .of = memory_alloc(set->count, sizeof(uint32_t))};
    Tiles *tiles = &clusters->tiles;
    if (!clusters->first || !clusters->of || !array_reserve(tiles, set->count + 1))
        return false;
    for (size_t i = 0; i < set->count; i++)
        clusters->of[i] = NO_CLUSTER;

    for (size_t seed = 0; seed < set->count; seed++) {
        if (clusters->of[seed] != NO_CLUSTER)
            continue;
        clusters->of[seed] = (uint32_t)clusters->count;
        tiles->items[tiles->count++] = set->items[seed];
        for (size_t i = clusters->first[clusters->count]; i < tiles->count; i++) {
            for (Direction way = NORTH; way <= NORTHWEST; way++) {
                size_t next = tiles_find(set, map_step(map, tiles->items[i], way));
                if (next < set->count && clusters->of[next] == NO_CLUSTER &&
                    touches(map, tiles->items[i], way, touch)) {
                    clusters->of[next] = (uint32_t)clusters->count;
                    tiles->items[tiles->count++] = set->items[next];
                }
            }
        }
        clusters->first[++clusters->count] = (uint32_t)tiles->count;
    }
    return true;
}

void clusters_free(Clusters *clusters)
{
    free(clusters->tiles.items);
    free(clusters->first);
    free(clusters->of);
    *clusters = (Clusters){0};
}
