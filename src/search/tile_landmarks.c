#include "search/tile_landmarks.h"

// These floods cover the whole map many times, so they keep four bytes a tile and no marks: the
// direction of arrival travels in the queue, beside the tile.
enum { DIRECTION_BITS = 3 };

typedef struct {
    Terrain terrain;
    Word *settled;
    Queue queue;
} Surveyor;

static bool is_walkable(const void *context, uint32_t tile)
{
    return !map_is_wall(((const Surveyor *)context)->terrain.board->map, tile);
}

static ALWAYS_INLINE void expand(Surveyor *surveyor, Tile tile, Direction arrival,
                                 int32_t *distances)
{
    const Board *board = surveyor->terrain.board;
    const Weights *weights = surveyor->terrain.weights;
    int32_t so_far = distances[tile];
    bool even = surveyor->terrain.even[tile] && so_far > 0;
    double ground = weights->ground[board->map->tiles[tile]];
    for (Moves moves = even ? onward_moves(board->rules, arrival) : board->moves[tile]; moves;) {
        Direction direction = moves_take(&moves);
        Tile next = map_step(board->map, tile, direction);
        if (distances[next] <= so_far)
            continue;
        double step =
            even ? step_length(direction) * ground : weights_symmetric(weights, tile, direction);
        int64_t distance = so_far + (int64_t)step;
        int run =
            even && onward_moves(board->rules, direction) == move_of(direction) ? LONGEST_RUN : 1;
        for (; distance < distances[next]; distance += (int64_t)step) {
            distances[next] = (int32_t)distance;
            if (--run == 0 || !surveyor->terrain.even[next]) {
                queue_push(&surveyor->queue, (double)distance, next << DIRECTION_BITS | direction);
                break;
            }
            next = map_step(board->map, next, direction);
        }
    }
}

CPU_DISPATCHED static void drain(Surveyor *surveyor, int32_t *distances)
{
    for (uint32_t entry = 0; queue_pop(&surveyor->queue, &entry);) {
        Tile tile = entry >> DIRECTION_BITS;
        if (!bits_test(surveyor->settled, tile)) {
            bits_set(surveyor->settled, tile);
            expand(surveyor, tile, entry % DIRECTION_COUNT, distances);
        }
    }
}

static bool flood_tiles(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    Surveyor *surveyor = context;
    memset(surveyor->settled, 0, surveyor->terrain.board->map->size / 8);
    queue_restart_rough(&surveyor->queue, STRAIGHT - 2);
    for (size_t i = 0; i < count; i++) {
        distances[sources[i]] = 0;
        queue_push(&surveyor->queue, 0, sources[i] << DIRECTION_BITS);
    }
    drain(surveyor, distances);
    return !surveyor->queue.failed;
}

bool tile_landmarks_init(Landmarks *landmarks, Terrain terrain)
{
    const Map *map = terrain.board->map;
    Surveyor surveyor = {.terrain = terrain, .settled = bits_new(map->size)};
    LandmarkGraph graph = {map->size, &surveyor, is_walkable, flood_tiles};
    bool ok = surveyor.settled &&
              landmarks_init(landmarks, &graph, LANDMARK_LANES, !map_has(map, ONEWAY));
    free(surveyor.settled);
    queue_free(&surveyor.queue);
    return ok;
}
