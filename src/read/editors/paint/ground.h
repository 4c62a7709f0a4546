// The first half of painting one map of a project: its floor and its walls.
//
// Layers are painted from the bottom up, and then objects. A wall covers whatever is below it, and
// only floor and doors uncover one. Every other thing is only listed, as a piece that
// read/editors/paint/pieces puts on the finished ground. What lies between levels is wall.
#pragma once

#include "read/editors/legend/references.h"

// An object, or one cell, that is more than ground.
typedef struct {
    Role *role;
    const EditorLevel *level;
    const CellLayer *layer; // NULL for an object
    Point cell;
} Piece;

// Is told of `count` things that are alike, and whether any was laid on a wall.
typedef bool ThingVisitor(void *context, const Thing *thing, const ThingMeaning *meaning,
                          size_t count, bool is_on_wall);

// Set the first five, and the visitor if there is one.
typedef struct {
    Reading *reading;
    const Project *project;
    size_t map;
    ThingLegend *legend;
    double wall_reach; // WALKER_REACH, but for a sketch
    ThingVisitor *visit;
    void *context;

    Roles roles;
    Cover cover;
    ARRAY(Piece) pieces;
    size_t scenery_tiles;
    size_t scenery_objects;
    const Thing *first_scenery_object;
    ARRAY(const LayerInfo *) scenery_layers; // of tiles, none of which has a meaning
    bool has_meaning;                        // some thing has one
    bool has_unknown_values;                 // some IntGrid value has none
    bool has_wall;
    bool has_loose_wall; // one that is not drawn on the grid
} Painter;

// Free the painter even after a failure.
bool ground_paint(Painter *painter);
void painter_free(Painter *painter);

// Where a piece lies in the map's tiles.
Figure piece_figure(const Project *project, Piece piece);

// Sets the painter's cover to what the figure covers or, if that is nothing, to the tile that it
// stands on.
bool painter_cover(Painter *painter, const Figure *figure, Box clip);

// Ground that is painted only to learn from, and leaves the legend's reading as it was.
typedef struct {
    Painter painter; // set as for ground_paint(), but for its reading
    Reading reading;
    Map map;
    MapSource source;
} Sketch;

bool sketch_paint(Sketch *sketch);
void sketch_free(Sketch *sketch);
