#include "map/route.h"

const char *status_name(Status status)
{
    static const char *const NAMES[] = {"reached", "locked", "closest", "none", "error"};
    return NAMES[status];
}

static void forget_replay(Route *route)
{
    route->doors.count = route->keys.count = route->switches.count = route->links.count = 0;
    route->cost = 0;
}

void route_restart(Route *route, Point from)
{
    forget_replay(route);
    route->status = NO_ROUTE;
    route->from = route->to = route->end = route->stop = from;
    route->path.count = route->via_steps.count = route->waypoints.count = 0;
    route->stop_steps = route->impassable_step = 0;
    route->smoothed = route->approximate = false;
    route->walled_off_key = NO_NAME;
    route->at_least = 0;
}

void route_free(Route *route)
{
    free(route->path.items);
    free(route->via_steps.items);
    free(route->doors.items);
    free(route->keys.items);
    free(route->switches.items);
    free(route->links.items);
    free(route->waypoints.items);
    free(route->met.items);
    *route = (Route){0};
}

// On a map of nothing but walls and one floor, counting the steps each way says everything. The
// sums are kept in bytes, a stretch at a time, so that a vector holds many of them.
CPU_DISPATCHED static void replay_by_counting(Route *route, double ground, double diagonal_length)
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
    route->cost = ground * ((double)count - diagonals + diagonals * diagonal_length);
}

static bool record_door(Route *route, const Mechanics *mechanics, RouteEvent step, Encounter door)
{
    if (door.state == DOOR_LOCKED && step.step <= route->stop_steps) {
        route->stop = step.from;
        route->stop_steps = step.step - 1;
    }
    const Kind *kind = door.kind;
    // A door of several tiles is passed once.
    if (kind->object && door.state != DOOR_LOCKED && !door.spent &&
        map_holds(mechanics->map, map_tile(mechanics->map, step.from), kind))
        return true;
    DoorPassed passed = {step.step,
                         step.from,
                         step.at,
                         door.on_edge,
                         door.state,
                         kind->name,
                         .gate = kind->feature == GATE,
                         .spends = kind->spends,
                         .needs =
                             kind->feature == LOCK ? mechanics_keys_needed(mechanics, kind) : 0,
                         .held = door.held,
                         .spent = door.spent};
    return array_push(&route->doors, passed);
}

static bool record_encounters(Route *route, const Mechanics *mechanics, RouteEvent step)
{
    EACH(const Encounter, met, &route->met) {
        step.name = met->kind->name;
        RouteEvents *events = met->kind->feature == KEY ? &route->keys : &route->switches;
        if (is_door(met->kind) ? !record_door(route, mechanics, step, *met)
                               : !array_push(events, step))
            return false;
    }
    return true;
}

static bool replay_step(Route *route, Walker *walker, size_t number)
{
    const Map *map = walker->mechanics->map;
    Direction direction = route->path.items[number - 1];
    RouteEvent step = {number, .from = map_point(map, walker->at)};
    step.name = direction == USE ? map_usable(map, walker->at)->name : NO_NAME;
    double cost;
    if (!walker_step_noting(walker, direction, &route->met, &cost))
        return false;
    step.at = map_point(map, walker->at);
    route->cost += cost;
    return record_encounters(route, walker->mechanics, step) &&
           (direction != USE || array_push(&route->links, step));
}

static bool replay_each_step(Route *route, Walker *walker)
{
    for (size_t done = 0; done < route->path.count;) {
        done += walker_cross_floor(walker, route->path.items + done, route->path.count - done,
                                   &route->cost);
        if (done < route->path.count && !replay_step(route, walker, ++done))
            return false;
    }
    route->end = map_point(walker->mechanics->map, walker->at);
    return true;
}

bool route_replay(Route *route, Walker *walker)
{
    const Map *map = walker->mechanics->map;
    forget_replay(route);
    route->stop_steps = route->path.count;
    if (!walker_start_noting(walker, map_tile(map, route->from), &route->met) ||
        !record_encounters(route, walker->mechanics,
                           (RouteEvent){0, route->from, .from = route->from}))
        return false;

    bool one_floor =
        map->kind_count == FIRST_FREE_KIND + 1 && map->floor_kinds == 1 && !map->own_costs;
    if (one_floor && walker->mechanics->rules.turn_cost == 0) {
        replay_by_counting(route, map->kinds[FIRST_FREE_KIND].cost,
                           rules_diagonal(walker->mechanics->rules));
        walker->at = map_tile(map, route->end);
    } else if (!replay_each_step(route, walker)) {
        return false;
    }
    if (route->stop_steps == route->path.count)
        route->stop = route->end;
    return true;
}

bool route_mark_turns(Route *route)
{
    const Path *path = &route->path;
    const RouteEvent *link = route->links.items;
    Point at = route->from;
    route->waypoints.count = 0;
    for (size_t step = 0, run = 0; step < path->count; step += run) {
        if (!array_push(&route->waypoints, (Waypoint){at, step}))
            return false;
        Direction direction = path->items[step];
        run = direction == USE ? 1 : path_run_length(path, step);
        at = direction == USE ? link++->at : point_along(at, direction, (int)run);
    }
    return array_push(&route->waypoints, (Waypoint){at, path->count});
}

static int step_order(const void *step, const void *event)
{
    size_t wanted = *(const size_t *)step;
    size_t found = ((const RouteEvent *)event)->step;
    return (wanted > found) - (wanted < found);
}

Point route_after_step(const Route *route, Point at, size_t index)
{
    if (route->path.items[index] != USE)
        return point_step(at, route->path.items[index]);
    const RouteEvent *link = bsearch(&(size_t){index + 1}, route->links.items, route->links.count,
                                     sizeof *link, step_order);
    return link ? link->at : at;
}

static const DoorPassed *first_locked_from(const Route *route, size_t step)
{
    EACH(const DoorPassed, door, &route->doors)
        if (door->state == DOOR_LOCKED && door->step >= step)
            return door;
    return NULL;
}

const DoorPassed *route_barring_door(const Route *route)
{
    return first_locked_from(route, 0);
}

const DoorPassed *route_impassable_door(const Route *route)
{
    const DoorPassed *door = first_locked_from(route, route->impassable_step);
    return door != route_barring_door(route) ? door : NULL;
}
