// Every corner's jumps, scanned once and kept, for maps that get many queries.
#pragma once

#include "search/landmarks.h"
#include "search/scan.h"

typedef struct {
    uint32_t *first; // corner c has the jumps from first[c] up to first[c + 1]; NULL until built
    Jumps jumps;
    Point *points;
} CornerGraph;

bool corner_graph_init(CornerGraph *graph, const Sight *sight);
void corner_graph_free(CornerGraph *graph);
bool corner_landmarks_init(Landmarks *landmarks, const CornerGraph *graph, const Sight *sight);
