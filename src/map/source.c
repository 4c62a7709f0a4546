#include "map/source.h"

#include <limits.h>
#include <math.h>

Origin map_source_origin(const MapSource *source, Point point)
{
    const TextLayout *layout = &source->layout;
    if (!layout->rows)
        return origins_find(&source->origins, point);
    RowStart row = layout->rows[point.y];
    Origin origin = {.line = row.line, .column = row.column + (size_t)point.x * layout->pitch};
    for (size_t x = 0; layout->gaps && x <= (size_t)point.x; x++)
        origin.column += layout->gaps[(size_t)point.y * layout->width + x];
    return origin;
}

void map_source_free(MapSource *source)
{
    buffer_free(&source->drawing.text);
    free(source->backdrop.rgb);
    free(source->backdrop.indexes);
    free(source->layout.rows);
    free(source->layout.gaps);
    origins_free(&source->origins);
    *source = (MapSource){0};
}

Metres frame_place(const Frame *frame, Point tile)
{
    double right = (tile.x + 0.5) * frame->tile;
    double up = (frame->rows - tile.y - 0.5) * frame->tile;
    return (Metres){frame->origin.x + right * cos(frame->yaw) - up * sin(frame->yaw),
                    frame->origin.y + right * sin(frame->yaw) + up * cos(frame->yaw)};
}

static int tile_at(double tiles)
{
    return (int)fmax(fmin(floor(tiles), INT_MAX), INT_MIN);
}

Point frame_tile(const Frame *frame, Metres place)
{
    // A place on a line between tiles goes to the tile to its right or above it, whatever rounding
    // does.
    static const double NUDGE = 1e-7;
    double x = (place.x - frame->origin.x) / frame->tile;
    double y = (place.y - frame->origin.y) / frame->tile;
    double right = x * cos(frame->yaw) + y * sin(frame->yaw) + NUDGE;
    double up = y * cos(frame->yaw) - x * sin(frame->yaw) + NUDGE;
    return (Point){tile_at(right), tile_at(frame->rows - up)};
}
