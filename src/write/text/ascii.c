#include "write/text/ascii.h"

#include "write/text/common.h"
#include "write/text/text_map.h"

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
        Tile next = step_target(view->map, tile, way);
        Mark *mark = &view->tiles[next];
        bool walked = mark->highlight == HIGHLIGHT_ROUTE || mark->highlight == HIGHLIGHT_RETRACED;
        Mark new_mark = walked ? again : step < route->stop_steps ? once : beyond;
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
    if (result_has_path(result))
        mark_path(&view, route);
    if (route->status == CLOSEST && may_mark(&view, map_tile(result->map, route->end)))
        *text_map_at(&view, route->end) = text_map_unused_mark(&view, "!$^", HIGHLIGHT_BEYOND);
    text_map_finish(&view, options->colour, out);
}
