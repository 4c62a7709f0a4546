// words: a route in sentences, a line for each leg and for each thing met on the way.
#include "write/text/routes.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/common.h"

typedef struct {
    Buffer *out;
    const Result *result;
    const WriteOptions *options;
    const Route *route;
    Buffer line; // not yet escaped
    Notation notation;
    size_t leg_start; // steps that are in a line already
    size_t step;      // steps walked
    Point at;
    struct {
        size_t doors;
        size_t keys;
        size_t switches;
        size_t links;
        size_t vias;
    } met;
} WordsWriter;

static void end_line(WordsWriter *writer)
{
    write_line_name(writer->out, writer->result->name, writer->options);
    escape_message(writer->out, buffer_string(&writer->line));
    buffer_char(writer->out, '\n');
    writer->line.count = 0;
}

PRINTF_LIKE(2, 3) static void print_line(WordsWriter *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&writer->line, format, arguments);
    va_end(arguments);
    end_line(writer);
}

static void end_leg(WordsWriter *writer)
{
    if (writer->leg_start == writer->step)
        return;
    Direction way = writer->route->path.items[writer->leg_start];
    write_line_name(writer->out, writer->result->name, writer->options);
    buffer_text(writer->out, writer->notation.style == STYLE_COMPASS
                                 ? direction_long_name(way)
                                 : notation_name(&writer->notation, way));
    buffer_char(writer->out, ' ');
    number_write_whole(writer->out, (long long)(writer->step - writer->leg_start));
    buffer_char(writer->out, '\n');
    writer->leg_start = writer->step;
}

static const char *name_of(const WordsWriter *writer, Name name)
{
    return map_name(writer->result->map, name);
}

static LocationText where(const WordsWriter *writer, Point point)
{
    return location_text(writer->result->map, point);
}

static bool turns_back(const Path *path, size_t step)
{
    if (step == 0 || step == path->count)
        return false;
    Direction in = path->items[step - 1];
    Direction out = path->items[step];
    if (in == USE || out == USE)
        return false;
    Point a = direction_delta(in);
    Point b = direction_delta(out);
    return a.x * b.x + a.y * b.y < 0;
}

// Ends the line with the next door that a key or a switch opens.
static void describe_purpose(WordsWriter *writer, const RouteEvent *event, bool of_switch)
{
    const Route *route = writer->route;
    for (size_t i = writer->met.doors; i < route->doors.count; i++) {
        const DoorPassed *door = &route->doors.items[i];
        bool opens = door->gate ? door->state != DOOR_LOCKED
                                : door->state == DOOR_OPENED && (door->spent || !door->spends);
        if (door->key == event->name && door->gate == of_switch && opens) {
            buffer_text(&writer->line,
                        turns_back(&route->path, event->step) ? ", a detour for " : ", for ");
            write_door(&writer->line, writer->result->map, door);
            break;
        }
    }
    end_line(writer);
}

static void describe_door(WordsWriter *writer, const DoorPassed *door)
{
    Buffer *line = &writer->line;
    if (door->state == DOOR_LOCKED) {
        bool bars = door->step == writer->route->stop_steps + 1 &&
                    door == route_barring_door(writer->route);
        if (bars)
            buffer_printf(line, "stop at %s: ", where(writer, door->from).text);
        write_barred_door(line, writer->result->map, door);
        end_line(writer);
        if (bars)
            print_line(writer,
                       "with the %s open, the route would go on:", door->gate ? "gates" : "locks");
        return;
    }
    bool stands_open = door->gate || (door->spends && !door->spent);
    buffer_text(line, stands_open ? "go through " : door->key ? "unlock " : "open ");
    write_door(line, writer->result->map, door);
    if (stands_open || !door->key)
        end_line(writer);
    else if (door->spent)
        print_line(writer, ", using up %u %s key%s (%u left)", door->spent,
                   name_of(writer, door->key), plural(door->spent), door->held - door->spent);
    else if (door->needs > 1)
        print_line(writer, " with %u %s keys", door->needs, name_of(writer, door->key));
    else
        print_line(writer, " with the %s key", name_of(writer, door->key));
}

