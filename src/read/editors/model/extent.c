#include "read/editors/model/extent.h"

#include "map/map.h"
#include "read/editors/model/raster.h"

#include <limits.h>

static const Box NOTHING = {{INT_MAX, INT_MAX}, {INT_MIN, INT_MIN}};

static bool include_run(void *context, int y, int first, int last)
{
    Box *box = context;
    *box = (Box){{MIN(box->low.x, first), MIN(box->low.y, y)},
                 {MAX(box->high.x, last), MAX(box->high.y, y)}};
    return true;
}

static void include_box(Box *box, Box other)
{
    include_run(box, other.low.y, other.low.x, other.high.x);
    include_run(box, other.high.y, other.low.x, other.high.x);
}

static void include_chunk(Box *box, const CellLayer *layer, const Chunk *chunk)
{
    Box cells = NOTHING;
    const uint32_t *cell = chunk->cells;
    for (int y = chunk->at.y; y < chunk->at.y + chunk->height; y++)
        for (int x = chunk->at.x; x < chunk->at.x + chunk->width; x++)
            if (*cell++)
                include_run(&cells, y, x, x);
    if (cells.low.x <= cells.high.x)
        include_box(box, raster_cells(layer, cells));
}

static bool check_size(Box box, Error *error)
{
    if (box.low.x > box.high.x)
        return fail(error, ERROR_INPUT, "nothing is drawn on this infinite map; draw some tiles");
    return map_check_size((size_t)(box.high.x - box.low.x) + 1,
                          (size_t)(box.high.y - box.low.y) + 1, "tiles", error);
}

bool extent_fit(Project *project, Error *error)
{
    Box box = NOTHING;
    EACH(const CellLayer, layer, &project->layers)
        for (size_t i = layer->chunks.first; i < layer->chunks.end; i++)
            include_chunk(&box, layer, &project->chunks.items[i]);
    EACH(const EditorObject, object, &project->objects) {
        Point centre = raster_centre(&object->outline);
        include_run(&box, centre.y, centre.x, centre.x);
    }
    if (!check_size(box, error))
        return false;

    // What reaches further than this is past the limit anyway.
    Box reach = {{box.low.x - MAX_SIDE, box.low.y - MAX_SIDE},
                 {box.high.x + MAX_SIDE, box.high.y + MAX_SIDE}};
    Raster raster = {reach, include_run, &box, .error = error};
    EACH(const EditorObject, object, &project->objects)
        if (!raster_outline(&raster, &object->outline))
            return false;
    if (!check_size(box, error))
        return false;
    project->first_tile = box.low;
    project->maps.items->width = project->levels.items->width = box.high.x - box.low.x + 1;
    project->maps.items->height = project->levels.items->height = box.high.y - box.low.y + 1;
    return true;
}
