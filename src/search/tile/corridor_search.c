#include "search/tile/corridor_search.h"

// The layout of a step.
enum { WAY_BITS = 3, WAY_MASK = 7, WEIGHT_SHIFT = 32 };

// Weights are multiplied by this, which keeps a diagonal of four decimals whole.
enum { WEIGHT_SCALE = 50000 };

enum { PREFETCH_STEPS = 16, PREFETCH_TILES = 5 };

// The most steps that one tile adds to a list, and the room that a list starts with.
enum { QUAD = 4, LEAST_ROOM = 1024 };

// By the direction of arrival: every move but the way back.
static const Moves ONWARD[DIRECTION_COUNT] = {0xef, 0xdf, 0xbf, 0x7f, 0xfe, 0xfd, 0xfb, 0xf7};

typedef uint64_t StepQuad __attribute__((vector_size(QUAD * sizeof(uint64_t))));

typedef struct {
    CorridorSearch *search;
    const MoveTable *table;
    const Walker *walker;
    const Tiles *goals;
    uint32_t diagonal;
    Tile end;
    // By a tile's straight moves: what to add to get their steps, all at once. A loop over the
    // moves would be mispredicted at every fork and dead end.
    StepQuad quads[STRAIGHT_MOVES + 1];
} CorridorRun;

// The steps of a list that are still to be taken. Past `limit` there is no room for a quad.
typedef struct {
    uint64_t *first;
    uint64_t *end;
    uint64_t *limit;
} Pending;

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
    for (size_t i = 0; i < LENGTH(search->lists); i++)
        free(search->lists[i].items);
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
    return array_reserve(&search->lists[0], LEAST_ROOM) &&
           array_reserve(&search->lists[1], LEAST_ROOM);
}

// What a move adds to a step whose direction has been cleared.
static ALWAYS_INLINE uint64_t step_change(const CorridorRun *run, Direction way)
{
    uint64_t weight = is_diagonal(way) ? run->diagonal : STRAIGHT * WEIGHT_SCALE;
    return (weight << WEIGHT_SHIFT) + ((uint64_t)run->table->map->offsets[way] << WAY_BITS) + way;
}

static void make_quads(CorridorRun *run)
{
    for (Moves all = STRAIGHT_MOVES; all; all = (Moves)(all - 1) & STRAIGHT_MOVES) {
        int count = 0;
        for (Moves moves = all; moves;)
            run->quads[all][count++] = step_change(run, moves_take(&moves));
    }
}

// Moves the pending steps to the front of their list. The result is zeroed if memory is out.
static Pending make_room(CorridorSteps *list, Pending pending)
{
    size_t count = (size_t)(pending.end - pending.first);
    memmove(list->items, pending.first, count * sizeof *list->items);
    if (!array_reserve(list, QUAD * count))
        return (Pending){0};
    return (Pending){list->items, list->items + count, list->items + list->room - QUAD};
}

static ALWAYS_INLINE bool is_lighter(uint64_t step, uint64_t other)
{
    return (int32_t)((step >> WEIGHT_SHIFT) - (other >> WEIGHT_SHIFT)) < 0;
}

static ALWAYS_INLINE bool take_lightest(Pending *straight, Pending *diagonal, uint64_t *step)
{
    bool has_straight = straight->first < straight->end;
    if (diagonal->first < diagonal->end &&
        (!has_straight || is_lighter(*diagonal->first, *straight->first)))
        *step = *diagonal->first++;
    else if (has_straight)
        *step = *straight->first++;
    else
        return false;
    return true;
}

static ALWAYS_INLINE bool pass_on(const CorridorRun *run, uint64_t here, Moves moves,
                                  Pending *straight, Pending *diagonal)
{
    StepQuad steps = run->quads[moves & STRAIGHT_MOVES] + here;
    memcpy(straight->end, &steps, sizeof steps);
    straight->end += __builtin_popcount(moves & STRAIGHT_MOVES);
    if (moves & DIAGONAL_MOVES) {
        for (moves &= DIAGONAL_MOVES; moves;)
            *diagonal->end++ = here + step_change(run, moves_take(&moves));
        if (diagonal->end > diagonal->limit)
            *diagonal = make_room(&run->search->lists[1], *diagonal);
        if (!diagonal->end)
            return false;
    }
    if (straight->end > straight->limit)
        *straight = make_room(&run->search->lists[0], *straight);
    return straight->end;
}

static bool may_take(const CorridorRun *run, Tile to, Direction way)
{
    const Map *map = run->table->map;
    Tile from = map_step(map, to, opposite(way));
    return !run->walker || step_is_plain(map, from, way) ||
           !walker_barred_by(run->walker, from, way);
}

