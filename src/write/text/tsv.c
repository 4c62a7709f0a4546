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

static void write_route_cells(Buffer *out, const Map *map, const Route *route)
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
    if (route->status == REACHED && !route->approximate)
        return;
    Buffer note = {0};
    write_fallback_note(&note, map, route);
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
        write_route_cells(out, result->map, result->route);
    } else {
        buffer_text(out, result->done ? "\t\t\t\tdone\t\t\t\t\t" : "\t\t\t\terror\t\t\t\t\t");
        escape_tsv(out, result->done ? "" : result->error);
    }
    buffer_char(out, '\n');
}
