#include "chase/flee.h"

enum { LOOK_AHEAD_STEPS = 24 };

static Moves unlocked_moves(const MoveTable *table, Tile tile, KeySet keys)
{
    Moves unlocked = 0;
    for (Moves moves = table->moves[tile]; moves;) {
        Direction way = moves_take(&moves);
        if (!(step_needs(table->map, tile, way) & ~keys))
            unlocked |= move_of(way);
    }
    return unlocked;
}

bool flee_plan(FleeSearch *search, SearchGrid grid, Tile target, KeySet keys, const Tiles *pursuers)
{
    TileSearch *threat = &search->threat;
    TileSearch *escape = &search->escape;
    search->path.count = 0;
    if (!tile_search_start(threat, grid, FLOW_FROM_SOURCES, pursuers->items, pursuers->count) ||
        !tile_search_start(escape, grid, FLOW_FROM_SOURCES, &target, 1))
        return false;

    double horizon = LOOK_AHEAD_STEPS * STRAIGHT * weights_ground(grid.weights, target);
    Tile safest = target;
    double farthest = 0;
    for (Tile tile = 0; farthest < INFINITY && tile_search_next(escape, &tile);) {
        if (!tile_search_until(threat, tile))
            return false;
        double distance = tile_search_is_settled(threat, tile) ? threat->weights[tile] : INFINITY;
        if (distance <= escape->weights[tile])
            continue;
        if (distance > farthest) {
            farthest = distance;
            safest = tile;
        }
        if (escape->weights[tile] < horizon)
            tile_search_expand(escape, tile, unlocked_moves(grid.table, tile, keys));
    }
    return !escape->queue.failed && tile_search_trace(escape, safest, &search->path);
}

void flee_free(FleeSearch *search)
{
    tile_search_free(&search->threat);
    tile_search_free(&search->escape);
    array_free(&search->path);
}
