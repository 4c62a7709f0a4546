#include "search/straighten.h"

#include "search/goal_set.h"

enum { MOST_LEGS = 256 };

// Legs over floor that alternate between two directions. Any order of their steps ends on the same
// tile.
typedef struct {
    const MoveTable *table;
    bool is_bare; // the map is only walls and one floor, so any legal steps will do
    Tile start;
    uint8_t *steps;
    Leg *legs;
    size_t leg_count;
} Staircase;

static ALWAYS_INLINE Tile leg_end(const Map *map, Tile start, Leg leg)
{
    return start + (Tile)leg.steps * (Tile)map->offsets[leg.direction];
}

static ALWAYS_INLINE bool leg_is_legal(const MoveTable *table, Tile start, Leg leg)
{
    const Moves *moves = table->moves + start;
    ptrdiff_t offset = table->map->offsets[leg.direction];
    for (int step = 0; step < leg.steps; step++, moves += offset)
        if (!(*moves & move_of(leg.direction)))
            return false;
    return true;
}

// How many of the steps are like the first, looking at eight at a time.
static ALWAYS_INLINE int run_length(const uint8_t *steps, const uint8_t *end)
{
    const uint8_t *at = steps;
    for (uint64_t eight = 0; end - at >= (ptrdiff_t)sizeof eight; at += sizeof eight) {
        memcpy(&eight, at, sizeof eight);
        uint64_t differ = le64toh(eight) ^ *steps * 0x0101010101010101U;
        if (differ)
            return (int)(at - steps) + __builtin_ctzll(differ) / 8;
    }
    while (at < end && *at == *steps)
        at++;
    return (int)(at - steps);
}

// How many of a leg's steps are taken before one that meets anything but floor.
static int floor_steps(const Map *map, Tile tile, Leg leg)
{
    int step = 0;
    for (; step < leg.steps; step++) {
        Tile next = map_step(map, tile, leg.direction);
        if (map_kind(map, next)->feature != FLOOR ||
            step_edge(map, tile, leg.direction)->feature != FLOOR)
            break;
        tile = next;
    }
    return step;
}

static double legs_cost(const MoveTable *table, Tile tile, const Leg *legs, size_t count)
{
    double cost = 0;
    for (const Leg *leg = legs; leg < legs + count; leg++) {
        for (int step = 0; step < leg->steps; step++) {
            cost += step_cost(table->map, table->rules, tile, leg->direction);
            tile = map_step(table->map, tile, leg->direction);
        }
    }
    return cost;
}

// Whether the two legs can stand in for the staircase's first `count`.
static ALWAYS_INLINE bool can_replace(const Staircase *stairs, size_t count, const Leg two[2])
{
    const MoveTable *table = stairs->table;
    const Map *map = table->map;
    Tile turn = leg_end(map, stairs->start, two[0]);
    // Where they run along the staircase's first or last leg, they are known to be legal.
    Leg first = stairs->legs[0];
    Leg last = stairs->legs[count - 1];
    first.steps = first.direction == two[0].direction ? first.steps : 0;
    last.steps = last.direction == two[1].direction ? last.steps : 0;
    if (turn >= map->size || !move_table_allows(table, turn, two[1].direction) ||
        !leg_is_legal(table, leg_end(map, stairs->start, first),
                      (Leg){two[0].direction, two[0].steps - first.steps}) ||
        !leg_is_legal(table, turn, (Leg){two[1].direction, two[1].steps - last.steps}))
        return false;
    if (stairs->is_bare)
        return true;
    if (floor_steps(map, stairs->start, two[0]) < two[0].steps ||
        floor_steps(map, turn, two[1]) < two[1].steps)
        return false;
    return traits_have(table->traits, TRAIT_ONE_COST) ||
           !clearly_less(legs_cost(table, stairs->start, stairs->legs, count),
                         legs_cost(table, stairs->start, two, 2));
}

static ALWAYS_INLINE void drop_legs(Staircase *stairs, size_t count)
{
    stairs->legs += count;
    stairs->leg_count -= count;
}

// Turns the first `count` legs into two, if that costs no more.
static ALWAYS_INLINE bool merge_legs(Staircase *stairs, size_t count)
{
    Leg *legs = stairs->legs;
    Leg two[2] = {legs[0], legs[1]};
    for (size_t i = 2; i < count; i++)
        two[i % 2].steps += legs[i].steps;
    if (!can_replace(stairs, count, two)) {
        Leg first = two[0];
        two[0] = two[1];
        two[1] = first;
        if (!can_replace(stairs, count, two))
            return false;
    }
    memset(stairs->steps, (int)two[0].direction, (size_t)two[0].steps);
    memset(stairs->steps + two[0].steps, (int)two[1].direction, (size_t)two[1].steps);
    if (count < stairs->leg_count && legs[count].direction == two[1].direction)
        two[1].steps += legs[count++].steps;
    drop_legs(stairs, count - 2);
    memcpy(stairs->legs, two, sizeof two);
    return true;
}

static ALWAYS_INLINE void pass_leg(Staircase *stairs)
{
    stairs->start = leg_end(stairs->table->map, stairs->start, stairs->legs[0]);
    stairs->steps += stairs->legs[0].steps;
    drop_legs(stairs, 1);
}

// Leaves the last two legs. It tries all at once, and then a window that doubles with each success,
// which keeps a long staircase from taking quadratic time.
static ALWAYS_INLINE void straighten_staircase(Staircase *stairs)
{
    for (size_t window = MOST_LEGS; stairs->leg_count > 2;) {
        window = MIN(window, stairs->leg_count);
        if (merge_legs(stairs, window))
            window *= 2;
        else if (window > 3)
            window = 3;
        else
            pass_leg(stairs);
    }
}

CPU_DISPATCHED static void straighten_steps(Staircase stairs, const uint8_t *end)
{
    const Map *map = stairs.table->map;
    Leg legs[MOST_LEGS];
    stairs.legs = legs;
    Tile tile = stairs.start;
    for (uint8_t *at = stairs.steps; at < end;) {
        Leg leg = {*at, *at == USE ? 0 : run_length(at, end)};
        if (!stairs.is_bare)
            leg.steps = floor_steps(map, tile, leg);
        size_t count = stairs.leg_count;
        if (leg.steps == 0 || count == MOST_LEGS ||
            (count > 1 && legs[count - 2].direction != leg.direction)) {
            straighten_staircase(&stairs);
            // The last leg may also begin the next staircase, and the last two may go on with it.
            if (stairs.leg_count == 2 && stairs.legs[0].direction != leg.direction)
                pass_leg(&stairs);
            memmove(legs, stairs.legs, MIN(stairs.leg_count, 2) * sizeof *legs);
            stairs.legs = legs;
        }
        if (leg.steps == 0) {
            stairs.start = tile = step_target(map, tile, *at++);
            stairs.steps = at;
            stairs.leg_count = 0;
            continue;
        }
        if (stairs.leg_count > 0 && legs[stairs.leg_count - 1].direction == leg.direction)
            legs[stairs.leg_count - 1].steps += leg.steps;
        else
            legs[stairs.leg_count++] = leg;
        tile = leg_end(map, tile, leg);
        at += leg.steps;
    }
    straighten_staircase(&stairs);
}

void straighten_path(const MoveTable *table, Tile start, Path *path, size_t first)
{
    bool is_bare = traits_have(table->traits, TRAIT_ONE_COST) &&
                   !(table->map->features & ~(1U << FLOOR | 1U << WALL));
    if (path->count - first > 2)
        straighten_steps((Staircase){table, is_bare, start, path->items + first},
                         path->items + path->count);
}
