// What solve, walk and chase add to a picture: lines, markers, and their verdicts.
#include "write/png/picture.h"
#include "write/png/scene.h"
#include "write/text/common.h"

#include <inttypes.h>

static void mark_start(Picture *picture, Point at)
{
    scene_mark(picture, at, MARKER_START);
    scene_explain(picture, (Sample){.icons = {{ICON_START, START_GREEN}}, .text = "start"});
}

static void mark_goal(Picture *picture, Point at)
{
    scene_mark(picture, at, MARKER_GOAL);
    scene_explain(picture, (Sample){.icons = {{ICON_GOAL, GOAL_RED}}, .text = "goal"});
}

void picture_add_ends(Picture *picture, const Points *starts, const Points *goals)
{
    for (size_t i = 0; starts && i < starts->count; i++)
        mark_start(picture, starts->items[i]);
    for (size_t i = 0; goals && i < goals->count; i++)
        mark_goal(picture, goals->items[i]);
}

static void mark_door(Picture *picture, const DoorPassed *door)
{
    Point owner = {MIN(door->from.x, door->to.x), MIN(door->from.y, door->to.y)};
    if (door->on_edge)
        scene_mark(picture, owner,
                   door->from.y == door->to.y ? MARKER_EAST_USED : MARKER_SOUTH_USED);
    else
        scene_mark(picture, door->to, MARKER_USED);
}

static void mark_events(Picture *picture, const Route *route)
{
    EACH(const RouteEvent, key, &route->keys)
        scene_mark(picture, key->at, MARKER_USED);
    EACH(const RouteEvent, flip, &route->switches)
        scene_mark(picture, flip->at, MARKER_USED);
    EACH(const RouteEvent, link, &route->links) {
        scene_mark(picture, link->from, MARKER_USED);
        scene_mark(picture, link->at, MARKER_USED);
    }
    // What lies beyond the stop was never really opened, and no key was spent on it.
    EACH(const DoorPassed, door, &route->doors)
        if (door->key && door->state != DOOR_LOCKED && door->step <= route->stop_steps)
            mark_door(picture, door);
    Point at = route->from;
    size_t step = 0;
    EACH(const size_t, via, &route->via_steps) {
        for (; step < *via; step++)
            at = route_after_step(route, at, step);
        scene_mark(picture, at, MARKER_VIA);
        scene_explain(picture, (Sample){.icons = {{ICON_VIA, DARK}}, .text = "via"});
    }
}

static void mark_stop(Picture *picture, Point at)
{
    scene_mark(picture, at, MARKER_STOP);
    scene_explain(picture, (Sample){.icons = {{ICON_STOP, DARK}}, .text = "stopped here"});
}

static void add_lines(Picture *picture, const Route *route, Colour colour)
{
    line_add_steps(picture, &route->path, (PathPart){route->from, 0, route->stop_steps, route},
                   (LineStyle){colour, .lanes = true});
    scene_explain(picture, (Sample){SAMPLE_LINE, colour, .text = "route"});
    if (route->links.count > 0)
        scene_explain(picture, (Sample){SAMPLE_DOTS, colour, .text = "link or portal taken"});
    if (route->stop_steps < route->path.count) {
        line_add_steps(picture, &route->path,
                       (PathPart){route->stop, route->stop_steps, route->path.count, route},
                       (LineStyle){STONE, .dashed = true, .thin = true, .lanes = true});
        scene_explain(picture, (Sample){SAMPLE_DASHES, STONE, .text = "with the doors open"});
    }
}

static Colour status_colour(Status status)
{
    return status == REACHED ? GOOD_GREEN : status == NO_ROUTE ? ALARM : CAUTION;
}

static void describe_total(Picture *picture, const Route *route)
{
    Buffer text = {0};
    buffer_printf(&text, "from %s to %s: ", atlas_text(picture->map->atlas, route->from).text,
                  atlas_text(picture->map->atlas, route->end).text);
    write_total(&text, route);
    scene_add_detail(picture, &text);
}

static void describe_route(Picture *picture, const Route *route)
{
    scene_set_verdict(picture, route->status == NO_ROUTE ? "no route" : status_name(route->status),
                      status_colour(route->status));
    if (route->status != NO_ROUTE)
        describe_total(picture, route);
    Buffer note = {0};
    write_fallback_note(&note, picture->map, route);
    if (note.count > 0 || note.failed)
        scene_add_detail(picture, &note);
}

