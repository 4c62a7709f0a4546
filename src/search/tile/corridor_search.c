#include "search/tile/corridor_search.h"

#include "search/sample.h"

enum { WAY_BITS = 3, WAY_MASK = 7, SAMPLE_SIZE = 512, PREFETCH_AHEAD = 12, WORTH_MOVING = 1024 };

// Four steps, added and stored as one.
typedef uint32_t StepQuad __attribute__((vector_size(16)));

typedef struct {
    CorridorSearch *search;
    const MoveTable *table;
    const Walker *walker;
    const Tiles *goals;
    GoalSet *goal_set;
    // By a tile's straight moves: what to add to the tile to get the steps. A loop over the moves
    // would mispredict at every fork and dead end.
    StepQuad quads[STRAIGHT_MOVES + 1];
} CorridorRun;

bool corridor_map_is_narrow(const MoveTable *table)
{
    int open = 0;
    int forks = 0;
    for (uint32_t i = 1; i <= MIN(SAMPLE_SIZE, table->map->size); i++) {
        Moves moves = table->moves[sample_evenly(i, table->map->size)] & STRAIGHT_MOVES;
        open += moves != 0;
        moves &= (Moves)(moves - 1);
        forks += (moves & (moves - 1)) != 0;
    }
    return 5 * forks < 2 * open;
}

bool corridor_weights_suit(const Weights *weights)
{
    for (int number = FIRST_FREE_KIND; number < weights->map->kind_count; number++)
        if (weights->map->kinds[number].toll > 0)
            return false;
    return weights->highest_ground == 1;
}

void corridor_search_free(CorridorSearch *search)
{
    free(search->marks);
    for (size_t i = 0; i < LENGTH(search->lists); i++) {
        free(search->lists[i].steps.items);
        free(search->lists[i].batches.items);
    }
    *search = (CorridorSearch){.work = search->work};
}

static bool begin(CorridorSearch *search, const Map *map)
{
    if (map->size > search->room) {
        corridor_search_free(search);
        search->marks = memory_zeroed(map->size, 1);
        if (!search->marks)
            return false;
        search->room = map->size;
    }
    search->stamp += 1 << WAY_BITS;
    if (search->stamp == 0) {
        memset(search->marks, 0, search->room);
        search->stamp = 1 << WAY_BITS;
    }
    for (StepList *list = search->lists; list < search->lists + LENGTH(search->lists); list++)
        list->steps.count = list->first_step = list->batches.count = list->first_batch = 0;
    return true;
}

static ALWAYS_INLINE uint32_t step_from(const Map *map, Tile tile, Direction way)
{
    return map_step(map, tile, way) << WAY_BITS | way;
}

static void make_quads(CorridorRun *run)
{
    for (Moves all = STRAIGHT_MOVES; all; all = (Moves)(all - 1) & STRAIGHT_MOVES) {
        int count = 0;
        for (Moves moves = all; moves;)
            run->quads[all][count++] = step_from(run->table->map, 0, moves_take(&moves));
    }
}

// Drops what has been taken once that is most of the list, and makes room for one more batch.
static ALWAYS_INLINE bool make_room(StepList *list, size_t steps)
{
    if (list->first_step > MAX(list->steps.count / 4 * 3, WORTH_MOVING)) {
        list->steps.count -= list->first_step;
        list->batches.count -= list->first_batch;
        memmove(list->steps.items, list->steps.items + list->first_step,
                list->steps.count * sizeof(uint32_t));
        memmove(list->batches.items, list->batches.items + list->first_batch,
                list->batches.count * sizeof(StepBatch));
        list->first_step = list->first_batch = 0;
    }
    return array_reserve(&list->steps, steps) && array_reserve(&list->batches, 1);
}

static ALWAYS_INLINE int64_t next_weight(const StepList *list)
{
    return list->first_batch < list->batches.count ? list->batches.items[list->first_batch].weight
                                                   : INT64_MAX;
}

// Closes the batch of the steps that have been written up to `end`.
static ALWAYS_INLINE void add_batch(StepList *list, const uint32_t *end, int64_t weight)
{
    size_t count = (size_t)(end - list->steps.items) - list->steps.count;
    list->batches.items[list->batches.count] = (StepBatch){weight, count};
    list->batches.count += count > 0;
    list->steps.count += count;
}

