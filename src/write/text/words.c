#include "write/text/words.h"

#include "write/escape.h"
#include "write/text/common.h"

typedef struct {
    Buffer *out;
    const Map *map;
    const Route *route;
    Notation notation;
    size_t leg_start; // steps already in a leg
    size_t step;      // steps walked
    Point at;
    size_t doors; // these three: how many have been met
    size_t keys;
    size_t vias;
} WordsWriter;

static void end_leg(WordsWriter *writer)
{
    if (writer->leg_start == writer->step)
        return;
    Direction way = writer->route->path.items[writer->leg_start];
    const char *name = writer->notation.style == STYLE_COMPASS
                           ? direction_long_name(way)
                           : notation_name(&writer->notation, way);
    buffer_printf(writer->out, "%s %zu\n", name, writer->step - writer->leg_start);
    writer->leg_start = writer->step;
}

static void name_key(const WordsWriter *writer, Name key)
{
    buffer_text(writer->out, "the ");
    escape_message(writer->out, map_name(writer->map, key));
    buffer_text(writer->out, " key");
}

static bool turns_back(const Path *path, size_t step)
{
    if (step == 0 || step == path->count)
        return false;
    Point in = direction_delta(path->items[step - 1]);
    Point out = direction_delta(path->items[step]);
    return in.x * out.x + in.y * out.y < 0;
}

static void describe_key(const WordsWriter *writer, const RouteEvent *key)
{
    Buffer *out = writer->out;
    buffer_text(out, "pick up ");
    name_key(writer, key->name);
    buffer_printf(out, " at %d,%d", key->at.x, key->at.y);
    EACH(const DoorPassed, door, &writer->route->doors) {
        if (door->key == key->name && door->state == DOOR_OPENED) {
            bool detour = turns_back(&writer->route->path, key->step);
            buffer_text(out, detour ? ", a detour for " : ", for ");
            write_door(out, door);
            break;
        }
    }
    buffer_char(out, '\n');
}

static void describe_door(const WordsWriter *writer, const DoorPassed *door)
{
    static const char *const VERBS[] = {"open ", "unlock ", ""};
    static const char *const LHIGHLIGHTS[] = {"", " with ", " is locked and needs "};
    Buffer *out = writer->out;
    bool bars = door->state == DOOR_LOCKED && door == route_barring_door(writer->route);
    if (bars)
        buffer_printf(out, "stop at %d,%d: ", door->from.x, door->from.y);
    buffer_text(out, VERBS[door->state]);
    write_door(out, door);
    buffer_text(out, LHIGHLIGHTS[door->state]);
    if (door->key)
        name_key(writer, door->key);
    buffer_text(out, bars ? "\nwith the locks open, the route would go on:\n" : "\n");
}

// What the walker finds where it stands, and the doors that its next step passes.
static void describe_events(WordsWriter *writer)
{
    const Route *route = writer->route;
    while (writer->keys < route->keys.count &&
           route->keys.items[writer->keys].step == writer->step) {
        end_leg(writer);
        describe_key(writer, &route->keys.items[writer->keys++]);
    }
    while (writer->vias < route->via_steps.count &&
           route->via_steps.items[writer->vias] == writer->step) {
        end_leg(writer);
        buffer_printf(writer->out, "pass via %zu at %d,%d\n", ++writer->vias, writer->at.x,
                      writer->at.y);
    }
    while (writer->doors < route->doors.count &&
           route->doors.items[writer->doors].step == writer->step + 1) {
        end_leg(writer);
        describe_door(writer, &route->doors.items[writer->doors++]);
    }
}

static void describe_outcome(Buffer *out, const Route *route)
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
    if (!write_block_start(out, result, route != NULL, options->name_maps))
        return;
    if (route->status == NO_ROUTE) {
        write_fallback_note(out, result->map, route);
        buffer_char(out, '\n');
        return;
    }
    WordsWriter writer = {out, result->map, route, options->notation, .at = route->from};
    buffer_printf(out, "start at %d,%d\n", route->from.x, route->from.y);
    describe_events(&writer);
    EACH(const uint8_t, way, &route->path) {
        if (*way != route->path.items[writer.leg_start])
            end_leg(&writer);
        writer.step++;
        writer.at = point_step(writer.at, *way);
        describe_events(&writer);
    }
    end_leg(&writer);
    describe_outcome(out, route);
}
