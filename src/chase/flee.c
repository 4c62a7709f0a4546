#include "chase/flee.h"

enum { LOOK_AHEAD_STEPS = 24 };

// Pursuers more than NEAR times the look-ahead away are taken to stand where they last stood, until
// they may have covered a share of the rest. That spares a search across the map at every tick.
enum { NEAR = 4, SHARES = 8 };

static bool follow_pursuers(FleeSearch *search, SearchGrid grid, Tile target, const Tiles *pursuers,
                            double horizon)
{
    double distance = 0;
    if (search->drift > 0 && !tile_search_weigh(&search->threat, target, &distance))
        return false;
    if (search->drift < (distance - NEAR * horizon) / SHARES)
        return true;
    search->drift = 0;
    return tile_search_start_towards(&search->threat, grid, pursuers, target);
}

static bool find_safest(FleeSearch *search, double horizon, Tile *safest)
{
    TileSearch *escape = &search->escape;
    double farthest = 0;
    for (Tile tile = 0; farthest < INFINITY && tile_search_next(escape, &tile);) {
        double distance = 0;
        if (!tile_search_weigh(&search->threat, tile, &distance))
            return false;
        if (distance <= escape->weights[tile])
            continue;
        if (distance > farthest) {
            farthest = distance;
            *safest = tile;
        }
        if (escape->weights[tile] < horizon)
            tile_search_expand(escape, tile, ALL_MOVES);
    }
    return !escape->queue.failed;
}

bool flee_choose(FleeSearch *search, SearchGrid grid, const Walker *target, const Tiles *pursuers)
{
    search->path.count = 0;
    grid.walker = NULL;
    grid.follows_links = traits_have(grid.table->traits, TRAIT_HAS_LINKS);
    double horizon = LOOK_AHEAD_STEPS * STRAIGHT * weights_ground(grid.weights, target->at);
    if (!follow_pursuers(search, grid, target->at, pursuers, horizon))
        return false;

    grid.walker = target;
    Spot safest = spot_of_walker(grid.table, target);
    if (!tile_search_start(&search->escape, grid, FLOW_FROM_SOURCES, &safest, 1))
        return false;
    if (!find_safest(search, horizon, &safest) ||
        !tile_search_trace(&search->escape, safest, &search->path))
        return false;
    // A pursuer covers about a cost of 1 in each tick that the step takes.
    double step =
        search->path.count ? weights_step(grid.weights, target->at, search->path.items[0]) : 0;
    search->drift += MAX(step, STRAIGHT / grid.weights->cheapest);
    return true;
}

void flee_free(FleeSearch *search)
{
    tile_search_free(&search->threat);
    tile_search_free(&search->escape);
    array_free(&search->path);
}
