// Routes, and the trails of a chase.
#include "write/png/line.h"

static void draw_stretch(Picture *picture, const Route *route, Stretch stretch, LineStyle style)
{
    if (!route->smoothed) {
        draw_steps(picture, &route->path, stretch, style);
        return;
    }
    Points points = {0};
    bool listed = array_push(&points, stretch.from);
    EACH(const Waypoint, waypoint, &route->waypoints)
        if (waypoint->step > stretch.first && waypoint->step < stretch.last)
            listed = listed && array_push(&points, waypoint->at);
    if (listed && array_push(&points, stretch.last == route->stop_steps ? route->stop : route->end))
        draw_through(picture, &points, style);
    else
        picture->failed = true;
    array_free(&points);
}

static void pin_opened_lock(Picture *picture, const DoorPassed *door)
{
    Point owner = {MIN(door->from.x, door->to.x), MIN(door->from.y, door->to.y)};
    if (door->on_edge)
        scene_pin(picture, owner, door->from.y == door->to.y ? PIN_EAST_OPENED : PIN_SOUTH_OPENED);
    else
        scene_pin(picture, door->to, PIN_USED);
}

static void pin_events(Picture *picture, const Route *route)
{
    EACH(const KeyTaken, key, &route->keys) {
        scene_pin(picture, key->at, PIN_USED);
        (void)scene_key_number(picture, key->key);
    }
    EACH(const DoorPassed, door, &route->doors)
        if (door->state == DOOR_OPENED)
            pin_opened_lock(picture, door);
    Point at = route->from;
    size_t step = 0;
    EACH(const size_t, via, &route->via_steps) {
        for (; step < *via; step++)
            at = point_step(at, route->path.items[step]);
        scene_pin(picture, at, PIN_VIA);
    }
}

void picture_add_route(Picture *picture, const Route *route)
{
    scene_pin(picture, route->from, PIN_START);
    scene_pin(picture, route->to, PIN_GOAL);
    if (route->status == NO_ROUTE)
        return;
    pin_events(picture, route);

    draw_stretch(picture, route, (Stretch){route->from, 0, route->stop_steps},
                 (LineStyle){route_colour(picture->route_count++), .lanes = true});
    if (route->stop_steps < route->path.count)
        draw_stretch(picture, route, (Stretch){route->stop, route->stop_steps, route->path.count},
                     (LineStyle){STONE, .dashed = true, .thin = true, .lanes = true});
    if (route->status == LOCKED)
        scene_pin(picture, route->stop, PIN_STOP);
    if (route->status == CLOSEST)
        scene_pin(picture, route->end, PIN_SPOT);
}

static void draw_trail(Picture *picture, const Runner *runner, LineStyle style)
{
    draw_steps(picture, &runner->trail, (Stretch){runner->from, 0, runner->trail.count}, style);
}

void picture_add_chase(Picture *picture, const Chase *chase)
{
    // Trails merge as the pursuers close in, so each keeps a little to one side.
    static const double SHIFTS[] = {0, 0.18, -0.18, 0.36, -0.36};
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Runner *runner = &chase->pursuers[i].runner;
        LineStyle style = {route_colour(i), .thin = true, .shift = SHIFTS[i % LENGTH(SHIFTS)]};
        draw_trail(picture, runner, style);
        scene_pin(picture, runner->from, PIN_START);
        Vector end = scene_centre(picture, runner->at);
        canvas_disc(&picture->canvas, end, (Brush){WHITE, 0.34 * scene_symbol_size(picture)});
        canvas_disc(&picture->canvas, end,
                    (Brush){style.colour, 0.27 * scene_symbol_size(picture)});
    }
    draw_trail(picture, &chase->target, (LineStyle){GOAL_RED, .dashed = true});
    scene_pin(picture, chase->target.from, PIN_GOAL);
    scene_pin(picture, chase->target.at, PIN_SPOT);
}