// Of the goals that are as near as the one that `step` reached, the first in reading order wins.
static void choose_goal(CorridorRun *run, uint64_t step, Pending straight, Pending diagonal)
{
    CorridorSearch *search = run->search;
    run->end = (Tile)step >> WAY_BITS;
    search->marks[run->end] = (uint8_t)(search->stamp | (step & WAY_MASK));
    for (uint64_t next = 0;
         take_lightest(&straight, &diagonal, &next) && !is_lighter(step, next);) {
        Tile tile = (Tile)next >> WAY_BITS;
        if (tile < run->end && tiles_contain(run->goals, tile) &&
            may_take(run, tile, next & WAY_MASK)) {
            search->marks[tile] = (uint8_t)(search->stamp | (next & WAY_MASK));
            run->end = tile;
        }
    }
}

static ALWAYS_INLINE bool search_outward(CorridorRun *run, Tile start, bool has_walker)
{
    CorridorSearch *search = run->search;
    CorridorSteps *lists = search->lists;
    Pending straight = {lists[0].items, lists[0].items, lists[0].items + lists[0].room - QUAD};
    Pending diagonal = {lists[1].items, lists[1].items, lists[1].items + lists[1].room - QUAD};
    const Moves *moves = run->table->moves;
    const int32_t *offsets = run->table->map->offsets;
    Tile last_tile = (Tile)run->table->map->size - 1;
    uint8_t *marks = search->marks;
    uint8_t stamp = search->stamp;
    Tile first_goal = run->goals->items[0];
    Tile goal_range = array_last(run->goals) - first_goal;
    uint64_t work = 0;

    // The goals are marked as if seen, so that one rare branch tests for both.
    EACH(const Tile, goal, run->goals)
        marks[*goal] = stamp;
    marks[start] = stamp;
    bool ok = pass_on(run, start << WAY_BITS, moves[start], &straight, &diagonal);
    for (uint64_t step = 0; ok && take_lightest(&straight, &diagonal, &step); work++) {
        Tile tile = (Tile)step >> WAY_BITS;
        Direction way = step & WAY_MASK;
        if (has_walker && !may_take(run, tile, way))
            continue;
        if (__builtin_expect(marks[tile] >= stamp, 0)) {
            if (tile - first_goal <= goal_range && tiles_contain(run->goals, tile)) {
                choose_goal(run, step, straight, diagonal);
                break;
            }
            search->met_a_loop = true;
            continue;
        }
        marks[tile] = (uint8_t)(stamp | way);
        // What will be wanted soon: a later step's tile or, when there are few, one farther on.
        Tile ahead = straight.end - straight.first > PREFETCH_STEPS
                         ? (Tile)straight.first[PREFETCH_STEPS] >> WAY_BITS
                         : MIN(tile + PREFETCH_TILES * (Tile)offsets[way], last_tile);
        __builtin_prefetch(marks + ahead);
        __builtin_prefetch(moves + ahead);
        ok = pass_on(run, step - way, moves[tile] & ONWARD[way], &straight, &diagonal);
    }
    search->work += work;
    return ok;
}

CPU_DISPATCHED static bool search_from(CorridorRun *run, Tile start)
{
    return run->walker ? search_outward(run, start, true) : search_outward(run, start, false);
}

static bool trace(const uint8_t *marks, const Map *map, Tile start, Tile tile, Path *path)
{
    size_t first = path->count;
    while (tile != start) {
        Direction way = marks[tile] & WAY_MASK;
        if (!array_push(path, (uint8_t)way))
            return false;
        tile -= (Tile)map->offsets[way];
        __builtin_prefetch(marks +
                           MIN(tile - PREFETCH_TILES * (Tile)map->offsets[way], map->size - 1));
    }
    path_reverse_from(path, first);
    return true;
}

bool corridor_search_to_goals(CorridorSearch *search, const MoveTable *table, const Walker *walker,
                              Tile start, const Tiles *goals, Path *path, Tile *end)
{
    *end = start;
    search->met_a_loop = false;
    if (tiles_contain(goals, start))
        return true;
    CorridorRun run = {search, table, walker, goals,
                       (uint32_t)llround(weights_diagonal(table->rules) * WEIGHT_SCALE)};
    make_quads(&run);
    if (!begin(search, table->map) || !search_from(&run, start))
        return false;

    *end = run.end;
    return !run.end || trace(search->marks, table->map, start, run.end, path);
}
