#include "write/png/scene.h"

#include "write/escape.h"

#include <stdio.h>

Tile scene_tile_at(const Picture *picture, Vector place)
{
    EACH(const Panel, panel, &picture->panels) {
        Box tiles = panel->tiles;
        Point at = {(int)floor(place.x / picture->scale) - panel->corner.x + tiles.low.x,
                    (int)floor(place.y / picture->scale) - panel->corner.y + tiles.low.y};
        if (at.x >= tiles.low.x && at.x <= tiles.high.x && at.y >= tiles.low.y &&
            at.y <= tiles.high.y)
            return map_tile(picture->map, at);
    }
    return 0;
}

void scene_mark(Picture *picture, Point point, TileMarker marker)
{
    uint32_t number = NOT_INTERNED;
    if (array_reserve(&picture->markers, 1))
        number = interner_add(&picture->marked_tiles, (Pair){map_tile(picture->map, point)});
    if (number == NOT_INTERNED) {
        picture->failed = true;
        return;
    }
    if (number == picture->markers.count)
        picture->markers.items[picture->markers.count++] = 0;
    picture->markers.items[number] |= (uint8_t)marker;
}

Point scene_marked_point(const Picture *picture, size_t number)
{
    return map_point(picture->map,
                     (Tile)interner_pair(&picture->marked_tiles, (uint32_t)number).wide);
}

unsigned scene_markers_at(const Picture *picture, Tile tile)
{
    uint32_t number = interner_find(&picture->marked_tiles, (Pair){tile});
    return number == NOT_INTERNED ? 0 : picture->markers.items[number];
}

uint8_t *scene_tints(Picture *picture)
{
    if (!picture->tints)
        picture->tints = memory_zeroed(picture->map->size, 1);
    picture->failed |= !picture->tints;
    return picture->tints;
}

void scene_explain(Picture *picture, Sample sample)
{
    EACH(const Sample, known, &picture->caption.samples)
        if (strcmp(known->text, sample.text) == 0 && known->icons[0].shape == sample.icons[0].shape)
            return;
    picture->failed |= !array_push(&picture->caption.samples, sample);
}

void scene_set_verdict(Picture *picture, const char *verdict, Colour colour)
{
    Caption *caption = &picture->caption;
    (void)snprintf(caption->verdict, sizeof caption->verdict, "%s", verdict);
    caption->colour = colour;
    caption->details.count = 0;
}

void scene_add_detail(Picture *picture, Buffer *text)
{
    Buffer *details = &picture->caption.details;
    if (details->count > 0)
        buffer_char(details, '\n');
    escape_message(details, buffer_string(text));
    picture->failed |= text->failed;
    buffer_free(text);
}
