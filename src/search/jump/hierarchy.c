#include "search/jump/hierarchy.h"

// A shortcut this short keeps its steps, so that a route is copied instead of being unpacked.
enum { MOST_KEPT_STEPS = 96 };

// Weights, and two of them added, must fit in a label.
#define MOST_TOTAL_WEIGHT 0x1p32

typedef enum { ARC_NEEDLESS = 1, ARC_USED = 2 } ArcFlag;

typedef struct {
    Hierarchy *hierarchy;
    const CornerGraph *graph;
    const JumpGrid *grid;
    uint32_t count; // of corners
    Contraction contraction;
    uint8_t *flags; // by arc
} HierarchyBuilder;

// From the top down, makes each arc's weight the distance between its ends. A query does not need
// an arc that a way through another neighbour above matches.
static void find_needless_arcs(HierarchyBuilder *builder, uint32_t corner)
{
    Contraction *contraction = &builder->contraction;
    uint64_t *weights = contraction->weights.items;
    const Neighbour *ours = contraction_neighbours(contraction, corner);
    const Neighbour *end = ours + contraction->lists[corner].count;
    for (const Neighbour *near = ours; near < end; near++)
        contraction->arc_to[near->corner] = near->arc;
    for (const Neighbour *near = ours; near < end; near++) {
        const Neighbour *theirs = contraction_neighbours(contraction, near->corner);
        for (uint32_t i = 0, count = contraction->lists[near->corner].count; i < count; i++) {
            uint32_t far = contraction->arc_to[theirs[i].corner];
            if (far == NO_ARC)
                continue;
            uint64_t via_near = weights[near->arc] + weights[theirs[i].arc];
            uint64_t via_far = weights[far] + weights[theirs[i].arc];
            builder->flags[far] |= via_near <= weights[far];
            builder->flags[near->arc] |= via_far <= weights[near->arc];
            weights[far] = MIN(weights[far], via_near);
            weights[near->arc] = MIN(weights[near->arc], via_far);
        }
    }
    for (const Neighbour *near = ours; near < end; near++)
        contraction->arc_to[near->corner] = NO_ARC;
}

static bool list_edges(HierarchyBuilder *builder)
{
    Hierarchy *hierarchy = builder->hierarchy;
    const Contraction *contraction = &builder->contraction;
    hierarchy->ranks = memory_alloc(builder->count, sizeof *hierarchy->ranks);
    hierarchy->corners = memory_alloc((size_t)builder->count + 1, sizeof *hierarchy->corners);
    hierarchy->edge_heads = memory_alloc(hierarchy->arcs.count, sizeof *hierarchy->edge_heads);
    hierarchy->edge_labels = memory_alloc(hierarchy->arcs.count, sizeof *hierarchy->edge_labels);
    hierarchy->edge_origins = memory_alloc(hierarchy->arcs.count, sizeof *hierarchy->edge_origins);
    if (!hierarchy->ranks || !hierarchy->corners || !hierarchy->edge_heads ||
        !hierarchy->edge_labels || !hierarchy->edge_origins)
        return false;
    for (uint32_t rank = 0; rank < builder->count; rank++)
        hierarchy->ranks[contraction->order[rank]] = rank;

    uint32_t edge = 0;
    for (uint32_t rank = 0; rank < builder->count; rank++) {
        RankedCorner *ranked = &hierarchy->corners[rank];
        *ranked = (RankedCorner){NO_CORNER, edge};
        const Neighbour *above = contraction_neighbours(contraction, contraction->order[rank]);
        for (uint32_t i = 0; i < contraction->lists[contraction->order[rank]].count; i++) {
            uint32_t head = hierarchy->ranks[above[i].corner];
            ranked->parent = MIN(ranked->parent, head);
            if (builder->flags[above[i].arc] & ARC_NEEDLESS)
                continue;
            hierarchy->edge_heads[edge] = head;
            hierarchy->edge_labels[edge] =
                (Label)contraction->weights.items[above[i].arc] << LABEL_EDGE_BITS | edge;
            hierarchy->edge_origins[edge++] = (EdgeOrigin){rank, above[i].arc};
        }
    }
    hierarchy->corners[builder->count].first_edge = edge;
    return true;
}

// The edges of a corner's ancestors, for both ends of a query, over a sample of the corners.
static double mean_query_work(const HierarchyBuilder *builder)
{
    enum { SAMPLES = 64, EDGES_A_CORNER_COSTS = 4 };
    const Hierarchy *hierarchy = builder->hierarchy;
    double work = 0;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        const RankedCorner *corners = hierarchy->corners;
        for (uint32_t rank = hierarchy->ranks[i * builder->count / SAMPLES]; rank != NO_CORNER;
             rank = corners[rank].parent)
            work += EDGES_A_CORNER_COSTS + corners[rank + 1].first_edge - corners[rank].first_edge;
    }
    return 2 * work / SAMPLES;
}

static bool keep_jump(const HierarchyBuilder *builder, HierarchyArc *arc)
{
    const JumpGrid *grid = builder->grid;
    Path *steps = &builder->hierarchy->steps;
    Tile from = grid->corner_tiles.items[arc->ends[0]];
    Tile to = grid->corner_tiles.items[arc->ends[1]];
    JumpShape shape = builder->graph->jumps[arc->halves[0]].shape;
    arc->steps_at = (uint32_t)steps->count;
    Trace trace = trace_begin(grid, from, steps, false);
    if (!trace_jump(&trace, builder->graph->corners[arc->ends[1]].point, shape))
        return false;
    arc->length = (uint32_t)steps->count - arc->steps_at;
    arc->is_corridor = shape.is_corridor ||
                       !(jump_grid_open_diagonals(grid, from) | jump_grid_open_diagonals(grid, to));
    return true;
}

