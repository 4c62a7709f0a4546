// Turns one map of a project into a Map, with the legend.
//
// In each cell the topmost thing that has a meaning wins, so things are painted from the top down,
// each only where nothing has been painted yet. What lies between levels is wall.
#pragma once

#include "read/editors/legend/thing_legend.h"
#include "read/editors/model/project.h"

typedef struct {
    size_t scenery_tiles;
    size_t scenery_objects;
    const Thing *first_scenery_object;
    bool has_meaning;        // some thing has one
    bool has_unknown_values; // some IntGrid value has none
} PaintSummary;

bool paint_project(Reading *reading, const Project *project, size_t map, ThingLegend *legend,
                   PaintSummary *summary);
