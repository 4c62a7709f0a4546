#include "plan/walk.h"

#include <stdio.h>

const char *walk_status_name(WalkStatus status)
{
    static const char *const NAMES[] = {"reached", "locked", "blocked", "short"};
    return NAMES[status];
}

// Takes steps until one is refused, and says why. Returns how many it took.
static size_t take_steps(Walk *walk, Walker walker, const Path *steps)
{
    const Map *map = walker.map;
    walker_start(&walker, map_tile(map, walk->route.from));
    for (size_t step = 0; step < steps->count; step++) {
        Direction way = steps->items[step];
        StepVerdict verdict = rules_judge(map, walker.rules, walker.at, way);
        const Kind *lock = verdict == STEP_LEGAL ? walker_barred_by(&walker, walker.at, way) : NULL;
        if (verdict != STEP_LEGAL || lock) {
            Point at = map_point(map, walker.at);
            walk->status = lock ? WALK_LOCKED : WALK_BLOCKED;
            (void)snprintf(walk->reason, sizeof walk->reason, "step %zu, %s from %d,%d, meets %s%s",
                           step + 1, direction_name(way), at.x, at.y,
                           lock ? "a lock that needs the key " : verdict_text(verdict),
                           lock ? map_name(map, lock->name) : "");
            return step;
        }
        walker_step(&walker, way);
    }
    return steps->count;
}

bool walk_steps(Walk *walk, const Map *map, Rules rules, KeySet held, Point from,
                const Points *goals, const Path *steps)
{
    Route *route = &walk->route;
    route_restart(route, from);
    walk->status = WALK_REACHED;
    walk->reason[0] = '\0';
    size_t taken = take_steps(walk, (Walker){map, rules, .keys = held}, steps);
    Tiles goal_tiles = {0};
    bool ok = tiles_from_points(&goal_tiles, map, goals->items, goals->count);
    for (size_t step = 0; step < taken; step++)
        ok = ok && array_push(&route->path, steps->items[step]);
    ok = ok && route_replay(route, map, rules, held) && route_mark_turns(route);
    if (ok)
        route->to = map_point(map, tiles_nearest(&goal_tiles, map, map_tile(map, route->end)));
    free(goal_tiles.items);

    if (walk->status == WALK_REACHED && !point_equals(route->end, route->to)) {
        walk->status = WALK_SHORT;
        (void)snprintf(walk->reason, sizeof walk->reason,
                       "the directions end at %d,%d, and the goal is at %d,%d", route->end.x,
                       route->end.y, route->to.x, route->to.y);
    }
    route->status = walk->status == WALK_REACHED ? REACHED : CLOSEST;
    return ok;
}
