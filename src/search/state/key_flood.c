#include "search/state/key_flood.h"

// A state is a tile in one copy. The copy's number has a bit for each of the names picked up.
typedef struct {
    uint8_t arrival : 3;
    bool seen : 1;
    bool settled : 1;
    bool took_key : 1;
} Mark;

typedef struct {
    SearchGrid grid;
    KeySet held;
    KeySet names;
    GoalSet goal_set;
    double *weights;
    Mark *marks;
    Queue queue;
} Search;

// The bits that stand for these keys in a copy's number; any that is not among the names has none.
static uint32_t copy_of(const Search *search, KeySet keys)
{
    uint32_t copy = 0;
    for (keys &= search->names; keys; keys &= keys - 1)
        copy |= 1U << __builtin_popcountll(search->names & ((keys & -keys) - 1));
    return copy;
}

static void arrive(Search *search, uint32_t copy, Tile tile, double weight, Direction way)
{
    const Map *map = search->grid.table->map;
    uint32_t with_key = copy | copy_of(search, key_given(map_kind(map, tile)));
    uint32_t state = with_key * (uint32_t)map->size + tile;
    Mark *mark = &search->marks[state];
    if (mark->settled || (mark->seen && weight >= search->weights[state]))
        return;
    *mark = (Mark){way & 7, .seen = true, .took_key = with_key != copy};
    search->weights[state] = weight;
    queue_push(&search->queue, weight + goal_set_estimate(&search->goal_set, map_point(map, tile)),
               state);
}

static void expand(Search *search, uint32_t state)
{
    const MoveTable *table = search->grid.table;
    uint32_t copy = state / (uint32_t)table->map->size;
    Tile tile = state % (uint32_t)table->map->size;
    for (Moves moves = table->moves[tile]; moves;) {
        Direction way = moves_take(&moves);
        KeySet needs = step_needs(table->map, tile, way) & ~search->held;
        if (!(needs & ~search->names) && !(copy_of(search, needs) & ~copy))
            arrive(search, copy, map_step(table->map, tile, way),
                   search->weights[state] + weights_step(search->grid.weights, tile, way), way);
    }
}

static bool trace(const Search *search, uint32_t state, Path *path)
{
    const Map *map = search->grid.table->map;
    size_t first = path->count;
    while (search->weights[state] > 0) {
        Mark mark = search->marks[state];
        if (!array_push(path, (uint8_t)mark.arrival))
            return false;
        if (mark.took_key)
            state -= copy_of(search, key_given(map_kind(map, state % (uint32_t)map->size))) *
                     (uint32_t)map->size;
        state = map_step(map, state, opposite(mark.arrival));
    }
    path_reverse_from(path, first);
    return true;
}

static bool run(Search *search, Tile start, const Tiles *goals, Path *path, uint64_t *work)
{
    const MoveTable *table = search->grid.table;
    goal_set_init(&search->goal_set, table->map, table->rules, goals);
    queue_restart(&search->queue, STRAIGHT / 64.0);
    arrive(search, 0, start, 0, NORTH);
    for (uint32_t state = 0; queue_pop(&search->queue, &state);) {
        if (search->marks[state].settled)
            continue;
        search->marks[state].settled = true;
        ++*work;
        if (tiles_contain(goals, state % (uint32_t)table->map->size))
            return !search->queue.failed && trace(search, state, path);
        expand(search, state);
    }
    return false;
}

bool key_flood(SearchGrid grid, Tile start, const Tiles *goals, KeySet held, KeySet names,
               Path *path, uint64_t *work)
{
    Search search = {.grid = grid, .held = held, .names = names & ~held};
    size_t states = (size_t)key_flood_size(grid.table->map, search.names);
    search.weights = memory_alloc(states, sizeof *search.weights);
    search.marks = memory_zeroed(states, sizeof *search.marks);
    bool ok = search.weights && search.marks && run(&search, start, goals, path, work);
    free(search.weights);
    free(search.marks);
    queue_free(&search.queue);
    return ok;
}
