#include "plan/straighten.h"

#include "search/goal_set.h"

// Steps over floor in two directions only. Any order of them ends on the same tile.
typedef struct {
    const MoveTable *table;
    Tile start;
    uint8_t *steps;
    size_t count;
} Stretch;

// The cost of two legs, or INFINITY unless they keep to floor.
static double legs_cost(const MoveTable *table, Tile tile, Leg first, Leg second)
{
    const Map *map = table->map;
    double cost = 0;
    for (int step = 0; step < first.steps + second.steps; step++) {
        Direction way = step < first.steps ? first.direction : second.direction;
        Tile next = map_step(map, tile, way);
        if (!move_table_allows(table, tile, way) || map_kind(map, next)->feature != FLOOR ||
            step_edge(map, tile, way)->feature != FLOOR)
            return INFINITY;
        cost += step_cost(map, table->rules, tile, way);
        tile = next;
    }
    return cost;
}

// How many steps the first `*legs` legs take. Lowers `*legs` if there are fewer.
static size_t measure_legs(Stretch stretch, size_t *legs)
{
    size_t seen = 1;
    size_t steps = 1;
    for (; steps < stretch.count; steps++)
        if (stretch.steps[steps] != stretch.steps[steps - 1] && ++seen > *legs)
            return steps;
    *legs = seen;
    return steps;
}

// Turns the first few legs into two, if that costs no more.
static bool merge_legs(Stretch stretch, size_t legs)
{
    const MoveTable *table = stretch.table;
    size_t count = measure_legs(stretch, &legs);
    if (legs < 3)
        return false;
    Leg own[2] = {{stretch.steps[0], 0}, {NORTH, 0}};
    double cost = 0;
    Tile tile = stretch.start;
    for (size_t i = 0; i < count; i++) {
        Leg *leg = &own[stretch.steps[i] != stretch.steps[0]];
        *leg = (Leg){stretch.steps[i], leg->steps + 1};
        cost += step_cost(table->map, table->rules, tile, leg->direction);
        tile = map_step(table->map, tile, leg->direction);
    }
    for (int lead = 0; lead < 2; lead++) {
        if (!clearly_less(cost, legs_cost(table, stretch.start, own[lead], own[!lead]))) {
            memset(stretch.steps, (int)own[!lead].direction, count);
            memset(stretch.steps, (int)own[lead].direction, (size_t)own[lead].steps);
            return true;
        }
    }
    return false;
}

static void straighten_stretch(Stretch stretch)
{
    if (merge_legs(stretch, SIZE_MAX))
        return;
    // Doubling the bite after each success keeps a long staircase from taking quadratic time.
    for (size_t bite = 3; stretch.count > 0;) {
        if (merge_legs(stretch, bite)) {
            bite *= 2;
        } else if (bite > 3) {
            bite = 3;
        } else {
            size_t steps = measure_legs(stretch, &(size_t){1});
            stretch.start += (Tile)steps * (Tile)stretch.table->map->offsets[stretch.steps[0]];
            stretch.steps += steps;
            stretch.count -= steps;
        }
    }
}

void straighten(const MoveTable *table, Tile start, Path *path, size_t first)
{
    const Map *map = table->map;
    while (first < path->count) {
        Stretch stretch = {table, start, path->items + first, 0};
        Moves used = 0;
        for (Tile tile = start; first + stretch.count < path->count; stretch.count++) {
            Direction way = stretch.steps[stretch.count];
            Moves with = used | move_of(way);
            Moves but_one = with & (with - 1);
            Tile next = map_step(map, tile, way);
            if (but_one & (but_one - 1) || map_kind(map, next)->feature != FLOOR ||
                step_edge(map, tile, way)->feature != FLOOR)
                break;
            used = with;
            tile = next;
        }
        straighten_stretch(stretch);

        // The last leg may also begin the next stretch.
        size_t done = stretch.count;
        while (done > 0 && stretch.steps[done - 1] == stretch.steps[stretch.count - 1])
            done--;
        if (done == 0)
            done = MAX(stretch.count, 1);
        for (size_t i = 0; i < done; i++)
            start = map_step(map, start, path->items[first++]);
    }
}
