// The bottom layer: terrain and walls, or the picture that the map was read from, with the tints.
//
// It is worked out a row of pixels at a time, and never stored.
#pragma once

#include "write/png/scene.h"

typedef struct {
    const Picture *picture;
    const Map *map;
    bool washed; // fine walls are paled, or they would drown a route
    double least_cost;
    double greatest_cost;
    double cost_spread; // as a logarithm
    Colour by_kind[BYTE_KINDS];
    Colour by_backdrop_index[256];
    Colour *tile_row; // the flat colours of the row of tiles in hand
} Ground;

// Free the ground even after a failure.
bool ground_init(Ground *ground, const Picture *picture);
void ground_free(Ground *ground);

// Rows are asked for in order, from 0.
void ground_draw_row(Ground *ground, int y, Colour *row);

// Adds the shades of terrain to the caption's key.
void ground_explain(const Ground *ground, Picture *picture);
