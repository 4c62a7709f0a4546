// words: a route told to a person, a line for each leg and for each thing met on the way.
#include "write/escape.h"
#include "write/result.h"
#include "write/text/phrase.h"

typedef struct {
    Buffer *out;
    const Map *map;
    const Route *route;
    Notation notation;
    size_t told; // steps already in a leg
    size_t step; // steps walked
    Point at;
    size_t doors; // these three: how many have been met
    size_t keys;
    size_t vias;
} Telling;

static void end_leg(Telling *telling)
{
    if (telling->told == telling->step)
        return;
    Direction way = telling->route->path.items[telling->told];
    const char *name = telling->notation.style == STYLE_COMPASS
                           ? direction_long_name(way)
                           : notation_name(&telling->notation, way);
    buffer_printf(telling->out, "%s %zu\n", name, telling->step - telling->told);
    telling->told = telling->step;
}

static void name_key(const Telling *telling, Name key)
{
    buffer_text(telling->out, "the ");
    escape_message(telling->out, map_name(telling->map, key));
    buffer_text(telling->out, " key");
}

static bool turns_back(const Path *path, size_t step)
{
    if (step == 0 || step == path->count)
        return false;
    Point in = direction_delta(path->items[step - 1]);
    Point out = direction_delta(path->items[step]);
    return in.x * out.x + in.y * out.y < 0;
}

static void tell_key(const Telling *telling, const KeyTaken *key)
{
    Buffer *out = telling->out;
    buffer_text(out, "pick up ");
    name_key(telling, key->key);
    buffer_printf(out, " at %d,%d", key->at.x, key->at.y);
    EACH(const DoorPassed, door, &telling->route->doors) {
        if (door->key == key->key && door->state == DOOR_OPENED) {
            bool detour = turns_back(&telling->route->path, key->step);
            buffer_text(out, detour ? ", a detour for " : ", for ");
            write_door(out, door);
            break;
        }
    }
    buffer_char(out, '\n');
}

static void tell_door(const Telling *telling, const DoorPassed *door)
{
    static const char *const VERBS[] = {"open ", "unlock ", ""};
    static const char *const LINKS[] = {"", " with ", " is locked and needs "};
    Buffer *out = telling->out;
    bool bars = door->state == DOOR_LOCKED && door == route_barring_door(telling->route);
    if (bars)
        buffer_printf(out, "stop at %d,%d: ", door->from.x, door->from.y);
    buffer_text(out, VERBS[door->state]);
    write_door(out, door);
    buffer_text(out, LINKS[door->state]);
    if (door->key)
        name_key(telling, door->key);
    buffer_text(out, bars ? "\nwith the locks open, the route would go on:\n" : "\n");
}

// What the walker finds where it stands, and the doors that its next step passes.
static void tell_events(Telling *telling)
{
    const Route *route = telling->route;
    while (telling->keys < route->keys.count &&
           route->keys.items[telling->keys].step == telling->step) {
        end_leg(telling);
        tell_key(telling, &route->keys.items[telling->keys++]);
    }
    while (telling->vias < route->via_steps.count &&
           route->via_steps.items[telling->vias] == telling->step) {
        end_leg(telling);
        buffer_printf(telling->out, "pass via %zu at %d,%d\n", ++telling->vias, telling->at.x,
                      telling->at.y);
    }
    while (telling->doors < route->doors.count &&
           route->doors.items[telling->doors].step == telling->step + 1) {
        end_leg(telling);
        tell_door(telling, &route->doors.items[telling->doors++]);
    }
}

static void tell_outcome(Buffer *out, const Route *route)
{
    if (route->status == CLOSEST) {
        buffer_printf(out, "stop at %d,%d: ", route->end.x, route->end.y);
        write_distance_left(out, route);
        buffer_printf(out, " short of %d,%d\n", route->to.x, route->to.y);
    } else if (route->status == REACHED) {
        buffer_printf(out, "arrive at %d,%d\n", route->end.x, route->end.y);
    }
    buffer_text(out, "total: ");
    write_total(out, route);
    buffer_char(out, '\n');
}

void write_words(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    if (route->status == NO_ROUTE) {
        write_fallback_note(out, result->map, route);
        buffer_char(out, '\n');
        return;
    }
    Telling telling = {out, result->map, route, options->notation, .at = route->from};
    buffer_printf(out, "start at %d,%d\n", route->from.x, route->from.y);
    tell_events(&telling);
    EACH(const uint8_t, way, &route->path) {
        if (*way != route->path.items[telling.told])
            end_leg(&telling);
        telling.step++;
        telling.at = point_step(telling.at, *way);
        tell_events(&telling);
    }
    end_leg(&telling);
    tell_outcome(out, route);
}
