#include "write/result.h"

#include "write/escape.h"
#include "write/text/phrase.h"

// The formats of many lines a result.
static void write_block(Buffer *out, Format format, const Result *result,
                        const WriteOptions *options)
{
    bool has_body = format == FORMAT_COORDS ? result_has_path(result) : result->route != NULL;
    if (result->follows && (has_body || result->listed))
        buffer_char(out, '\n');
    if (!has_body)
        return;
    if (format == FORMAT_COORDS) {
        write_coords(out, result->route);
        return;
    }
    if (options->name_maps) {
        escape_message(out, result->name);
        buffer_text(out, ":\n");
    }
    if (format == FORMAT_WORDS)
        write_words(out, result, options);
    else
        write_ascii(out, result, options);
}

void write_result(Buffer *out, Format format, const Result *result, const WriteOptions *options)
{
    if (format == FORMAT_TSV)
        write_tsv(out, result);
    else if (format == FORMAT_JSON)
        write_json(out, result, options);
    else if (format == FORMAT_STEPS)
        write_steps(out, result, options);
    else
        write_block(out, format, result, options);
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
