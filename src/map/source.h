// What a map looked like in its file. Searches never read this; writers draw over it.
#pragma once

#include "base/buffer.h"
#include "map/direction.h"

// The text that a map was read from, tidied to a lattice: tile x,y is the `cell_width` characters
// from column `frame + x * pitch.x` of the lines from `frame + y * pitch.y`.
typedef struct {
    Buffer text;
    Point pitch;
    int cell_width;
    int frame; // 1 around a thin-wall maze
} Drawing;

// The picture that a map was read from, laid over white.
typedef struct {
    uint8_t *rgb;
    int width;
    int height;
    int cell;
} Backdrop;

// At most one of the two is filled, and only if the reader was asked to keep the look.
typedef struct {
    Drawing drawing;
    Backdrop backdrop;
} MapSource;

static inline void map_source_free(MapSource *source)
{
    buffer_free(&source->drawing.text);
    free(source->backdrop.rgb);
    *source = (MapSource){0};
}
