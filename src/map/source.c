#include "map/source.h"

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
