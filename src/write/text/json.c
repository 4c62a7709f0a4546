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

void json_notes(Buffer *out, Span notes)
{
    json_open(out, "notes", '[');
    for (size_t at = 0; at < notes.size; at += strlen(notes.data + at) + 1)
        json_text(out, NULL, notes.data + at);
    buffer_char(out, ']');
}

// Only a link's step starts somewhere that `at` does not tell.
static void json_events(Buffer *out, const char *name, const Map *map, const RouteEvents *events,
                        bool with_from)
{
    json_open(out, name, '[');
    EACH(const RouteEvent, event, events) {
        json_open(out, NULL, '{');
        json_count(out, "step", event->step);
        json_point(out, "at", event->at);
        json_text(out, "name", map_name(map, event->name));
        if (with_from)
            json_point(out, "from", event->from);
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
    json_point(out, "end", route->end);
    json_point(out, "stop", route->stop);
    json_count(out, "stop_steps", route->stop_steps);
    json_directions(out, &route->path, notation);
    json_open(out, "waypoints", '[');
    for (size_t i = 0; i < route->waypoints.count; i++) {
        if (i > 0)
            buffer_text(out, "],[");
        else
            buffer_char(out, '[');
        write_point(out, route->waypoints.items[i].at);
    }
    if (route->waypoints.count > 0)
        buffer_char(out, ']');
    buffer_char(out, ']');
    json_events(out, "keys", map, &route->keys, false);
    json_doors(out, map, route);
    if (map_has(map, SWITCH) || map_has(map, GATE))
        json_events(out, "switches", map, &route->switches, false);
    if (map_has(map, LINK) || map_has(map, WARP))
        json_events(out, "links", map, &route->links, true);
    if (route->approximate) {
        json_bool(out, "optimal", false);
        json_number(out, "at_least", route->at_least);
    }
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
    json_text(out, "status", result_status_name(result));
    if (result->error)
        json_text(out, "error", result->error);
    if (result_has_path(result))
        json_route(out, result->map, route, options->notation);
    if (result->id)
        json_text(out, "id", result->id);
    if (result->expected)
        json_number(out, "expected", *result->expected);
    if (route)
        json_notes(out, result->notes);
    buffer_text(out, "}\n");
}
