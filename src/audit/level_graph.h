// A level as a designer draws it: areas, the locks and gates between them, and what lies in each.
// Unlocked doors are part of their area, and one-way tiles and warps are arrows.
#pragma once

#include "map/map.h"

typedef struct {
    const Kind *kind; // a lock, a gate, a key or a switch; NULL for an area
    Point at;
    uint32_t count; // of keys or switches of this name in one area
    uint32_t depth; // edges from a start
    bool has_start;
    bool has_goal;
    bool is_shown;     // it has an edge, an end or a finding
    unsigned findings; // a bit for each FindingKind
} LevelNode;

typedef enum { LEVEL_EDGE_ONE_WAY, LEVEL_EDGE_TWO_WAY, LEVEL_EDGE_HOLDS } LevelEdgeKind;

typedef struct {
    uint32_t from;
    uint32_t to;
    LevelEdgeKind kind;
    Name name; // of a link or a warp
} LevelEdge;

typedef struct {
    ARRAY(LevelNode) nodes;
    ARRAY(LevelEdge) edges;
} LevelGraph;

struct Level;

// Call it once the audit has all its findings.
bool level_graph_build(LevelGraph *graph, const struct Level *level);
