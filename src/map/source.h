// What a map looked like in its file. Searches never read this; writers draw over it.
#pragma once

#include "base/buffer.h"
#include "map/origins.h"

// The text that a map was read from, tidied to a lattice: tile x,y is the `cell_width` characters
// from column `frame + x * pitch.x` of the lines from `frame + y * pitch.y`.
typedef struct {
    Buffer text;
    Point pitch;
    int cell_width;
    int frame; // 1 around a thin-wall maze
} Drawing;

// The picture that a map was read from, laid over white. Its width is 0 if there is none.
typedef struct {
    uint8_t *rgb;          // three bytes a pixel, or NULL if there are `indexes`
    uint8_t *indexes;      // a byte a pixel
    uint32_t palette[256]; // 0xrrggbb
    int palette_size;
    int width;
    int height;
    int cell;
} Backdrop;

// Where the tiles stand in a text file.
typedef struct {
    uint32_t line;
    uint32_t column; // of the row's first tile
} RowStart;

typedef struct {
    RowStart *rows; // NULL unless the map was text
    size_t width;
    size_t pitch;  // characters from one tile to the next,
    uint8_t *gaps; // or if that varies, for each tile the characters since the one before
} TextLayout;

typedef struct {
    double x;
    double y;
} Metres;

// Where a robot's map lies in the world.
typedef struct {
    double tile;   // the length of its side; 0 if the map has no frame
    double rows;   // from the top of the map down to the origin
    Metres origin; // the bottom left corner
    double yaw;    // anticlockwise, in radians
} Frame;

typedef struct {
    // At most one of these two is filled, and only if the reader was asked to keep the look.
    Drawing drawing;
    Backdrop backdrop;
    TextLayout layout;
    Origins origins;
    bool taken_as_is;   // its walls are exact, and no drawing of a maze: their gaps are not ends
    bool may_name_ends; // lines that were skipped may give the ends
    Frame frame;
    char other_reading[192]; // advice for a picture whose ends are not as expected; or ""
} MapSource;

// For a point on the map.
Origin map_source_origin(const MapSource *source, Point point);
void map_source_free(MapSource *source);

// The centre of a tile.
Metres frame_place(const Frame *frame, Point tile);

// The tile at a place, which may be off the map.
Point frame_tile(const Frame *frame, Metres place);
