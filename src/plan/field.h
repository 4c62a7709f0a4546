// A distance field: the cost from every tile to its nearest goal, and the first step of the way.
#pragma once

#include "map/rules.h"

enum { FIELD_AT_GOAL = DIRECTION_COUNT };

// Both arrays are indexed by Tile.
typedef struct {
    double *costs;   // INFINITY where there is no route
    uint8_t *arrows; // where there is one: its first Direction, or FIELD_AT_GOAL
    double greatest; // of the finite costs
} Field;

// Locks hold unless `held` opens them; keys on the map are not picked up.
bool field_init(Field *field, const Map *map, Rules rules, KeySet held, const Points *goals);
void field_free(Field *field);
