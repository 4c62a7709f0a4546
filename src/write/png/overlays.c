// What each command adds to a picture.
#include "write/png/heat_bar.h"
#include "write/png/line.h"
#include "write/png/picture.h"

enum { SEARCH_TINT = 0xb277f0, UNREACHED = 0xd9dade };

static void draw_part(Picture *picture, const Route *route, PathPart part, LineStyle style)
{
    if (!route->smoothed) {
        line_draw_steps(picture, &route->path, part, style);
        return;
    }
    Points points = {0};
    picture->failed |= !array_push(&points, part.from);
    EACH(const Waypoint, waypoint, &route->waypoints)
        if (waypoint->step > part.first && waypoint->step < part.last)
            picture->failed |= !array_push(&points, waypoint->at);
    picture->failed |=
        !array_push(&points, part.last == route->stop_steps ? route->stop : route->end);
    if (!picture->failed)
        line_draw_through(picture, &points, style);
    array_free(&points);
}

static void mark_opened_lock(Picture *picture, const DoorPassed *door)
{
    Point owner = {MIN(door->from.x, door->to.x), MIN(door->from.y, door->to.y)};
    if (door->on_edge)
        scene_mark(picture, owner,
                   door->from.y == door->to.y ? MARKER_EAST_OPENED : MARKER_SOUTH_OPENED);
    else
        scene_mark(picture, door->to, MARKER_USED);
}

static void mark_events(Picture *picture, const Route *route)
{
    EACH(const RouteEvent, key, &route->keys) {
        scene_mark(picture, key->at, MARKER_USED);
        (void)scene_key_number(picture, key->name);
    }
    EACH(const DoorPassed, door, &route->doors)
        if (door->state == DOOR_OPENED)
            mark_opened_lock(picture, door);
    Point at = route->from;
    size_t step = 0;
    EACH(const size_t, via, &route->via_steps) {
        for (; step < *via; step++)
            at = point_step(at, route->path.items[step]);
        scene_mark(picture, at, MARKER_VIA);
    }
}

void picture_add_route(Picture *picture, const Route *route)
{
    scene_mark(picture, route->from, MARKER_START);
    scene_mark(picture, route->to, MARKER_GOAL);
    if (route->status == NO_ROUTE)
        return;
    mark_events(picture, route);

    draw_part(picture, route, (PathPart){route->from, 0, route->stop_steps},
              (LineStyle){route_colour(picture->route_count++), .lanes = true});
    if (route->stop_steps < route->path.count)
        draw_part(picture, route, (PathPart){route->stop, route->stop_steps, route->path.count},
                  (LineStyle){STONE, .dashed = true, .thin = true, .lanes = true});
    if (route->status == LOCKED)
        scene_mark(picture, route->stop, MARKER_STOP);
    if (route->status == CLOSEST)
        scene_mark(picture, route->end, MARKER_SPOT);
}

static void draw_trail(Picture *picture, const Agent *agent, LineStyle style)
{
    line_draw_steps(picture, &agent->trail, (PathPart){agent->from, 0, agent->trail.count}, style);
}

void picture_add_chase(Picture *picture, const Chase *chase)
{
    // Trails merge as the pursuers close in, so each keeps a little to one side.
    static const double SHIFTS[] = {0, 0.18, -0.18, 0.36, -0.36};
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Agent *agent = &chase->pursuers[i].agent;
        LineStyle style = {route_colour(i), .thin = true, .shift = SHIFTS[i % LENGTH(SHIFTS)]};
        draw_trail(picture, agent, style);
        scene_mark(picture, agent->from, MARKER_START);
        Vector end = scene_centre(picture, agent->at);
        canvas_disc(&picture->canvas, end, (Pen){WHITE, 0.34 * scene_symbol_size(picture)});
        canvas_disc(&picture->canvas, end, (Pen){style.colour, 0.27 * scene_symbol_size(picture)});
    }
    draw_trail(picture, &chase->target, (LineStyle){GOAL_RED, .dashed = true});
    scene_mark(picture, chase->target.from, MARKER_GOAL);
    scene_mark(picture, chase->target.at, MARKER_SPOT);
}

static void mark_each(Picture *picture, const Points *points, Marker marker)
{
    for (size_t i = 0; points && i < points->count; i++)
        scene_mark(picture, points->items[i], marker);
}

void picture_add_ends(Picture *picture, const Points *starts, const Points *goals)
{
    mark_each(picture, starts, MARKER_START);
    mark_each(picture, goals, MARKER_GOAL);
}

void picture_add_search(Picture *picture, const Word *searched)
{
    for (size_t first = 0; first < picture->map->size; first += WORD_BITS)
        for (Word word = searched[first / WORD_BITS]; word;)
            scene_tint(picture, (Tile)first + word_take_lowest(&word), SEARCH_TINT, 75);
}

static void tint_waves(Picture *picture, const uint8_t *waves)
{
    Colour colours[UINT8_MAX + 1] = {0xcfd0d4};
    for (unsigned wave = 1; wave <= UINT8_MAX; wave++)
        colours[wave] = wave_colour(wave - 1);
    for (Tile tile = 0; tile < picture->map->size; tile++)
        if (!map_is_wall(picture->map, tile))
            scene_tint(picture, tile, colours[waves[tile]], 215);
}

void picture_add_audit(Picture *picture, const Audit *audit)
{
    if (audit->waves)
        tint_waves(picture, audit->waves);
    EACH(const Finding, finding, &audit->findings) {
        Callout callout = {finding->at, finding_kind_name(finding->kind)};
        picture->failed |= !array_push(&picture->callouts, callout);
        EACH(const Point, door, &finding->doors)
            picture->failed |= !array_push(&picture->callouts, (Callout){*door});
        if (finding->path.count > 0)
            line_draw_steps(picture, &finding->path,
                            (PathPart){finding->from, 0, finding->path.count},
                            (LineStyle){ALARM, .thin = true, .lanes = true});
    }
}

void picture_add_field(Picture *picture, const Field *field)
{
    const Map *map = picture->map;
    Colour shades[SHADES];
    for (int i = 0; i < SHADES; i++)
        shades[i] = heat_colour(i / (SHADES - 1.0));
    double shades_a_cost = field->greatest > 0 ? (SHADES - 1) / field->greatest : 0;
    for (Tile tile = 0; tile < map->size; tile++) {
        if (map_is_wall(map, tile))
            continue;
        double cost = field->costs[tile];
        scene_tint(picture, tile, isfinite(cost) ? shades[lrint(cost * shades_a_cost)] : UNREACHED,
                   255);
        if (isfinite(cost) && field->arrows[tile] == FIELD_AT_GOAL)
            scene_mark(picture, map_point(map, tile), MARKER_GOAL);
    }
    heat_bar_draw(picture, shades, field->greatest);
}
