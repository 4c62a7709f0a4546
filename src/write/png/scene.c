#include "write/png/scene.h"

void scene_mark(Picture *picture, Point point, Marker marker)
{
    uint8_t *markers = &picture->markers[map_tile(picture->map, point)];
    picture->end_count += (marker & (MARKER_START | MARKER_GOAL) & ~*markers) != 0;
    *markers |= (uint8_t)marker;
}

unsigned scene_key_number(Picture *picture, Name key)
{
    uint8_t *number = &picture->key_numbers[key - 1];
    if (*number == 0)
        *number = ++picture->keys_numbered;
    return *number;
}

void scene_tint(Picture *picture, Tile tile, Colour colour, uint32_t opacity)
{
    if (!picture->tints && !picture->failed)
        picture->tints = memory_zeroed(picture->map->size, sizeof(Colour));
    if (picture->tints)
        picture->tints[tile] = opacity << 24 | colour;
    else
        picture->failed = true;
}
