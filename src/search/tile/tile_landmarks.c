#include "search/tile/tile_landmarks.h"

// These floods cover the whole map many times, so they are a TileSearch cut down to five bytes a
// tile. A mark is the direction of arrival, or this.
enum { SETTLED = DIRECTION_COUNT };

typedef struct {
    SearchGrid grid;
    uint8_t *marks;
    Queue queue;
} Surveyor;

static bool is_walkable(const void *context, uint32_t tile)
{
    return !map_is_wall(((const Surveyor *)context)->grid.table->map, tile);
}

static ALWAYS_INLINE void expand(Surveyor *surveyor, Tile tile, Direction arrival,
                                 int32_t *distances)
{
    const MoveTable *table = surveyor->grid.table;
    const Weights *weights = surveyor->grid.weights;
    int32_t so_far = distances[tile];
    bool even = surveyor->grid.even[tile] && so_far > 0;
    double ground = weights->ground[table->map->tiles[tile]];
    for (Moves moves = even ? onward_moves(table->rules, arrival) : table->moves[tile]; moves;) {
        Direction direction = moves_take(&moves);
        Tile next = map_step(table->map, tile, direction);
        if (distances[next] <= so_far)
            continue;
        double step =
            even ? step_length(direction) * ground : weights_symmetric(weights, tile, direction);
        int64_t distance = so_far + (int64_t)step;
        int run =
            even && onward_moves(table->rules, direction) == move_of(direction) ? LONGEST_RUN : 1;
        for (; distance < distances[next]; distance += (int64_t)step) {
            distances[next] = (int32_t)distance;
            surveyor->marks[next] = (uint8_t)direction;
            if (--run == 0 || !surveyor->grid.even[next]) {
                queue_push(&surveyor->queue, (double)distance, next);
                break;
            }
            next = map_step(table->map, next, direction);
        }
    }
}

CPU_DISPATCHED static void drain(Surveyor *surveyor, int32_t *distances)
{
    for (Tile tile = 0; queue_pop(&surveyor->queue, &tile);) {
        uint8_t mark = surveyor->marks[tile];
        surveyor->marks[tile] = SETTLED;
        if (mark != SETTLED)
            expand(surveyor, tile, mark, distances);
    }
}

static bool flood_tiles(void *context, const uint32_t *sources, size_t count, int32_t *distances)
{
    Surveyor *surveyor = context;
    queue_restart_rough(&surveyor->queue, STRAIGHT - 2);
    for (size_t i = 0; i < count; i++) {
        distances[sources[i]] = 0;
        surveyor->marks[sources[i]] = NORTH;
        queue_push(&surveyor->queue, 0, sources[i]);
    }
    drain(surveyor, distances);
    return !surveyor->queue.failed;
}

bool tile_landmarks_init(Landmarks *landmarks, SearchGrid grid)
{
    const Map *map = grid.table->map;
    Surveyor surveyor = {.grid = grid, .marks = memory_alloc(map->size, 1)};
    LandmarkGraph graph = {map->size, &surveyor, is_walkable, flood_tiles};
    bool ok = surveyor.marks && landmarks_init(landmarks, &graph, LANDMARK_LANES,
                                               traits_have(grid.table->traits, TRAIT_REVERSIBLE));
    free(surveyor.marks);
    queue_free(&surveyor.queue);
    return ok;
}
