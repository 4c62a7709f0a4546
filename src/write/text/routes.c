#include "write/text/routes.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/json.h"
#include "write/text/text_map.h"

void write_steps(Buffer *out, const Result *result, const WriteOptions *options)
{
    // An empty line would read as a route of no steps, so only a list gets one for a failure.
    if (!result_has_path(result) && !result->listed)
        return;
    if (options->name_maps || options->with_name) {
        escape_message(out, result->name);
        buffer_text(out, ": ");
    }
    if (result_has_path(result))
        write_directions(out, &result->route->path, options->notation, " ");
    buffer_char(out, '\n');
}

void write_coords(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    if (!write_block_start(out, result, result_has_path(result), false))
        return;
    Point at = route->from;
    size_t count = route->smoothed ? route->waypoints.count : route->path.count + 1;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            at =
                route->smoothed ? route->waypoints.items[i].at : route_after_step(route, at, i - 1);
        write_line_name(out, result->name, options);
        Location location = atlas_location(result->map->atlas, at);
        if (location.map.size > 0) {
            escape_message(out, location.map.data);
            buffer_char(out, ':');
        }
        write_point(out, location.at);
        buffer_char(out, '\n');
    }
}

// Each cell is followed by a tab.
static void write_number_cell(Buffer *out, long long value)
{
    number_write_whole(out, value);
    buffer_char(out, '\t');
}

static void write_point_cells(Buffer *out, const Map *map, Point point)
{
    Point at = atlas_location(map->atlas, point).at;
    write_number_cell(out, at.x);
    write_number_cell(out, at.y);
}

static void write_route_cells(Buffer *out, const Map *map, const Route *route)
{
    write_point_cells(out, map, route->from);
    write_point_cells(out, map, route->to);
    buffer_text(out, status_name(route->status));
    buffer_text(out, route->status == NO_ROUTE ? "\t\t\t\t\t" : "\t");
    if (route->status != NO_ROUTE) {
        number_write(out, route->cost);
        buffer_char(out, '\t');
        write_number_cell(out, (long long)route->path.count);
        write_point_cells(out, map, route->stop);
    }
}

// Those of the start, the goal and the stop, each after a tab.
static void write_map_cells(Buffer *out, const Result *result)
{
    const Route *route = result->route;
    const Point *points[] = {&route->from, &route->to,
                             result_has_path(result) ? &route->stop : NULL};
    for (size_t i = 0; i < LENGTH(points); i++) {
        const MapPart *part = points[i] ? atlas_part_at(result->map->atlas, *points[i]) : NULL;
        buffer_char(out, '\t');
        escape_tsv(out, part ? part->name : "");
    }
}

// What is in the route's way comes first, and then the notes on reading the map.
static void write_note_cell(Buffer *out, const Result *result)
{
    const Route *route = result->route;
    Buffer note = {0};
    if (route->status != REACHED || route->approximate)
        write_fallback_note(&note, result->map, route);
    for (size_t at = 0; at < result->notes.size; at += strlen(result->notes.data + at) + 1)
        buffer_printf(&note, "%s%s", note.count ? " | " : "", result->notes.data + at);
    if (note.count > 0)
        escape_tsv(out, buffer_string(&note));
    out->failed |= note.failed;
    buffer_free(&note);
}

void write_tsv_header(Buffer *out)
{
    buffer_text(out, "map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote"
                     "\tfrom_map\tto_map\tstop_map\n");
}

void write_tsv(Buffer *out, const Result *result, const WriteOptions *options)
{
    (void)options;
    escape_tsv(out, result->name);
    buffer_char(out, '\t');
    if (result->route) {
        write_route_cells(out, result->map, result->route);
        write_note_cell(out, result);
    } else {
        buffer_text(out, result->done ? "\t\t\t\tdone\t\t\t\t\t" : "\t\t\t\terror\t\t\t\t\t");
        escape_tsv(out, result->done ? "" : result->error);
    }
    if (result->route && atlas_is_game(result->map->atlas))
        write_map_cells(out, result);
    else
        buffer_text(out, "\t\t\t");
    buffer_char(out, '\n');
}

// Ends, doors, keys and the like say more than a mark would.
static bool may_mark(const TextMap *view, Tile tile)
{
    Highlight highlight = view->tiles[tile].highlight;
    return map_kind(view->map, tile)->feature == FLOOR && highlight != HIGHLIGHT_START &&
           highlight != HIGHLIGHT_GOAL;
}

static void mark_path(TextMap *view, const Route *route)
{
    Mark once = text_map_unused_mark(view, "*o0", HIGHLIGHT_ROUTE);
    Mark again = text_map_unused_mark(view, "=&8", HIGHLIGHT_RETRACED);
    Mark beyond = text_map_unused_mark(view, "?:;", HIGHLIGHT_BEYOND);
    Tile tile = map_tile(view->map, route->from);
    for (size_t step = 0; step < route->path.count; step++) {
        Direction way = route->path.items[step];
        Tile next = map_tile(view->map, route_after_step(route, map_point(view->map, tile), step));
        Mark *mark = &view->tiles[next];
        bool walked = mark->highlight == HIGHLIGHT_ROUTE || mark->highlight == HIGHLIGHT_RETRACED;
        Mark new_mark = walked ? again : step < route->stop_steps ? once : beyond;
        if (way == USE)
            text_map_show(view, map_point(view->map, next));
        text_map_mark_gap(view, tile, way, new_mark);
        if (may_mark(view, next))
            *mark = new_mark;
        tile = next;
    }
}

void write_ascii(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    if (!write_block_start(out, result, route || result->done,
                           options->name_maps || options->with_name))
        return;
    if (!route) {
        buffer_text(out, "done\n");
        return;
    }
    TextMap view;
    if (!text_map_init(&view, result->map, result->source, out))
        return;
    if (result->changed)
        text_map_redraw(&view, result->changed);
    text_map_mark_end(&view, route->to, HIGHLIGHT_GOAL);
    text_map_mark_end(&view, route->from, HIGHLIGHT_START);
    text_map_show(&view, route->from);
    if (result_has_path(result))
        mark_path(&view, route);
    text_map_show(&view, route->to);
    if (route->status == CLOSEST && may_mark(&view, map_tile(result->map, route->end)))
        *text_map_at(&view, route->end) = text_map_unused_mark(&view, "!$^", HIGHLIGHT_BEYOND);
    text_map_finish(&view, options->colour, out);
}

void write_walk_text(Buffer *out, const Map *map, const Walk *walk)
{
    buffer_printf(out, "%s: at ", walk_status_name(walk->status));
    escape_message(out, location_text(map, walk->route.stop).text);
    buffer_text(out, " after ");
    write_total(out, &walk->route);
    if (walk->reason[0])
        buffer_text(out, "; ");
    escape_message(out, walk->reason);
    buffer_char(out, '\n');
}

void write_walk_json(Buffer *out, const char *name, const Map *map, const Walk *walk, Span notes,
                     const WriteOptions *options)
{
    buffer_char(out, '{');
    json_text(out, "map", name);
    json_location(out, "from", map, walk->route.from);
    json_location(out, "to", map, walk->route.to);
    json_text(out, "status", walk_status_name(walk->status));
    json_text(out, "reason", walk->reason[0] ? walk->reason : NULL);
    json_route(out, map, &walk->route, options->notation);
    json_notes(out, notes);
    buffer_text(out, "}\n");
}
