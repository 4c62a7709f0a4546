#include "write/text/tsv.h"

#include "base/number.h"
#include "write/escape.h"
#include "write/text/common.h"

// Each cell is followed by a tab.
static void write_numbers(Buffer *out, const long long *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        number_write_whole(out, values[i]);
        buffer_char(out, '\t');
    }
}

static void write_route_cells(Buffer *out, const Route *route)
{
    write_numbers(out, (long long[]){route->from.x, route->from.y, route->to.x, route->to.y}, 4);
    buffer_text(out, status_name(route->status));
    buffer_text(out, route->status == NO_ROUTE ? "\t\t\t\t\t" : "\t");
    if (route->status != NO_ROUTE) {
        number_write(out, route->cost);
        buffer_char(out, '\t');
        write_numbers(out,
                      (long long[]){(long long)route->path.count, route->stop.x, route->stop.y}, 3);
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

void write_tsv(Buffer *out, const Result *result, const WriteOptions *options)
{
    (void)options;
    escape_tsv(out, result->name);
    buffer_char(out, '\t');
    if (result->route) {
        write_route_cells(out, result->route);
        write_note_cell(out, result);
    } else {
        buffer_text(out, result->done ? "\t\t\t\tdone\t\t\t\t\t" : "\t\t\t\terror\t\t\t\t\t");
        escape_tsv(out, result->done ? "" : result->error);
    }
    buffer_char(out, '\n');
}
