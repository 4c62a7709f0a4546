#include "write/text/field.h"

#include "base/number.h"
#include "write/text/text_map.h"

void write_field_csv_row(Buffer *out, const Map *map, const Field *field, int y)
{
    const double *costs = field->costs + map_tile(map, (Point){0, y});
    for (int x = 0; x < map->width; x++) {
        if (isfinite(costs[x]))
            number_write(out, costs[x]);
        buffer_char(out, x + 1 < map->width ? ',' : '\n');
    }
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
        if (arrow == FIELD_AT_GOAL)
            text_map_mark_end(&view, map_point(map, tile), HIGHLIGHT_GOAL);
        else
            view.tiles[tile] = (Mark){ARROWS[arrow], HIGHLIGHT_PLAIN};
    }
    text_map_finish(&view, options->colour, out);
}
