#include "map/route.h"

const char *status_name(Status status)
{
    static const char *const NAMES[] = {"reached", "locked", "closest", "none", "error"};
    return NAMES[status];
}

void route_restart(Route *route, Point from)
{
    route->status = NO_ROUTE;
    route->from = route->to = route->end = route->stop = from;
    route->path.count = route->via_steps.count = route->waypoints.count = 0;
    route->doors.count = route->keys.count = route->stop_steps = 0;
    route->cost = 0;
    route->smoothed = false;
}

void route_free(Route *route)
{
    free(route->path.items);
    free(route->via_steps.items);
    free(route->doors.items);
    free(route->keys.items);
    free(route->waypoints.items);
    *route = (Route){0};
}

// On a map of nothing but walls and one floor, counting the steps each way says everything. The
// sums are kept in bytes, a stretch at a time, so that a vector holds many of them.
CPU_DISPATCHED static void replay_by_counting(Route *route, double ground)
{
    enum { STRETCH = 96 };
    const uint8_t *steps = route->path.items;
    size_t count = route->path.count;
    int diagonals = 0;
    route->end = route->from;
    for (size_t first = 0; first < count; first += STRETCH) {
        uint8_t diagonal = 0;
        uint8_t east = 0;
        uint8_t south = 0;
        for (size_t i = first; i < MIN(count, first + STRETCH); i++) {
            diagonal += steps[i] & 1;
            east += (uint8_t)(((uint8_t)(steps[i] - NORTHEAST) < 3) - (steps[i] >= SOUTHWEST));
            south += (uint8_t)(((uint8_t)(steps[i] - SOUTHEAST) < 3) - (((steps[i] + 1) & 7) < 3));
        }
        diagonals += diagonal;
        route->end.x += (int8_t)east;
        route->end.y += (int8_t)south;
    }
    route->cost = ground * ((double)count - diagonals + diagonals * M_SQRT2);
}

static bool pass_door(Route *route, const Kind *door, DoorPassed passed, KeySet held)
{
    if (!is_door(door))
        return true;
    passed.key = key_needed(door);
    passed.state = !passed.key ? DOOR_UNLOCKED : passed.key & held ? DOOR_OPENED : DOOR_LOCKED;
    if (passed.state == DOOR_LOCKED && passed.step <= route->stop_steps) {
        route->stop = passed.from;
        route->stop_steps = passed.step - 1;
        route->keys_at_stop = held;
    }
    return array_push(&route->doors, passed);
}

static bool take_key(Route *route, const Map *map, Tile tile, size_t step, KeySet *held)
{
    KeySet key = key_given(map_kind(map, tile)) & ~*held;
    *held |= key;
    return !key || array_push(&route->keys, (KeyTaken){step, map_point(map, tile), key});
}

static bool replay_each_step(Route *route, const Map *map, Rules rules, KeySet *held)
{
    Tile tile = map_tile(map, route->from);
    double cost = 0;
    if (!take_key(route, map, tile, 0, held))
        return false;
    for (size_t step = 1; step <= route->path.count; step++) {
        Direction direction = route->path.items[step - 1];
        Tile next = map_step(map, tile, direction);
        const Kind *edge = step_edge(map, tile, direction);
        cost += step_cost(map, rules, tile, direction);
        if (edge->feature != FLOOR || map_kind(map, next)->feature != FLOOR) {
            DoorPassed on_tile = {step, map_point(map, tile), map_point(map, next),
                                  .on_edge = false};
            DoorPassed on_edge = on_tile;
            on_edge.on_edge = true;
            if (!pass_door(route, edge, on_edge, *held) ||
                !pass_door(route, map_kind(map, next), on_tile, *held) ||
                !take_key(route, map, next, step, held))
                return false;
        }
        tile = next;
    }
    route->cost = cost;
    route->end = map_point(map, tile);
    return true;
}

bool route_replay(Route *route, const Map *map, Rules rules, KeySet held)
{
    route->doors.count = route->keys.count = 0;
    route->stop_steps = route->path.count;
    const Kind *first = &map->kinds[FIRST_FREE_KIND];
    if (map->kind_count == FIRST_FREE_KIND + 1 && first->feature == FLOOR && !map->own_costs)
        replay_by_counting(route, first->cost);
    else if (!replay_each_step(route, map, rules, &held))
        return false;
    if (route->stop_steps == route->path.count) {
        route->stop = route->end;
        route->keys_at_stop = held;
    }
    return true;
}

bool route_mark_turns(Route *route)
{
    const Path *path = &route->path;
    Point at = route->from;
    route->waypoints.count = 0;
    for (size_t step = 0; step < path->count; step++) {
        bool turns = step == 0 || path->items[step] != path->items[step - 1];
        if (turns && !array_push(&route->waypoints, (Waypoint){at, step}))
            return false;
        at = point_step(at, path->items[step]);
    }
    return array_push(&route->waypoints, (Waypoint){at, path->count});
}

const DoorPassed *route_barring_door(const Route *route)
{
    EACH(const DoorPassed, door, &route->doors)
        if (door->state == DOOR_LOCKED)
            return door;
    return NULL;
}