// The next of `events` if it happens on the current step, which then ends the leg.
static const RouteEvent *take_event(WordsWriter *writer, const RouteEvents *events, size_t *met)
{
    if (*met == events->count || events->items[*met].step != writer->step)
        return NULL;
    end_leg(writer);
    return &events->items[(*met)++];
}

// What the walker finds where it stands, and the doors that its next step passes.
static void describe_events(WordsWriter *writer)
{
    const Route *route = writer->route;
    Point at = writer->at;
    for (const RouteEvent *key; (key = take_event(writer, &route->keys, &writer->met.keys));) {
        buffer_printf(&writer->line, "pick up the %s key at %s", name_of(writer, key->name),
                      where(writer, at).text);
        describe_purpose(writer, key, false);
    }
    for (const RouteEvent *flip;
         (flip = take_event(writer, &route->switches, &writer->met.switches));) {
        buffer_printf(&writer->line, "flip the %s switch at %s", name_of(writer, flip->name),
                      where(writer, at).text);
        describe_purpose(writer, flip, true);
    }
    while (writer->met.vias < route->via_steps.count &&
           route->via_steps.items[writer->met.vias] == writer->step) {
        end_leg(writer);
        print_line(writer, "pass via %zu at %s", ++writer->met.vias, where(writer, at).text);
    }
    while (writer->met.doors < route->doors.count &&
           route->doors.items[writer->met.doors].step == writer->step + 1) {
        end_leg(writer);
        describe_door(writer, &route->doors.items[writer->met.doors++]);
    }
}

static void describe_link(WordsWriter *writer)
{
    const Map *map = writer->result->map;
    const RouteEvent *link = &writer->route->links.items[writer->met.links++];
    Feature feature = map_usable(map, map_tile(map, link->from))->feature;
    if (feature == PORTAL)
        buffer_text(&writer->line, "use the portal");
    else
        buffer_printf(&writer->line, "use the %s %s", name_of(writer, link->name),
                      feature == WARP ? "warp" : "link");
    print_line(writer, " from %s to %s", where(writer, link->from).text,
               where(writer, link->at).text);
    const MapPart *entered = atlas_part_at(map->atlas, link->at);
    if (entered != atlas_part_at(map->atlas, link->from))
        print_line(writer, "enter %s", entered->name);
    writer->leg_start = writer->step;
}

static void describe_outcome(WordsWriter *writer)
{
    const Route *route = writer->route;
    if (route->status == CLOSEST) {
        buffer_printf(&writer->line, "stop at %s: ", where(writer, route->end).text);
        write_distance_left(&writer->line, route);
        print_line(writer, " short of %s", where(writer, route->to).text);
    } else if (route->status == REACHED) {
        print_line(writer, "arrive at %s", where(writer, route->end).text);
    }
    buffer_text(&writer->line, "total: ");
    write_total(&writer->line, route);
    if (route->approximate)
        buffer_printf(&writer->line, " (approximate: the cheapest costs at least %s)",
                      number_text(route->at_least).text);
    end_line(writer);
}

static void describe_path(WordsWriter *writer)
{
    const Route *route = writer->route;
    writer->at = route->from;
    print_line(writer, "start at %s", where(writer, route->from).text);
    describe_events(writer);
    EACH(const uint8_t, way, &route->path) {
        if (*way != route->path.items[writer->leg_start])
            end_leg(writer);
        writer->at = route_after_step(route, writer->at, writer->step++);
        if (*way == USE)
            describe_link(writer);
        describe_events(writer);
    }
    end_leg(writer);
    describe_outcome(writer);
}

void write_words(Buffer *out, const Result *result, const WriteOptions *options)
{
    if (!write_block_start(out, result, result->route || result->done,
                           options->name_maps && !options->with_name))
        return;
    WordsWriter writer = {out, result, options, result->route, .notation = options->notation};
    if (result->done) {
        print_line(&writer, "done");
    } else if (result_has_path(result)) {
        describe_path(&writer);
    } else {
        write_fallback_note(&writer.line, result->map, result->route);
        end_line(&writer);
    }
    out->failed |= writer.line.failed;
    buffer_free(&writer.line);
}
