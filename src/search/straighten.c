#include "search/straighten.h"

#include "search/goal_set.h"

// Steps over floor in two directions only. Any order of them ends on the same tile.
typedef struct {
    const MoveTable *table;
    Tile start;
    uint8_t *steps;
    size_t count;
} Staircase;

static bool is_floor_step(const Map *map, Tile tile, Direction way)
{
    return way != USE && map_kind(map, map_step(map, tile, way))->feature == FLOOR &&
           step_edge(map, tile, way)->feature == FLOOR;
}

// The cost of two legs, or INFINITY unless they keep to floor.
static double legs_cost(const MoveTable *table, Tile tile, Leg first, Leg second)
{
    const Map *map = table->map;
    double cost = 0;
    for (int step = 0; step < first.steps + second.steps; step++) {
        Direction way = step < first.steps ? first.direction : second.direction;
        if (!move_table_allows(table, tile, way) || !is_floor_step(map, tile, way))
            return INFINITY;
        cost += step_cost(map, table->rules, tile, way);
        tile = map_step(map, tile, way);
    }
    return cost;
}

// How many steps the first `*legs` legs take. Lowers `*legs` if there are fewer.
static size_t measure_legs(Staircase stairs, size_t *legs)
{
    size_t seen = 1;
    size_t steps = 1;
    for (; steps < stairs.count; steps++)
        if (stairs.steps[steps] != stairs.steps[steps - 1] && ++seen > *legs)
            return steps;
    *legs = seen;
    return steps;
}

// Turns the first few legs into two, if that costs no more.
static bool merge_legs(Staircase stairs, size_t legs)
{
    const MoveTable *table = stairs.table;
    size_t count = measure_legs(stairs, &legs);
    if (legs < 3)
        return false;
    Leg own[2] = {{stairs.steps[0], 0}, {NORTH, 0}};
    double cost = 0;
    Tile tile = stairs.start;
    for (size_t i = 0; i < count; i++) {
        Leg *leg = &own[stairs.steps[i] != stairs.steps[0]];
        *leg = (Leg){stairs.steps[i], leg->steps + 1};
        cost += step_cost(table->map, table->rules, tile, leg->direction);
        tile = map_step(table->map, tile, leg->direction);
    }
    for (int lead = 0; lead < 2; lead++) {
        if (!clearly_less(cost, legs_cost(table, stairs.start, own[lead], own[!lead]))) {
            memset(stairs.steps, (int)own[!lead].direction, count);
            memset(stairs.steps, (int)own[lead].direction, (size_t)own[lead].steps);
            return true;
        }
    }
    return false;
}

static void straighten_staircase(Staircase stairs)
{
    if (merge_legs(stairs, SIZE_MAX))
        return;
    // Doubling the window after each success keeps a long staircase from taking quadratic time.
    for (size_t window = 3; stairs.count > 0;) {
        if (merge_legs(stairs, window)) {
            window *= 2;
        } else if (window > 3) {
            window = 3;
        } else {
            size_t steps = measure_legs(stairs, &(size_t){1});
            stairs.start += (Tile)steps * (Tile)stairs.table->map->offsets[stairs.steps[0]];
            stairs.steps += steps;
            stairs.count -= steps;
        }
    }
}

void straighten(const MoveTable *table, Tile start, Path *path, size_t first)
{
    const Map *map = table->map;
    while (first < path->count) {
        Staircase stairs = {table, start, path->items + first, 0};
        Moves used = 0;
        for (Tile tile = start; first + stairs.count < path->count; stairs.count++) {
            Direction way = stairs.steps[stairs.count];
            used |= move_of(way & 7);
            if (__builtin_popcount(used) > 2 || !is_floor_step(map, tile, way))
                break;
            tile = map_step(map, tile, way);
        }
        straighten_staircase(stairs);

        // The last leg may also begin the next staircase.
        size_t done = stairs.count;
        while (done > 0 && stairs.steps[done - 1] == stairs.steps[stairs.count - 1])
            done--;
        if (done == 0)
            done = MAX(stairs.count, 1);
        for (size_t i = 0; i < done; i++)
            start = step_target(map, start, path->items[first++]);
    }
}
