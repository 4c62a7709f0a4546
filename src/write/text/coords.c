// coords: each tile of a route, or each waypoint of a smoothed one.
#include "write/result.h"
#include "write/text/phrase.h"

static void write_line(Buffer *out, Point point)
{
    write_point(out, point);
    buffer_char(out, '\n');
}

void write_coords(Buffer *out, const Route *route)
{
    if (route->smoothed) {
        EACH(const Waypoint, waypoint, &route->waypoints)
            write_line(out, waypoint->at);
        return;
    }
    Point at = route->from;
    write_line(out, at);
    EACH(const uint8_t, step, &route->path) {
        at = point_step(at, *step);
        write_line(out, at);
    }
}
