#include "plan/walk.h"

#include <stdio.h>

const char *walk_status_name(WalkStatus status)
{
    static const char *const NAMES[] = {"reached", "locked", "blocked", "short"};
    return NAMES[status];
}

static void describe_door(Buffer *out, const Walker *walker, const Kind *door)
{
    const char *name = map_name(walker->mechanics->map, door->name);
    uint32_t needed = mechanics_keys_needed(walker->mechanics, door);
    if (door->feature == GATE)
        buffer_printf(out, "the %s gate, which is shut", name);
    else if (needed == 1)
        buffer_printf(out, "a lock that needs the %s key", name);
    else
        buffer_printf(out, "a lock that needs %u %s keys, with %u in hand", needed, name,
                      walker_key_count(walker, door->name));
}

static bool explain_refusal(Walk *walk, const Walker *walker, Direction way)
{
    const Mechanics *mechanics = walker->mechanics;
    StepVerdict verdict = rules_judge(mechanics->map, mechanics->rules, walker->at, way);
    Point at = map_point(mechanics->map, walker->at);
    Buffer obstacle = {0};
    walk->status = verdict == STEP_LEGAL ? WALK_LOCKED : WALK_BLOCKED;
    if (verdict == STEP_LEGAL)
        describe_door(&obstacle, walker, walker_barred_by(walker, walker->at, way));
    else
        buffer_text(&obstacle, verdict_text(verdict));
    (void)snprintf(walk->reason, sizeof walk->reason, "step %zu, %s from %d,%d, meets %s",
                   walk->route.path.count + 1, direction_name(way), at.x, at.y,
                   buffer_string(&obstacle));
    bool ok = !obstacle.failed;
    buffer_free(&obstacle);
    return ok;
}

// Copies steps to the route until one is refused.
static bool take_steps(Walk *walk, Walker *walker, const Path *steps)
{
    walker_start(walker, map_tile(walker->mechanics->map, walk->route.from));
    EACH(const uint8_t, step, steps) {
        if (!walker_can_step(walker, *step))
            return explain_refusal(walk, walker, *step);
        walker_step(walker, *step);
        if (!array_push(&walk->route.path, *step))
            return false;
    }
    return true;
}

static bool follow(Walk *walk, Walker *walker, const Mechanics *mechanics, const Names *held,
                   const Path *steps)
{
    if (!walker_init(walker, mechanics, held) || !take_steps(walk, walker, steps))
        return false;
    if (!walker_init(walker, mechanics, held) || !route_replay(&walk->route, walker))
        return false;
    return route_mark_turns(&walk->route);
}

static bool judge_end(Walk *walk, const Map *map, const Points *goals)
{
    Route *route = &walk->route;
    Tiles goal_tiles = {0};
    bool ok = tiles_from_points(&goal_tiles, map, goals->items, goals->count);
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

bool walk_steps(Walk *walk, const Map *map, Rules rules, const Names *held, Point from,
                const Points *goals, const Path *steps)
{
    route_restart(&walk->route, from);
    walk->status = WALK_REACHED;
    walk->reason[0] = '\0';
    Mechanics mechanics;
    Walker walker = {0};
    bool ok = mechanics_init(&mechanics, map, rules, NULL) &&
              follow(walk, &walker, &mechanics, held, steps);
    walker_free(&walker);
    mechanics_free(&mechanics);
    return ok && judge_end(walk, map, goals);
}
