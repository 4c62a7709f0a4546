// The geometry of Tiled's objects: those in a map, and the collision shapes of a tile.
#pragma once

#include "read/editors/formats/document.h"

typedef enum { FORM_BOX, FORM_ELLIPSE, FORM_CAPSULE, FORM_POINT, FORM_CORNERS } TiledForm;

// An object's shape as the file has it, without its place. A zeroed one is a box of no size.
typedef struct {
    TiledForm form;
    Spot size;
    double rotation;
    Outline corners;
} TiledShape;

// Changes only what the node has, so that the rest stays as a template had it.
void tiled_shape_read(const Document *document, const Node *node, TiledShape *shape);

// Where the shape lies with its anchor at `anchor`. If `thing` has a tile, it is that picture.
Figure tiled_shape_place(const Document *document, const Node *node, const TiledShape *shape,
                         const Thing *thing, Projection projection, Spot anchor);