static void describe_routes(Picture *picture, uint64_t total)
{
    Buffer text = {0};
    buffer_printf(&text, "%" PRIu64 " routes", total);
    scene_set_verdict(picture, buffer_string(&text),
                      picture->results[REACHED] == total ? GOOD_GREEN : CAUTION);
    text.count = 0;
    for (Status status = REACHED; status <= NO_ROUTE; status++)
        if (picture->results[status] > 0)
            buffer_printf(&text, "%s%" PRIu64 " %s", text.count ? ", " : "",
                          picture->results[status],
                          status == NO_ROUTE ? "with no route" : status_name(status));
    scene_add_detail(picture, &text);
}

void picture_add_route(Picture *picture, const Route *route)
{
    uint64_t *results = picture->results;
    uint64_t drawn = results[REACHED] + results[LOCKED] + results[CLOSEST];
    results[route->status]++;
    uint64_t total = results[REACHED] + results[LOCKED] + results[CLOSEST] + results[NO_ROUTE];
    if (total == 1)
        describe_route(picture, route);
    else
        describe_routes(picture, total);

    mark_start(picture, route->from);
    mark_goal(picture, route->to);
    if (route->status == NO_ROUTE)
        return;
    mark_events(picture, route);
    add_lines(picture, route, route_colour(drawn));
    if (route->status == LOCKED)
        mark_stop(picture, route->stop);
    if (route->status == CLOSEST) {
        scene_mark(picture, route->end, MARKER_SPOT);
        scene_explain(picture, (Sample){.icons = {{ICON_SPOT, DARK}}, .text = "closest tile"});
    }
}

void picture_add_walk(Picture *picture, const Walk *walk)
{
    const Route *route = &walk->route;
    scene_set_verdict(picture, walk_status_name(walk->status),
                      walk->status == WALK_REACHED ? GOOD_GREEN : CAUTION);
    describe_total(picture, route);
    mark_start(picture, route->from);
    mark_goal(picture, route->to);
    mark_events(picture, route);
    add_lines(picture, route, route_colour(0));
    if (walk->status != WALK_REACHED) {
        Buffer reason = {0};
        buffer_text(&reason, walk->reason);
        scene_add_detail(picture, &reason);
        mark_stop(picture, route->stop);
    }
}

static void add_trail(Picture *picture, const Agent *agent, LineStyle style)
{
    PathPart part = {agent->from};
    EACH(const TrailJump, jump, &agent->jumps) {
        part.last = jump->step;
        Point from = line_add_steps(picture, &agent->trail, part, style);
        line_add(picture, (Line){LINE_JUMP, style, from, jump->to});
        part = (PathPart){jump->to, jump->step};
    }
    part.last = agent->trail.count;
    (void)line_add_steps(picture, &agent->trail, part, style);
}

static void describe_chase(Picture *picture, const Chase *chase)
{
    scene_set_verdict(picture, chase->caught ? "caught" : "still free",
                      chase->caught ? GOOD_GREEN : CAUTION);
    Buffer text = {0};
    buffer_printf(&text, "at %s after %ld tick%s, with %zu pursuer%s",
                  atlas_text(picture->map->atlas, chase->target.at).text, chase->tick,
                  plural((size_t)chase->tick), chase->pursuer_count, plural(chase->pursuer_count));
    scene_add_detail(picture, &text);
    static const Sample SAMPLES[] = {
        {.icons = {{ICON_GOAL, GOAL_RED}}, .text = "target's start"},
        {SAMPLE_DASHES, GOAL_RED, .text = "its trail"},
        {.icons = {{ICON_SPOT, DARK}}, .text = "its end"},
        {.icons = {{ICON_START, START_GREEN}}, .text = "pursuer's start"},
    };
    for (size_t i = 0; i < LENGTH(SAMPLES); i++)
        scene_explain(picture, SAMPLES[i]);
    scene_explain(picture, (Sample){SAMPLE_LINE, route_colour(0), .text = "pursuer's trail"});
}

void picture_add_chase(Picture *picture, const Chase *chase)
{
    // Trails merge as the pursuers close in, so each keeps a little to one side.
    static const double SHIFTS[] = {0, 0.18, -0.18, 0.36, -0.36};
    describe_chase(picture, chase);
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Agent *agent = &chase->pursuers[i].agent;
        LineStyle style = {route_colour(i), .thin = true, .shift = SHIFTS[i % LENGTH(SHIFTS)]};
        add_trail(picture, agent, style);
        scene_mark(picture, agent->from, MARKER_START);
        line_add(picture, (Line){LINE_DOT, style, agent->at, agent->at});
    }
    add_trail(picture, &chase->target, (LineStyle){GOAL_RED, .dashed = true});
    scene_mark(picture, chase->target.from, MARKER_GOAL);
    scene_mark(picture, chase->target.at, MARKER_SPOT);
}
