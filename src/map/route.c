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

static bool record(Route *route, const Walker *before, const Walker *after, size_t step,
                   const StepEffect *effect)
{
    Point from = map_point(before->map, before->at);
    Point to = map_point(after->map, after->at);
    for (size_t i = 0; i < LENGTH(effect->doors); i++) {
        DoorMet door = effect->doors[i];
        if (door.state == DOOR_LOCKED && step <= route->stop_steps) {
            route->stop = from;
            route->stop_steps = step - 1;
            route->keys_at_stop = before->keys;
        }
        if (door.kind && !array_push(&route->doors, (DoorPassed){step, from, to, i == 0, door.state,
                                                                 door.kind->name}))
            return false;
    }
    return !effect->taken || array_push(&route->keys, (KeyTaken){step, to, effect->taken});
}

static bool replay_each_step(Route *route, Walker *walker)
{
    StepEffect start = {.taken = walker_start(walker, map_tile(walker->map, route->from))};
    if (!record(route, walker, walker, 0, &start))
        return false;
    route->cost = 0;
    for (size_t step = 1; step <= route->path.count; step++) {
        Walker before = *walker;
        StepEffect effect = walker_step(walker, route->path.items[step - 1]);
        route->cost += effect.cost;
        bool eventful = effect.doors[0].kind || effect.doors[1].kind || effect.taken;
        if (eventful && !record(route, &before, walker, step, &effect))
            return false;
    }
    route->end = map_point(walker->map, walker->at);
    return true;
}

bool route_replay(Route *route, const Map *map, Rules rules, KeySet held)
{
    route->doors.count = route->keys.count = 0;
    route->stop_steps = route->path.count;
    Walker walker = {map, rules, .keys = held};
    const Kind *first = &map->kinds[FIRST_FREE_KIND];
    if (map->kind_count == FIRST_FREE_KIND + 1 && first->feature == FLOOR && !map->own_costs)
        replay_by_counting(route, first->cost);
    else if (!replay_each_step(route, &walker))
        return false;
    if (route->stop_steps == route->path.count) {
        route->stop = route->end;
        route->keys_at_stop = walker.keys;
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
