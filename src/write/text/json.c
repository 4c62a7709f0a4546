#include "write/text/json.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/common.h"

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

void json_directions(Buffer *out, const Path *path, Notation notation)
{
    const char *quote = path->count ? "\"" : "";
    json_open(out, "directions", '[');
    buffer_text(out, quote);
    write_directions(out, path, notation, "\",\"");
    buffer_text(out, quote);
    buffer_char(out, ']');
}

static void json_keys(Buffer *out, const Map *map, const Route *route)
{
    json_open(out, "keys", '[');
    EACH(const RouteEvent, key, &route->keys) {
        json_open(out, NULL, '{');
        json_count(out, "step", key->step);
        json_point(out, "at", key->at);
        json_text(out, "name", map_name(map, key->name));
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
        json_point(out, "from", door->from);
        json_point(out, "to", door->to);
        json_text(out, "on", door->on_edge ? "edge" : "tile");
        json_text(out, "state", STATES[door->state]);
        json_text(out, "key", door->key ? map_name(map, door->key) : NULL);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

void json_route(Buffer *out, const Map *map, const Route *route, Notation notation)
{
    json_number(out, "cost", route->cost);
    json_count(out, "steps", route->path.count);
    json_point(out, "end", route->end);
    json_point(out, "stop", route->stop);
    json_count(out, "stop_steps", route->stop_steps);
    json_directions(out, &route->path, notation);
    json_open(out, "waypoints", '[');
    EACH(const Waypoint, waypoint, &route->waypoints)
        json_point(out, NULL, waypoint->at);
    buffer_char(out, ']');
    json_keys(out, map, route);
    json_doors(out, map, route);
}

void write_json(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    buffer_char(out, '{');
    json_text(out, "map", result->name);
    if (route) {
        json_point(out, "from", route->from);
        json_point(out, "to", route->to);
    }
    json_text(out, "status", status_name(route ? route->status : FAILED));
    if (!route)
        json_text(out, "error", result->error);
    else if (route->status != NO_ROUTE)
        json_route(out, result->map, route, options->notation);
    if (result->expected)
        json_number(out, "expected", *result->expected);
    buffer_text(out, "}\n");
}
