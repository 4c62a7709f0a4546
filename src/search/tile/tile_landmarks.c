#include "search/tile/tile_landmarks.h"

static bool is_walkable(const void *context, uint32_t tile)
{
    return !map_is_wall(((const TileSearch *)context)->grid.table->map, tile);
}

static bool measure(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    TileSearch *search = context;
    if (!tile_search_start(search, search->grid, FLOW_SYMMETRIC, sources, count))
        return false;
    bool finished = tile_search_until(search, 0);
    for (Tile tile = 0; tile < search->room; tile++)
        if (tile_search_has_seen(search, tile))
            distances[tile] = (int32_t)MIN(search->weights[tile], FAR_AWAY);
    return finished;
}

bool tile_landmarks_init(Landmarks *landmarks, SearchGrid grid)
{
    TileSearch search = {.grid = {grid.table, grid.weights, grid.even}};
    LandmarkGraph graph = {grid.table->map->size, &search, is_walkable, measure};
    bool two_way = traits_have(grid.table->traits, TRAIT_REVERSIBLE);
    bool ok = landmarks_init(landmarks, &graph, LANDMARK_LANES, two_way);
    tile_search_free(&search);
    return ok;
}
