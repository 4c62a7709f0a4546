// Reads one of Tiled's objects, with its template, and works out its outline in tiles.
#pragma once

#include "read/editors/formats/document.h"

// How a map's tiles lie on the screen.
typedef struct {
    bool isometric;
    double tile_width; // in pixels
    double tile_height;
} Projection;

// A distance on the screen, in tiles.
Spot projection_to_tiles(const Projection *projection, Spot pixels);

// Adds the object to the project. `offset` is its layer's, in tiles.
bool tiled_object_add(const Document *document, Node node, const Projection *projection,
                      const LayerInfo *layer, Spot offset);
