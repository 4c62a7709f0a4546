// A contraction hierarchy over the corner graph (Geisberger and others), for maps that get many
// queries. A query then takes a few hundred additions, however long its route.
//
// A shortest route can always go up in rank and then down. Most routes pass through the same few
// corners at the top, so the distances among those are kept in a table, and so are the steps of the
// arcs near the top.
#pragma once

#include "search/jump/contraction.h"
#include "search/jump/trace.h"

// A search goes on from a corner only if it can do so tautly on one of these headings.
typedef struct {
    uint32_t rank;
    Headings leaves; // of its edges, or in the table of all its jumps
    Moves turns;     // jump_grid_turns()
} RankedCorner;

// An arc that leads up.
typedef struct {
    double weight;
    uint32_t head;   // a rank
    Headings leaves; // just one
    Headings onward; // from the head, of its `leaves`
} UpEdge;

// The rest of it, which only a route that takes it needs.
typedef struct {
    uint32_t tail; // a rank
    ArcNumber arc;
} EdgeOrigin;

// An arc's place in the hierarchy's steps; 0 if they are not kept.
typedef struct {
    uint32_t first;
    uint32_t count : 31;
    uint32_t is_corridor : 1;
} KeptSteps;

typedef struct {
    const CornerGraph *graph;
    uint32_t count;        // of corners
    RankedCorner *ranks;   // by corner; NULL until built
    uint32_t *corners;     // by rank
    uint32_t *first_edges; // by rank; they end where the next rank's begin
    UpEdge *edges;
    EdgeOrigin *origins;

    uint32_t first_top; // the lowest rank in the table
    double *table;
    Point *top_points; // by column

    ShortcutList shortcuts;
    KeptSteps *kept; // by half an ArcNumber
    Path steps;      // with STEP_BLOCK of padding at each end
} Hierarchy;

// Leaves the hierarchy empty if it would look at more arcs than `budget`, or if the map has doors
// or one-way tiles. False when memory is out.
bool hierarchy_init(Hierarchy *hierarchy, const CornerGraph *graph, const JumpGrid *grid,
                    double budget);
void hierarchy_free(Hierarchy *hierarchy);

// The distances from a rank in the table, to be indexed by a rank less `first_top`.
static inline double *hierarchy_table_row(const Hierarchy *hierarchy, uint32_t rank)
{
    size_t side = hierarchy->count - hierarchy->first_top;
    return hierarchy->table + (rank - hierarchy->first_top) * side;
}

// Appends the steps of an arc that leads to this corner. False when memory is out.
bool hierarchy_trace(const Hierarchy *hierarchy, ArcNumber arc, uint32_t corner, Trace *trace);