static ALWAYS_INLINE void pass_on(const CorridorRun *run, Tile tile, Moves moves, uint32_t *ends[2])
{
    StepQuad steps = run->quads[moves & STRAIGHT_MOVES] + (tile << WAY_BITS);
    memcpy(ends[0], &steps, sizeof steps);
    ends[0] += __builtin_popcount(moves & STRAIGHT_MOVES);
    for (moves &= DIAGONAL_MOVES; moves;)
        *ends[1]++ = step_from(run->table->map, tile, moves_take(&moves));
}

// Takes a list's first batch, and writes the steps that follow from it at `ends`.
static ALWAYS_INLINE void take_batch(const CorridorRun *run, StepList *list, const Walker *walker,
                                     uint32_t *ends[2])
{
    const Map *map = run->table->map;
    const Moves *moves = run->table->moves;
    uint8_t *marks = run->search->marks;
    uint8_t stamp = run->search->stamp;
    Tile first_goal = run->goals->items[0];
    Tile goal_range = array_last(run->goals) - first_goal;
    StepBatch batch = list->batches.items[list->first_batch++];
    const uint32_t *steps = list->steps.items + list->first_step;
    list->first_step += batch.count;
    run->search->work += batch.count;
    for (size_t i = 0; i < batch.count; i++) {
        if (i + PREFETCH_AHEAD < batch.count) {
            __builtin_prefetch(marks + (steps[i + PREFETCH_AHEAD] >> WAY_BITS));
            __builtin_prefetch(moves + (steps[i + PREFETCH_AHEAD] >> WAY_BITS));
        }
        Tile tile = steps[i] >> WAY_BITS;
        Direction way = steps[i] & WAY_MASK;
        if (marks[tile] >= stamp)
            continue;
        Tile from = map_step(map, tile, opposite(way));
        if (walker && !step_is_plain(map, from, way) && walker_barred_by(walker, from, way))
            continue;
        marks[tile] = (uint8_t)(stamp | way);
        if (tile - first_goal <= goal_range && tiles_contain(run->goals, tile))
            (void)goal_set_offer(run->goal_set, tile, (double)batch.weight);
        pass_on(run, tile, moves[tile] & (Moves)~move_of(opposite(way)), ends);
    }
}

static ALWAYS_INLINE bool spread(const CorridorRun *run, const Walker *walker, Tile start)
{
    StepList *lists = run->search->lists;
    for (int64_t weight = 0; weight < INT64_MAX && (double)weight < run->goal_set->cutoff;
         weight = MIN(next_weight(&lists[0]), next_weight(&lists[1]))) {
        // A step leads to at most four of each kind.
        size_t most = 4 * (1 + lists[0].steps.count - lists[0].first_step + lists[1].steps.count -
                           lists[1].first_step);
        if (!make_room(&lists[0], most) || !make_room(&lists[1], most))
            return false;
        uint32_t *ends[2] = {lists[0].steps.items + lists[0].steps.count,
                             lists[1].steps.items + lists[1].steps.count};
        if (weight == 0)
            pass_on(run, start, run->table->moves[start], ends);
        for (int i = 0; i < 2; i++)
            if (next_weight(&lists[i]) == weight)
                take_batch(run, &lists[i], walker, ends);
        add_batch(&lists[0], ends[0], weight + STRAIGHT);
        add_batch(&lists[1], ends[1], weight + DIAGONAL);
    }
    return true;
}

CPU_DISPATCHED static bool spread_from(const CorridorRun *run, Tile start)
{
    return run->walker ? spread(run, run->walker, start) : spread(run, NULL, start);
}

bool corridor_search_to_goals(CorridorSearch *search, const MoveTable *table, const Walker *walker,
                              Tile start, const Tiles *goals, GoalSet *goal_set, Path *path)
{
    CorridorRun run = {search, table, walker, goals, goal_set};
    if (!begin(search, table->map))
        return false;
    make_quads(&run);
    search->marks[start] = search->stamp;
    if (tiles_contain(goals, start))
        (void)goal_set_offer(goal_set, start, 0);
    if (!spread_from(&run, start))
        return false;

    size_t first = path->count;
    for (Tile tile = goal_set->goal; tile && tile != start;) {
        Direction way = search->marks[tile] & WAY_MASK;
        if (!array_push(path, (uint8_t)way))
            return false;
        tile = map_step(table->map, tile, opposite(way));
    }
    path_reverse_from(path, first);
    return true;
}
