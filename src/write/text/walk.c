#include "write/text/walk.h"

#include "write/escape.h"
#include "write/text/common.h"
#include "write/text/json.h"

void write_walk_text(Buffer *out, const Walk *walk)
{
    buffer_printf(out, "%s: at %d,%d after ", walk_status_name(walk->status), walk->route.stop.x,
                  walk->route.stop.y);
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
    json_point(out, "from", walk->route.from);
    json_point(out, "to", walk->route.to);
    json_text(out, "status", walk_status_name(walk->status));
    json_text(out, "reason", walk->reason[0] ? walk->reason : NULL);
    json_route(out, map, &walk->route, options->notation);
    json_notes(out, notes);
    buffer_text(out, "}\n");
}