// An arc's halves are below it, so they have had their turn.
static bool keep_steps(HierarchyBuilder *builder, uint32_t number)
{
    Hierarchy *hierarchy = builder->hierarchy;
    HierarchyArc *arc = &hierarchy->arcs.items[number];
    if (arc->halves[1] == NO_ARC)
        return keep_jump(builder, arc);
    const HierarchyArc *first = &hierarchy->arcs.items[arc->halves[0]];
    const HierarchyArc *second = &hierarchy->arcs.items[arc->halves[1]];
    arc->length = first->length + second->length;
    arc->is_corridor = first->is_corridor && second->is_corridor;
    if (arc->length > MOST_KEPT_STEPS)
        return true;
    arc->steps_at = (uint32_t)hierarchy->steps.count;
    return hierarchy_copy_steps(hierarchy, first, first->ends[0] == arc->ends[0],
                                &hierarchy->steps) &&
           hierarchy_copy_steps(hierarchy, second, second->ends[1] == arc->ends[1],
                                &hierarchy->steps);
}

// Lists the arcs that a route can take, the highest first. It returns how many they are.
static size_t list_used_arcs(HierarchyBuilder *builder, uint32_t *used)
{
    const Contraction *contraction = &builder->contraction;
    uint8_t *flags = builder->flags;
    size_t count = 0;
    for (uint32_t rank = builder->count; rank-- > 0;) {
        const Neighbour *above = contraction_neighbours(contraction, contraction->order[rank]);
        for (uint32_t i = 0; i < contraction->lists[contraction->order[rank]].count; i++) {
            if (flags[above[i].arc] == ARC_NEEDLESS)
                continue;
            used[count++] = above[i].arc;
            const uint32_t *halves = builder->hierarchy->arcs.items[above[i].arc].halves;
            if (halves[1] != NO_ARC) {
                flags[halves[0]] |= ARC_USED;
                flags[halves[1]] |= ARC_USED;
            }
        }
    }
    return count;
}

static bool keep_used_steps(HierarchyBuilder *builder)
{
    enum { AHEAD = 8 };
    Hierarchy *hierarchy = builder->hierarchy;
    const HierarchyArc *arcs = hierarchy->arcs.items;
    uint32_t *used = memory_alloc(hierarchy->arcs.count, sizeof *used);
    bool ok = used && path_add(&hierarchy->steps, NORTH, STEP_BLOCK);
    for (size_t i = ok ? list_used_arcs(builder, used) : 0; ok && i-- > 0;) {
        // The arcs are all over memory, so ask early for each one, and then for its halves.
        if (i >= 2 * (size_t)AHEAD) {
            const uint32_t *halves = arcs[used[i - AHEAD]].halves;
            __builtin_prefetch(&arcs[used[i - 2 * (size_t)AHEAD]]);
            __builtin_prefetch(halves[1] == NO_ARC ? (const void *)&builder->graph->jumps[halves[0]]
                                                   : &arcs[halves[0]]);
            __builtin_prefetch(&arcs[halves[1] == NO_ARC ? 0 : halves[1]]);
        }
        ok = keep_steps(builder, used[i]);
    }
    free(used);
    return ok && path_add(&hierarchy->steps, NORTH, STEP_BLOCK);
}

// Sets `*is_worth_keeping` only if the hierarchy is complete.
static bool build(HierarchyBuilder *builder, HierarchyBudget budget, bool *is_worth_keeping)
{
    Contraction *contraction = &builder->contraction;
    if (!contraction_run(contraction, builder->graph, builder->grid, budget.to_build))
        return false;
    if (contraction->removed < builder->count ||
        builder->hierarchy->arcs.count >= UINT32_MAX / MOST_KEPT_STEPS / 2)
        return true;
    builder->flags = memory_zeroed(builder->hierarchy->arcs.count, sizeof *builder->flags);
    if (!builder->flags)
        return false;
    for (uint32_t rank = builder->count; rank-- > 0;)
        find_needless_arcs(builder, contraction->order[rank]);
    if (!list_edges(builder))
        return false;
    if (mean_query_work(builder) > budget.per_query)
        return true;
    *is_worth_keeping = keep_used_steps(builder);
    return *is_worth_keeping;
}

bool hierarchy_init(Hierarchy *hierarchy, const CornerGraph *graph, const JumpGrid *grid,
                    HierarchyBudget budget)
{
    uint32_t count = (uint32_t)grid->corner_count;
    if (count == 0 || grid->has_passages || grid->ground != 1 || grid->diagonal != DIAGONAL)
        return true;
    double total_weight = 0;
    for (uint32_t i = 0; i < graph->corners[count].first; i++)
        total_weight += graph->jumps[i].weight / 2;
    if (total_weight > MOST_TOTAL_WEIGHT)
        return true;
    HierarchyBuilder builder = {hierarchy, graph, grid, count, {&hierarchy->arcs}};
    bool is_worth_keeping = false;
    bool ok = build(&builder, budget, &is_worth_keeping);
    contraction_free(&builder.contraction);
    free(builder.flags);
    if (!is_worth_keeping)
        hierarchy_free(hierarchy);
    return ok;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    free(hierarchy->ranks);
    free(hierarchy->corners);
    free(hierarchy->edge_heads);
    free(hierarchy->edge_labels);
    free(hierarchy->edge_origins);
    free(hierarchy->arcs.items);
    free(hierarchy->steps.items);
    *hierarchy = (Hierarchy){0};
}
