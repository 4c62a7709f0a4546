// A contraction hierarchy over the corner graph, for maps such as mazes and caves where that graph
// is sparse. A query then takes a few thousand additions, however long its route.
//
// Corners are removed one at a time, and the neighbours of each are joined by shortcuts. That ranks
// them, and a shortest route can always go up in rank and then down. Every corner above another
// that a route from it can use is its ancestor in one tree, so a query needs no priority queue
// (Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies").
#pragma once

#include "search/jump/contraction.h"
#include "search/jump/trace.h"
#include "search/policy.h"

// A label is a weight above the number of the edge that it came by, so that one MIN keeps both.
typedef int64_t Label;
enum { LABEL_EDGE_BITS = 28, LABEL_NO_EDGE = (1 << LABEL_EDGE_BITS) - 1 };

typedef struct {
    uint32_t parent;     // NO_CORNER at a root
    uint32_t first_edge; // of those that go up, which end where the next rank's begin
} RankedCorner;

typedef struct {
    uint32_t tail; // a rank
    uint32_t arc;
} EdgeOrigin;

typedef struct {
    uint32_t *ranks;       // by corner; NULL until built
    RankedCorner *corners; // by rank
    uint32_t *edge_heads;  // ranks
    Label *edge_labels;
    EdgeOrigin *edge_origins;
    HierarchyArcs arcs;
    Path steps; // with STEP_BLOCK of padding at each end
} Hierarchy;

// Leaves the hierarchy empty if it would be over budget, or if the map has doors or one-way tiles.
// False when memory is out.
bool hierarchy_init(Hierarchy *hierarchy, const CornerGraph *graph, const JumpGrid *grid,
                    HierarchyBudget budget);
void hierarchy_free(Hierarchy *hierarchy);

// Appends the steps that an arc keeps. `path` may be the hierarchy's own.
static ALWAYS_INLINE bool hierarchy_copy_steps(const Hierarchy *hierarchy, const HierarchyArc *arc,
                                               bool forward, Path *path)
{
    if (!array_reserve(path, (size_t)arc->length + STEP_BLOCK))
        return false;
    const uint8_t *from = hierarchy->steps.items + arc->steps_at;
    uint8_t *to = path->items + path->count;
    size_t length = arc->length;
    path->count += length;
    for (size_t done = 0; done < length; done += STEP_BLOCK) {
        Word block[STEP_BLOCK / sizeof(Word)];
        Word reversed[LENGTH(block)];
        memcpy(block, forward ? from + done : from + length - done - STEP_BLOCK, STEP_BLOCK);
        for (size_t i = 0; i < LENGTH(block); i++) // the opposite of a direction is 4 away
            reversed[i] = __builtin_bswap64(block[LENGTH(block) - 1 - i]) ^ 0x0404040404040404U;
        memcpy(to + done, forward ? block : reversed, STEP_BLOCK);
    }
    return true;
}
