#include "write/text/common.h"

#include "base/number.h"
#include "write/escape.h"

#include <stdio.h>

// Writes at most four bytes past the digits.
static inline char *put_coordinate(char *end, int coordinate)
{
    unsigned rest = (unsigned)coordinate;
    if (rest >= 10000)
        return end + snprintf(end, sizeof "-2147483648", "%d", coordinate);
    // Four digits are always stored, so that their number costs no branch.
    unsigned digits[] = {rest / 1000, rest / 100 % 10, rest / 10 % 10, rest % 10};
    unsigned zeros = (unsigned)((rest < 10) + (rest < 100) + (rest < 1000));
    uint32_t text =
        ((digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24) + 0x30303030) >>
        8 * zeros;
    memcpy(end,
           (uint8_t[]){(uint8_t)text, (uint8_t)(text >> 8), (uint8_t)(text >> 16),
                       (uint8_t)(text >> 24)},
           4);
    return end + 4 - zeros;
}

void write_point(Buffer *out, Point point)
{
    if (!array_reserve(out, 2 * sizeof "-2147483648")) {
        out->failed = true;
        return;
    }
    char *end = put_coordinate(out->items + out->count, point.x);
    *end = ',';
    out->count = (size_t)(put_coordinate(end + 1, point.y) - out->items);
}

void write_location(Buffer *out, const Map *map, Point point)
{
    Location location = atlas_location(map->atlas, point);
    if (location.map.size > 0)
        buffer_printf(out, "%s:", location.map.data);
    write_point(out, location.at);
}

void write_door(Buffer *out, const Map *map, const DoorPassed *door)
{
    buffer_text(out, door->gate ? "the gate " : "the door ");
    if (door->on_edge)
        buffer_printf(out, "between %s and ", location_text(map, door->from).text);
    else
        buffer_text(out, "at ");
    write_location(out, map, door->to);
}

static void write_door_needs(Buffer *out, const Map *map, const DoorPassed *door)
{
    const char *name = map_name(map, door->key);
    if (door->gate) {
        buffer_printf(out, "is shut and needs the %s switch", name);
    } else if (door->spends || door->needs > 1) {
        buffer_printf(out, "is locked and %s %u %s key%s (the walker has %u)",
                      door->spends ? "uses up" : "needs", door->needs, name, plural(door->needs),
                      door->held);
    } else {
        buffer_printf(out, "is locked and needs the %s key", name);
    }
}

void write_barred_door(Buffer *out, const Map *map, const DoorPassed *door)
{
    write_door(out, map, door);
    buffer_char(out, ' ');
    write_door_needs(out, map, door);
}

void write_total(Buffer *out, const Route *route)
{
    buffer_printf(out, "%zu step%s, cost %s", route->path.count, plural(route->path.count),
                  number_text(route->cost).text);
}

void write_distance_left(Buffer *out, const Route *route)
{
    int64_t squared = squared_distance(route->end, route->to);
    number_write(out, round(sqrt((double)squared) * 100) / 100);
    buffer_text(out, squared == 1 ? " tile" : " tiles");
}

static void write_stop_note(Buffer *out, const Map *map, const Route *route, const DoorPassed *door)
{
    buffer_printf(out,
                  "a walker stops at %s after %zu step%s: ", location_text(map, route->stop).text,
                  route->stop_steps, plural(route->stop_steps));
    write_barred_door(out, map, door);
    const DoorPassed *impassable = route_impassable_door(route);
    if (impassable) {
        buffer_text(out, "; a detour gets past it, but not past ");
        write_door(out, map, impassable);
        buffer_text(out, ", which ");
        write_door_needs(out, map, impassable);
    }
}

static void write_broken_portal(Buffer *out, const Map *map)
{
    EACH(const MapPortal, portal, &map->atlas->portals) {
        if (portal->fault) {
            buffer_printf(out, "; the portal at %s is broken, and 'doorpath check' says why",
                          location_text(map, portal->at).text);
            return;
        }
    }
}

void write_fallback_note(Buffer *out, const Map *map, const Route *route)
{
    const DoorPassed *door = route_barring_door(route);
    if (route->status == NO_ROUTE && route->walled_off_key) {
        buffer_printf(out, "no route from %s collects the %s key at %s: it is walled off",
                      location_text(map, route->from).text, map_name(map, route->walled_off_key),
                      location_text(map, route->walled_off_at).text);
    } else if (route->status == NO_ROUTE) {
        buffer_printf(out, "no route from %s to %s", location_text(map, route->from).text,
                      location_text(map, route->to).text);
    } else if (route->status == CLOSEST) {
        buffer_printf(out, "no route to %s; the closest tile is %s, ",
                      location_text(map, route->to).text, location_text(map, route->end).text);
        write_distance_left(out, route);
        buffer_text(out, " short");
    } else if (door) {
        write_stop_note(out, map, route, door);
    } else if (route->approximate) {
        buffer_printf(out, "this route may not be the cheapest, but none costs less than %s",
                      number_text(route->at_least).text);
    }
    if (route->status != REACHED && map->atlas)
        write_broken_portal(out, map);
}

void write_line_name(Buffer *out, const char *name, const WriteOptions *options)
{
    if (options->with_name) {
        escape_message(out, name);
        buffer_text(out, ": ");
    }
}

bool write_block_start(Buffer *out, const Result *result, bool has_body, bool named)
{
    if (result->follows && (has_body || result->listed))
        buffer_char(out, '\n');
    if (has_body && named) {
        escape_message(out, result->name);
        buffer_text(out, ":\n");
    }
    return has_body;
}
