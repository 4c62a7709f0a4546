// Groups a set of tiles into those that touch.
#pragma once

#include "map/map.h"

typedef struct {
    size_t count;
    Tiles tiles;     // cluster by cluster, each starting with its first in reading order
    uint32_t *first; // cluster c has the tiles from first[c] up to first[c + 1]
    uint32_t *of;    // by position in the set
} Clusters;

typedef enum {
    TOUCH_BY_SIDE,   // and no thin wall between
    TOUCH_BY_KIND,   // that, and of one kind
    TOUCH_BY_CORNER, // by a side or a corner
} Touch;

// Clusters come in reading order. Free them even after a failure.
bool clusters_init(Clusters *clusters, const Map *map, const Tiles *set, Touch touch);
void clusters_free(Clusters *clusters);
