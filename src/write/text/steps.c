#include "write/text/steps.h"

#include "write/escape.h"
#include "write/text/common.h"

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
            at = route->smoothed ? route->waypoints.items[i].at
                                 : point_after_step(result->map, at, route->path.items[i - 1]);
        write_line_name(out, result->name, options);
        write_point(out, at);
        buffer_char(out, '\n');
    }
}
