#include "search/atlas.h"

#include "search/key_flood.h"
#include "search/tile_landmarks.h"

// Beyond this, landmarks would take more than a gibibyte.
enum { MOST_LANDMARK_DISTANCES = 1 << 28 };

Atlas *atlas_new(const Map *map, Rules rules, KeySet held, Method method)
{
    Atlas *atlas = memory_zeroed(1, sizeof *atlas);
    if (!atlas)
        return NULL;
    atlas->map = map;
    atlas->rules = rules;
    atlas->method = method;
    atlas->held = held;
    atlas->closed = map_keys_of(map, LOCK) & ~held;
    atlas->useful = map_keys_of(map, KEY) & atlas->closed;
    atlas->jumps = method == METHOD_AUTO && sight_applies(map, rules);
    double copies = key_flood_size(map, atlas->useful);
    atlas->most_key_work = copies <= MAX_TILES ? copies : INFINITY;
    weights_init(&atlas->weights, map, rules);
    return atlas;
}

static void layer_free(Layer *layer)
{
    board_free(&layer->board);
    sight_free(&layer->sight);
    corner_graph_free(&layer->graph);
    landmarks_free(&layer->corner_landmarks);
    layer->ready = false;
}

void atlas_free(Atlas *atlas)
{
    if (!atlas)
        return;
    layer_free(&atlas->layers[LOCKS_HOLD]);
    layer_free(&atlas->layers[LOCKS_OPEN]);
    landmarks_free(&atlas->tile_landmarks);
    regions_free(&atlas->regions);
    key_graph_free(&atlas->key_graph);
    free(atlas->even_ground);
    free(atlas);
}

static bool layer_init(Layer *layer, Atlas *atlas, KeySet keys)
{
    if (!board_init(&layer->board, atlas->map, atlas->rules, keys))
        return false;
    bool floods = atlas->method != METHOD_ASTAR && (!atlas->jumps || atlas->useful);
    if (floods && !atlas->even_ground)
        atlas->even_ground = flood_find_even_ground(&layer->board);
    layer->terrain = (Terrain){&layer->board, &atlas->weights, atlas->even_ground};
    return (!floods || atlas->even_ground) &&
           (!atlas->jumps || sight_init(&layer->sight, &layer->board, &atlas->weights));
}

Layer *atlas_layer(Atlas *atlas, Locks locks)
{
    Layer *layer = &atlas->layers[atlas->closed ? locks : LOCKS_HOLD];
    if (layer->ready)
        return layer;
    layer->ready = layer_init(layer, atlas, locks == LOCKS_OPEN ? ALL_KEYS : atlas->held);
    if (!layer->ready)
        layer_free(layer);
    return layer->ready ? layer : NULL;
}

const Regions *atlas_regions(Atlas *atlas)
{
    if (atlas->regions.map)
        return &atlas->regions;
    const Layer *layer = atlas_layer(atlas, LOCKS_HOLD);
    if (layer && regions_init(&atlas->regions, &layer->board, NULL))
        return &atlas->regions;
    regions_free(&atlas->regions);
    return NULL;
}

const KeyGraph *atlas_key_graph(Atlas *atlas)
{
    if (!atlas->tried_key_graph) {
        const Layer *layer = atlas_layer(atlas, LOCKS_OPEN);
        atlas->tried_key_graph =
            layer && key_graph_init(&atlas->key_graph, layer->terrain, atlas->most_key_work);
    }
    return atlas->tried_key_graph ? &atlas->key_graph : NULL;
}

bool atlas_complete(Atlas *atlas)
{
    return atlas_regions(atlas) && atlas_layer(atlas, LOCKS_OPEN) &&
           (!atlas->useful || atlas_key_graph(atlas));
}

static bool index_corners(Atlas *atlas, Locks locks, Index index)
{
    Layer *layer = atlas_layer(atlas, locks);
    return layer && (layer->graph.corners || corner_graph_init(&layer->graph, &layer->sight)) &&
           (index < INDEX_LANDMARKS || layer->corner_landmarks.distances ||
            corner_landmarks_init(&layer->corner_landmarks, &layer->graph, &layer->sight));
}

bool atlas_build_index(Atlas *atlas, Index index)
{
    if (index <= atlas->index || atlas->method == METHOD_ASTAR)
        return true;
    if (atlas->jumps) {
        // While there are keys to fetch, routes are looked for only with the locks open.
        if (!index_corners(atlas, LOCKS_OPEN, index) ||
            (!atlas->useful && !index_corners(atlas, LOCKS_HOLD, index)))
            return false;
    } else if (index == INDEX_LANDMARKS) {
        const Layer *layer = atlas_layer(atlas, LOCKS_OPEN);
        if (!layer || !tile_landmarks_init(&atlas->tile_landmarks, layer->terrain))
            return false;
    }
    atlas->index = index;
    return true;
}

bool atlas_adapt(Atlas *atlas, uint64_t work_done, double squared_spans)
{
    if (!atlas_regions(atlas))
        return false;
    // Work is measured in sweeps of the whole map. A search tends to cover half the square on its
    // span; a graph takes about one sweep to build, and a landmark somewhat less.
    const Map *map = atlas->map;
    double tiles = (double)map->width * map->height;
    double nodes = atlas->jumps ? atlas->layers[LOCKS_HOLD].sight.corners.total : tiles;
    double sweeps = (double)work_done / (nodes + 1) + squared_spans / 2 / tiles;
    double landmarks = atlas->jumps ? MOST_LANDMARKS : LANDMARK_LANES;
    if (sweeps >= landmarks && nodes * landmarks <= MOST_LANDMARK_DISTANCES)
        return atlas_build_index(atlas, INDEX_LANDMARKS);
    return atlas_build_index(atlas, sweeps >= 2 ? INDEX_GRAPH : INDEX_NONE);
}
