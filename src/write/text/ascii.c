// ascii: the map with a route on it.
//
//     *  walked once     =  walked again     ?  beyond the stop     !  as close as it gets
//
// Where the map uses one of these itself, another stands in.
#include "write/result.h"
#include "write/text/sketch.h"

// Ends, doors, keys and one-way tiles say more than a mark would.
static bool may_mark(const Sketch *sketch, Tile tile)
{
    Ink ink = sketch->tiles[tile].ink;
    return map_kind(sketch->map, tile)->feature == FLOOR && ink != INK_START && ink != INK_GOAL;
}

static void mark_path(Sketch *sketch, const Route *route)
{
    Mark once = sketch_unused_mark(sketch, "*o0", INK_ROUTE);
    Mark again = sketch_unused_mark(sketch, "=&8", INK_RETRACED);
    Mark beyond = sketch_unused_mark(sketch, "?:;", INK_BEYOND);
    Tile tile = map_tile(sketch->map, route->from);
    for (size_t step = 0; step < route->path.count; step++) {
        Direction way = route->path.items[step];
        Tile next = map_step(sketch->map, tile, way);
        Mark *mark = &sketch->tiles[next];
        bool walked = mark->ink == INK_ROUTE || mark->ink == INK_RETRACED;
        Mark new_mark = walked ? again : step < route->stop_steps ? once : beyond;
        sketch_mark_gap(sketch, tile, way, new_mark);
        if (may_mark(sketch, next))
            *mark = new_mark;
        tile = next;
    }
}

void write_ascii(Buffer *out, const Result *result, const WriteOptions *options)
{
    const Route *route = result->route;
    Sketch sketch;
    if (!sketch_init(&sketch, result->map, result->source, out))
        return;
    sketch_mark_end(&sketch, route->to, INK_GOAL);
    sketch_mark_end(&sketch, route->from, INK_START);
    if (result_has_path(result))
        mark_path(&sketch, route);
    if (route->status == CLOSEST && may_mark(&sketch, map_tile(result->map, route->end)))
        *sketch_at(&sketch, route->end) = sketch_unused_mark(&sketch, "!$^", INK_BEYOND);
    sketch_finish(&sketch, options->colour, out);
}
