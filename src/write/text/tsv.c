// tsv: a row a result, always of eleven cells.
#include "base/number.h"
#include "write/escape.h"
#include "write/result.h"

void write_tsv_header(Buffer *out)
{
    buffer_text(out,
                "map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote\n");
}

static void write_whole_cell(Buffer *out, long long value)
{
    number_write_whole(out, value);
    buffer_char(out, '\t');
}

static void write_point_cells(Buffer *out, Point point)
{
    write_whole_cell(out, point.x);
    write_whole_cell(out, point.y);
}

static void write_note_cell(Buffer *out, const Result *result)
{
    Buffer note = {0};
    write_fallback_note(&note, result->map, result->route);
    escape_tsv(out, buffer_string(&note));
    out->failed |= note.failed;
    buffer_free(&note);
}

static void write_route_cells(Buffer *out, const Result *result)
{
    const Route *route = result->route;
    write_point_cells(out, route->from);
    write_point_cells(out, route->to);
    buffer_text(out, status_name(route->status));
    buffer_char(out, '\t');
    if (route->status == NO_ROUTE) {
        buffer_text(out, "\t\t\t\t");
    } else {
        number_write(out, route->cost);
        buffer_char(out, '\t');
        write_whole_cell(out, (long long)route->path.count);
        write_point_cells(out, route->stop);
    }
    if (route->status != REACHED)
        write_note_cell(out, result);
}

void write_tsv(Buffer *out, const Result *result)
{
    escape_tsv(out, result->name);
    buffer_char(out, '\t');
    if (result->route) {
        write_route_cells(out, result);
    } else {
        buffer_text(out, "\t\t\t\terror\t\t\t\t\t");
        escape_tsv(out, result->error);
    }
    buffer_char(out, '\n');
}
