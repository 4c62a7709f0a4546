// One map of a project being painted, and what a single object or cell does to it.
#pragma once

#include "read/editors/legend/references.h"

// No tile ever has this kind, so it marks those on which nothing has a meaning yet.
enum { UNPAINTED = KIND_BARE_EDGE };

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

void painter_free(Painter *painter);

// Whether its cells are the size of the map's tiles.
bool layer_is_aligned(const Project *project, const CellLayer *layer);

// Where a piece lies in the map's tiles.
Figure piece_figure(const Project *project, Piece piece);

// Sets the painter's cover to what the figure covers or, if that is nothing, to the tile that it
// stands on.
bool painter_cover(Painter *painter, const Figure *figure, Box clip);

// A sprite or a point takes up the editor's tile that it stands on, however fine the grid is. A
// line on a border is in the tiles after it, as a point there is.
Figure piece_area(const Project *project, Piece piece);

// Adds the tiles that a piece takes: the one that it stands on, or as an area
// all on which the walker would touch it. What is up to a tile off the map counts on the edge, and
// what is further gives none.
bool piece_find_tiles(const Project *project, Piece piece, bool as_area, Cover *cover,
                      Points *tiles);

// The same for the tiles from whose centre a figure is within this reach.
bool piece_add_covered(const Project *project, Piece piece, Figure figure, double reach,
                       Cover *cover, Points *tiles);

// Paints the sides and the wall that a thing is, if any.
bool painter_build_walls(Painter *painter, Piece piece, const Thing *thing, const ThingMeaning *is);

// Takes away the walls under floor or a door.
bool painter_uncover(Painter *painter, Piece piece, const Meaning *meaning);

// Sets the flag if the piece overlaps a wall, or a tile with a thin one.
bool painter_check_for_wall(Painter *painter, Piece piece, bool *is_on_wall);

// Whether its shapes cover the tile that holds it and nothing else, as most do.
bool painter_shapes_fill_cell(Painter *painter, Piece piece, const Thing *thing, bool *fills);
