// Seeded maps of any size, too large for the model, on which the searches are compared with plain
// A*.
#pragma once

#include "map/rules.h"

typedef struct {
    Map map;
    uint64_t seed;
    const double *costs; // of floor, ending with 0
    bool tolls;
} TestMap;

// All floor of the first cost, and with `edges` all of them open.
void painter_start(TestMap *painter, int width, int height, bool edges);
void painter_add_edges(TestMap *painter);

Point painter_point(TestMap *painter);
Tile painter_open_tile(TestMap *painter);
Rules painter_rules(TestMap *painter);

// Any floor, or any door, key or one-way tile, with the names "a" and "b".
Kind painter_floor(TestMap *painter);
Kind painter_door(TestMap *painter);
Kind painter_fixture(TestMap *painter);

// A point off the map is left out.
void painter_set(TestMap *painter, Point at, Kind kind);
void painter_set_edge(TestMap *painter, Point at, Direction side, Kind kind);

// Paints a rectangle at some place, and returns it.
Box painter_patch(TestMap *painter, int longest_side, Kind kind);

// Leaning discs have long slopes of every steepness.
void painter_disc(TestMap *painter, int radius, Kind kind);

typedef enum { DISCS, NOISE, CAVES, MAZE, ROOMS, SPECKS, OPEN_GROUND, LAYOUT_COUNT } Layout;

// Puts the walls on a map that has just been started.
void painter_lay_out(TestMap *painter, Layout layout);

// Scatters patches of floor and wall, single fixtures and, if the map has edges, thin walls and
// doors on them.
void painter_scatter(TestMap *painter, int patches, int fixtures);
