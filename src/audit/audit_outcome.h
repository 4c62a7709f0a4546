// What an audit learns of a level.
#pragma once

#include "audit/finding.h"
#include "base/error.h"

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

// The areas of a level, the locks and gates between them, and what lies in each.
typedef struct {
    ARRAY(LevelNode) nodes;
    ARRAY(LevelEdge) edges;
} LevelGraph;

typedef enum { WINNABLE_UNKNOWN, WINNABLE_NO, WINNABLE_YES } Winnable;

typedef struct {
    bool has_win; // the cheapest from any start
    double cost;
    size_t steps;
    bool is_approximate; // the search for the cheapest ran out of budget
    double at_least;

    bool has_required;
    Names required; // the keys that every win picks up, sorted by their text

    bool has_waves;
    Names waves; // the keys of each wave, sorted likewise, and then NO_NAME
} AuditSummary;

typedef struct Audit {
    Findings findings; // by kind, then place
    Winnable winnable; // from every start
    size_t start_count;
    AuditSummary summary;
    LevelGraph graph;

    // By Tile, if wanted: 0 where no walker gets, 1 where one needs no key from the map, and n + 1
    // where it needs keys found in wave n. Both stop at UINT8_MAX.
    uint8_t *waves;
    int wave_count;

    Error unfinished; // the first check that could not be made; the others still are
    Notes notes;
} Audit;
