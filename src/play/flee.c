#include "play/flee.h"

enum { LOOK_AHEAD_STEPS = 24 };

static Moves unlocked_moves(const Board *board, Tile tile, KeySet keys)
{
    Moves unlocked = 0;
    for (Moves moves = board->moves[tile]; moves;) {
        Direction way = moves_take(&moves);
        if (!(step_needs(board->map, tile, way) & ~keys))
            unlocked |= move_of(way);
    }
    return unlocked;
}

bool flight_plan(Flight *flight, Terrain terrain, Tile target, KeySet keys, const Tiles *pursuers)
{
    Flood *threat = &flight->threat;
    Flood *escape = &flight->escape;
    flight->path.count = 0;
    if (!flood_start(threat, terrain, FLOW_FROM_SOURCES, pursuers->items, pursuers->count) ||
        !flood_start(escape, terrain, FLOW_FROM_SOURCES, &target, 1))
        return false;

    double horizon = LOOK_AHEAD_STEPS * STRAIGHT * weights_ground(terrain.weights, target);
    Tile safest = target;
    double farthest = 0;
    for (Tile tile = 0; farthest < INFINITY && flood_next(escape, &tile);) {
        if (!flood_until(threat, tile))
            return false;
        double distance = flood_is_settled(threat, tile) ? threat->weights[tile] : INFINITY;
        if (distance <= escape->weights[tile])
            continue;
        if (distance > farthest) {
            farthest = distance;
            safest = tile;
        }
        if (escape->weights[tile] < horizon)
            flood_expand(escape, tile, unlocked_moves(terrain.board, tile, keys));
    }
    return !escape->queue.failed && flood_trace(escape, safest, &flight->path);
}

void flight_free(Flight *flight)
{
    flood_free(&flight->threat);
    flood_free(&flight->escape);
    array_free(&flight->path);
}
