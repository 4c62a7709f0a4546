// Finds the tiles that an object covers.
//
// It covers each tile whose centre it holds. A polyline, and a shape that is thinner than a tile,
// covers the tiles that its middle line crosses instead, so that a thin wall has no holes.
#pragma once

#include "read/editors/model/project.h"

// Takes the tiles of row `y` from `first` to `last`. A tile may come more than once.
typedef bool RunVisitor(void *context, int y, int first, int last);

typedef struct {
    Box clip;
    RunVisitor *visit;
    void *context;
    uint64_t work; // tiles and rows so far; it is limited, as objects may overlap without end
    Error *error;
} Raster;

// Both stop when the visitor returns false.
bool raster_outline(Raster *raster, const Outline *outline);
bool raster_box(Raster *raster, Box box);

// The tile that holds its centre.
Point raster_centre(const Outline *outline);

// The tiles that a layer's cells cover, given as the first and the last cell.
Box raster_cells(const CellLayer *layer, Box cells);
