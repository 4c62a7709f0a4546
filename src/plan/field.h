// A distance field: the cost from every tile to its nearest goal, and the first step of the way.
#pragma once

#include "map/rules.h"

enum { FIELD_AT_GOAL = UINT8_MAX };

// Both arrays are indexed by Tile.
typedef struct {
    double *costs;   // INFINITY where there is no route
    uint8_t *arrows; // where there is one: its first step, which may be USE, or FIELD_AT_GOAL
    double greatest; // of the finite costs
} Field;

// Locks hold unless `held`, which may be NULL, opens them. Links are followed, gates stay as they
// start, and keys on the map are neither picked up nor spent. A tile that is `within` this
// distance of a goal counts as one.
bool field_compute(Field *field, const Map *map, Rules rules, const Names *held,
                   const Points *goals, double within);
void field_free(Field *field);
