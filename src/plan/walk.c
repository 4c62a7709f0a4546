#include "plan/walk.h"

#include "map/atlas.h"
#include "plan/range.h"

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
    StepVerdict verdict = walker_judge(walker, way);
    Point at = map_point(mechanics->map, walker->at);
    Buffer obstacle = {0};
    walk->status = verdict == STEP_LEGAL ? WALK_LOCKED : WALK_BLOCKED;
    if (verdict == STEP_LEGAL)
        describe_door(&obstacle, walker, walker_barred_by(walker, walker->at, way));
    else
        buffer_text(&obstacle, verdict_text(verdict));
    (void)snprintf(walk->reason, sizeof walk->reason, "step %zu, %s from %s, meets %s",
                   walk->route.path.count + 1, direction_name(way),
                   atlas_text(mechanics->map->atlas, at).text, buffer_string(&obstacle));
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

// A goal in another of a game's maps is further than any in this one.
static int64_t distance_to(const Map *map, Point from, Point goal)
{
    bool is_here = box_holds(map_area_at(map, goal), from);
    return is_here ? squared_distance(from, goal) : INT64_MAX;
}

static void judge_end(Walk *walk, const Walker *walker, double within, const Points *goals)
{
    const Mechanics *mechanics = walker->mechanics;
    Route *route = &walk->route;
    route->to = goals->count ? goals->items[0] : route->end;
    EACH(const Point, goal, goals) {
        int64_t nearer = distance_to(mechanics->map, route->end, route->to) -
                         distance_to(mechanics->map, route->end, *goal);
        if (nearer > 0 || (nearer == 0 && point_reading_order(goal, &route->to) < 0))
            route->to = *goal;
    }
    if (walk->status == WALK_REACHED &&
        !range_holds(mechanics->map, route->to, within, route->end)) {
        walk->status = WALK_SHORT;
        (void)snprintf(walk->reason, sizeof walk->reason,
                       "the directions end at %s, and the goal is at %s",
                       atlas_text(mechanics->map->atlas, route->end).text,
                       atlas_text(mechanics->map->atlas, route->to).text);
    }
    EACH(const Tile, tile, &mechanics->tracked_keys) {
        const Kind *key = walker_has_yet_to_collect(walker, *tile);
        if (walk->status != WALK_REACHED || !key)
            continue;
        Point at = map_point(mechanics->map, *tile);
        walk->status = WALK_SHORT;
        (void)snprintf(
            walk->reason, sizeof walk->reason, "the directions never pick up the %s key at %s",
            map_name(mechanics->map, key->name), atlas_text(mechanics->map->atlas, at).text);
    }
    route->status = walk->status == WALK_REACHED ? REACHED : CLOSEST;
}

bool walk_steps(Walk *walk, const Map *map, const PlanOptions *options, Point from,
                const Points *goals, const Path *steps)
{
    route_restart(&walk->route, from);
    walk->status = WALK_REACHED;
    walk->reason[0] = '\0';
    Mechanics mechanics;
    Walker walker = {0};
    bool ok = mechanics_init(&mechanics, map, options->rules, &options->collect) &&
              follow(walk, &walker, &mechanics, &options->held, steps);
    if (ok)
        judge_end(walk, &walker, options->within, goals);
    walker_free(&walker);
    mechanics_free(&mechanics);
    return ok;
}
