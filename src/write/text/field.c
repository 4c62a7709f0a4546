#include "write/text/field.h"

#include "base/number.h"
#include "write/text/text_map.h"

void write_field_csv_line(Buffer *out, const double *costs, size_t count)
{
    enum { AT_ONCE = 256 };
    for (size_t x = 0; x < count;) {
        if (!array_reserve(out, (size_t)AT_ONCE * NUMBER_ROOM)) {
            out->failed = true;
            return;
        }
        char *at = out->items + out->count;
        for (size_t end = MIN(x + AT_ONCE, count); x < end; x++) {
            if (costs[x] < INFINITY)
                at = number_put(at, costs[x]);
            *at++ = ',';
        }
        out->count = (size_t)(at - out->items);
    }
    array_last(out) = '\n';
}

void write_field_ascii(Buffer *out, const Map *map, const MapSource *source, const Field *field,
                       const WriteOptions *options)
{
    // ASCII has no arrows for the diagonals. The last is for USE.
    static const uint16_t ARROWS[] = {u'↑', u'↗', u'→', u'↘', u'↓', u'↙', u'←', u'↖', u'⇅'};
    TextMap view;
    if (!text_map_init(&view, map, source, out))
        return;
    for (Tile tile = 0; tile < map->size; tile++) {
        if (map_is_wall(map, tile) || !isfinite(field->costs[tile]))
            continue;
        uint8_t arrow = field->arrows[tile];
        if (arrow == FIELD_AT_END)
            text_map_mark_end(&view, map_point(map, tile),
                              field->is_outward ? HIGHLIGHT_START : HIGHLIGHT_GOAL);
        else
            view.tiles[tile] = (Mark){ARROWS[arrow], HIGHLIGHT_PLAIN};
    }
    text_map_finish(&view, options->colour, out);
}
