#include "write/text/json.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/common.h"

#include <math.h>

static void begin_value(Buffer *out, const char *name)
{
    if (out->count && array_last(out) != '{' && array_last(out) != '[')
        buffer_char(out, ',');
    if (name) {
        buffer_char(out, '"');
        buffer_text(out, name);
        buffer_text(out, "\":");
    }
}

void json_open(Buffer *out, const char *name, char bracket)
{
    begin_value(out, name);
    buffer_char(out, bracket);
}

void json_text(Buffer *out, const char *name, const char *text)
{
    begin_value(out, name);
    if (text)
        escape_json(out, text);
    else
        buffer_text(out, "null");
}

void json_bool(Buffer *out, const char *name, bool value)
{
    begin_value(out, name);
    buffer_text(out, value ? "true" : "false");
}

void json_count(Buffer *out, const char *name, uint64_t value)
{
    begin_value(out, name);
    number_write_whole(out, (long long)value);
}

void json_number(Buffer *out, const char *name, double value)
{
    begin_value(out, name);
    number_write(out, value);
}

void json_point(Buffer *out, const char *name, Point point)
{
    json_open(out, name, '[');
    write_point(out, point);
    buffer_char(out, ']');
}

void json_location(Buffer *out, const char *name, const Map *map, Point point)
{
    Location location = map->atlas ? atlas_location(map->atlas, point) : (Location){.at = point};
    json_open(out, name, '[');
    write_point(out, location.at);
    if (location.map.size > 0)
        json_text(out, NULL, location.map.data);
    buffer_char(out, ']');
}

void json_locations(Buffer *out, const char *name, const Map *map, const Points *points)
{
    json_open(out, name, '[');
    EACH(const Point, point, points)
        json_location(out, NULL, map, *point);
    buffer_char(out, ']');
}

void json_directions(Buffer *out, const Path *path, Notation notation)
{
    const char *quote = path->count ? "\"" : "";
    json_open(out, "directions", '[');
    buffer_text(out, quote);
    write_directions(out, path, notation, "\",\"");
    buffer_text(out, quote);
    buffer_char(out, ']');
}

void json_notes(Buffer *out, Span notes)
{
    json_open(out, "notes", '[');
    for (size_t at = 0; at < notes.size; at += strlen(notes.data + at) + 1)
        json_text(out, NULL, notes.data + at);
    buffer_char(out, ']');
}

// Only a link's step starts somewhere that `at` does not tell, and only a portal has no name.
static void json_events(Buffer *out, const char *name, const Map *map, const RouteEvents *events,
                        bool with_from)
{
    json_open(out, name, '[');
    EACH(const RouteEvent, event, events) {
        json_open(out, NULL, '{');
        json_count(out, "step", event->step);
        json_location(out, "at", map, event->at);
        json_text(out, "name", event->name ? map_name(map, event->name) : NULL);
        if (with_from)
            json_location(out, "from", map, event->from);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void json_doors(Buffer *out, const Map *map, const Route *route)
{
    static const char *const STATES[] = {"unlocked", "opened", "locked"};
    json_open(out, "doors", '[');
    EACH(const DoorPassed, door, &route->doors) {
        json_open(out, NULL, '{');
        json_count(out, "step", door->step);
        json_location(out, "from", map, door->from);
        json_location(out, "to", map, door->to);
        json_text(out, "on", door->on_edge ? "edge" : "tile");
        json_text(out, "state", STATES[door->state]);
        json_text(out, "key", door->key ? map_name(map, door->key) : NULL);
        if (door->gate)
            json_bool(out, "gate", true);
        if (door->spent)
            json_count(out, "spent", door->spent);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

void json_route(Buffer *out, const Map *map, const Route *route, Notation notation)
{
    json_number(out, "cost", route->cost);
    json_count(out, "steps", route->path.count);
    json_location(out, "end", map, route->end);
    json_location(out, "stop", map, route->stop);
    json_count(out, "stop_steps", route->stop_steps);
    json_directions(out, &route->path, notation);
    json_open(out, "waypoints", '[');
    EACH(const Waypoint, waypoint, &route->waypoints)
        json_location(out, NULL, map, waypoint->at);
    buffer_char(out, ']');
    json_events(out, "keys", map, &route->keys, false);
    json_doors(out, map, route);
    if (map_has(map, SWITCH) || map_has(map, GATE))
        json_events(out, "switches", map, &route->switches, false);
    if (map_has(map, LINK) || map_has(map, WARP) || map_has(map, PORTAL))
        json_events(out, "links", map, &route->links, true);
    if (route->approximate) {
        json_bool(out, "optimal", false);
        json_number(out, "at_least", route->at_least);
    }
}

void json_field_tiles(Buffer *out, const Map *map, const FieldTiles *tiles, size_t first,
                      size_t end)
{
    for (size_t i = first; i < end; i++) {
        Location location = atlas_location(map->atlas, tiles->items[i].at);
        buffer_text(out, i > 0 ? ",[" : "[");
        write_point(out, location.at);
        json_number(out, NULL, tiles->items[i].cost);
        if (location.map.size > 0)
            json_text(out, NULL, location.map.data);
        buffer_char(out, ']');
    }
}

// The length is that of the straight lines between the waypoints, less any links.
static void json_metres(Buffer *out, const Frame *frame, const Route *route)
{
    double tiles = 0;
    EACH(const Waypoint, waypoint, &route->waypoints)
        if (waypoint > route->waypoints.items && waypoint->step > 0 &&
            route->path.items[waypoint->step - 1] != USE)
            tiles += sqrt((double)squared_distance(waypoint[-1].at, waypoint->at));
    json_open(out, "metres", '{');
    json_number(out, "length", tiles * frame->tile);
    json_open(out, "waypoints", '[');
    EACH(const Waypoint, waypoint, &route->waypoints) {
        // To a nanometre, so that an error of rounding does not show in place of 0.
        Metres place = frame_place(frame, waypoint->at);
        json_open(out, NULL, '[');
        json_number(out, NULL, round(place.x * 1e9) / 1e9 + 0.0);
        json_number(out, NULL, round(place.y * 1e9) / 1e9 + 0.0);
        buffer_char(out, ']');
    }
    buffer_text(out, "]}");
}

void write_json(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    const Map *map = result->map;
    buffer_char(out, '{');
    json_text(out, "map", result->name);
    if (route) {
        json_location(out, "from", map, route->from);
        json_location(out, "to", map, route->to);
    }
    json_text(out, "status", result_status_name(result));
    if (result->error)
        json_text(out, "error", result->error);
    if (result_has_path(result))
        json_route(out, map, route, options->notation);
    if (result_has_path(result) && result->source && result->source->frame.tile > 0)
        json_metres(out, &result->source->frame, route);
    if (result->range) {
        json_open(out, "tiles", '[');
        json_field_tiles(out, map, result->range, 0, result->range->count);
        buffer_char(out, ']');
    }
    if (result->id)
        json_text(out, "id", result->id);
    if (result->expected)
        json_number(out, "expected", *result->expected);
    if (route || result->range)
        json_notes(out, result->notes);
    buffer_text(out, "}\n");
}
