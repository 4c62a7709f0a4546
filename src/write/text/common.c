#include "write/text/common.h"

#include "base/number.h"
#include "write/escape.h"

void write_point(Buffer *out, Point point)
{
    number_write_whole(out, point.x);
    buffer_char(out, ',');
    number_write_whole(out, point.y);
}

// One step's text, in a slot that a single fixed-size copy moves.
typedef struct {
    char text[23];
    uint8_t size;
} Slot;

static Slot slot_of(const char *separator, const char *name)
{
    Slot slot = {""};
    slot.size = (uint8_t)(stpcpy(stpcpy(slot.text, separator), name) - slot.text);
    return slot;
}

void write_directions(Buffer *out, const Path *path, Notation notation, const char *separator)
{
    if (path->count == 0)
        return;
    buffer_text(out, notation_name(&notation, path->items[0]));

    // Facing north, a relative name is that of the turn.
    Slot slots[DIRECTION_COUNT];
    size_t longest = 0;
    for (Direction step = NORTH; step <= NORTHWEST; step++) {
        slots[step] = slot_of(separator, notation_name(&(Notation){notation.style, NORTH}, step));
        longest = MAX(longest, slots[step].size);
    }
    if (!array_reserve(out, path->count * longest + sizeof(Slot))) {
        out->failed = true;
        return;
    }
    const uint8_t *steps = path->items;
    int relative = notation.style == STYLE_RELATIVE;
    char *end = out->items + out->count;
    for (size_t i = 1, count = path->count; i < count; i++) {
        const Slot *slot = &slots[turned(steps[i], -relative * steps[i - 1])];
        memcpy(end, slot, sizeof *slot);
        end += slot->size;
    }
    out->count = (size_t)(end - out->items);
}

void write_door(Buffer *out, const DoorPassed *door)
{
    if (door->on_edge)
        buffer_printf(out, "the door between %d,%d and ", door->from.x, door->from.y);
    else
        buffer_text(out, "the door at ");
    write_point(out, door->to);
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

void write_fallback_note(Buffer *out, const Map *map, const Route *route)
{
    const DoorPassed *door = route_barring_door(route);
    if (route->status == NO_ROUTE) {
        buffer_printf(out, "no route from %d,%d to %d,%d", route->from.x, route->from.y,
                      route->to.x, route->to.y);
    } else if (route->status == CLOSEST) {
        buffer_printf(out, "no route to %d,%d; the closest tile is %d,%d, ", route->to.x,
                      route->to.y, route->end.x, route->end.y);
        write_distance_left(out, route);
        buffer_text(out, " short");
    } else if (door) {
        buffer_printf(out, "a walker stops at %d,%d after %zu step%s: ", route->stop.x,
                      route->stop.y, route->stop_steps, plural(route->stop_steps));
        write_door(out, door);
        buffer_printf(out, " is locked and needs the %s key", map_name(map, door->key));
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
