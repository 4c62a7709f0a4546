#include "search/jump/hierarchy.h"

// The table's side is this many times the square root of the corners, so it grows as they do.
static const double TABLE_SIDE = 4;

// Steps are kept for the edges of this share of the corners, in pieces of at most this length.
static const double SHARE_WITH_STEPS = 0.12;
enum { MOST_KEPT_STEPS = 256 };

static bool list_edges(Hierarchy *hierarchy, const Contraction *contraction, const JumpGrid *grid)
{
    size_t edges = 0;
    for (uint32_t corner = 0; corner < hierarchy->count; corner++)
        edges += contraction->lists[corner].count;
    hierarchy->ranks = memory_alloc(hierarchy->count, sizeof *hierarchy->ranks);
    hierarchy->first_edges = memory_alloc((size_t)hierarchy->count + 1, sizeof(uint32_t));
    hierarchy->edges = memory_alloc(edges, sizeof *hierarchy->edges);
    hierarchy->origins = memory_alloc(edges, sizeof *hierarchy->origins);
    if (!hierarchy->ranks || !hierarchy->first_edges || !hierarchy->edges || !hierarchy->origins)
        return false;
    for (uint32_t rank = 0; rank < hierarchy->count; rank++) {
        uint32_t corner = hierarchy->corners[rank];
        const Corner *in_graph = &hierarchy->graph->corners[corner];
        Headings leaves = rank < hierarchy->first_top ? 0 : in_graph->leaves;
        for (uint32_t i = 0; i < contraction->lists[corner].count; i++)
            leaves |= (Headings)(1U << contraction_neighbours(contraction, corner)[i].leaves);
        hierarchy->ranks[corner] = (RankedCorner){rank, leaves, in_graph->turns};
    }

    uint32_t edge = 0;
    for (uint32_t rank = 0; rank < hierarchy->count; rank++) {
        hierarchy->first_edges[rank] = edge;
        const Neighbour *above = contraction_neighbours(contraction, hierarchy->corners[rank]);
        for (uint32_t i = contraction->lists[hierarchy->corners[rank]].count; i > 0; i--, above++) {
            RankedCorner head = hierarchy->ranks[above->corner];
            hierarchy->edges[edge] =
                (UpEdge){above->weight, head.rank, (Headings)(1U << above->leaves),
                         grid->onward[head.turns][above->arrives] & head.leaves};
            hierarchy->origins[edge++] = (EdgeOrigin){rank, above->arc};
        }
    }
    hierarchy->first_edges[hierarchy->count] = edge;
    return true;
}

// From the top down: the way from a corner to a higher one starts with an edge that leads up.
CPU_DISPATCHED static bool fill_table(Hierarchy *hierarchy)
{
    size_t side = hierarchy->count - hierarchy->first_top;
    hierarchy->table = memory_alloc(side, side * sizeof *hierarchy->table);
    hierarchy->top_points = memory_alloc(side, sizeof *hierarchy->top_points);
    if (!hierarchy->table || !hierarchy->top_points)
        return false;
    for (uint32_t rank = hierarchy->count; rank-- > hierarchy->first_top;) {
        size_t own = rank - hierarchy->first_top;
        double *restrict row = hierarchy_table_row(hierarchy, rank);
        for (size_t i = own + 1; i < side; i++)
            row[i] = INFINITY;
        for (uint32_t e = hierarchy->first_edges[rank]; e < hierarchy->first_edges[rank + 1]; e++) {
            const double *restrict onward =
                hierarchy_table_row(hierarchy, hierarchy->edges[e].head);
            double weight = hierarchy->edges[e].weight;
            for (size_t i = own + 1; i < side; i++) {
                double offer = weight + onward[i];
                row[i] = MIN(offer, row[i]);
            }
        }
        hierarchy->top_points[own] = hierarchy->graph->corners[hierarchy->corners[rank]].point;
        row[own] = 0;
        for (size_t i = own + 1; i < side; i++)
            hierarchy->table[i * side + own] = row[i];
    }
    return true;
}

static ALWAYS_INLINE const Shortcut *shortcut_of(const Hierarchy *hierarchy, ArcNumber arc)
{
    uint32_t jumps = hierarchy->graph->corners[hierarchy->count].first;
    return arc / 2 < jumps ? NULL : &hierarchy->shortcuts.items[arc / 2 - jumps];
}

// `path` may be the hierarchy's own.
static ALWAYS_INLINE bool copy_steps(const Hierarchy *hierarchy, KeptSteps kept, bool forward,
                                     Path *path)
{
    size_t length = kept.count;
    if (!array_reserve(path, length + STEP_BLOCK))
        return false;
    const uint8_t *from = hierarchy->steps.items + kept.first;
    uint8_t *to = path->items + path->count;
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

// It recurses no deeper than the hierarchy is high.
CPU_DISPATCHED bool hierarchy_trace(const Hierarchy *hierarchy, ArcNumber arc, uint32_t corner,
                                    Trace *trace)
{
    const Shortcut *shortcut;
    while (!hierarchy->kept[arc / 2].first && (shortcut = shortcut_of(hierarchy, arc))) {
        if (!hierarchy_trace(hierarchy, shortcut->halves[arc % 2] ^ 1, shortcut->middle, trace))
            return false;
        arc = shortcut->halves[!(arc % 2)];
    }
    Point to = hierarchy->graph->corners[corner].point;
    KeptSteps kept = hierarchy->kept[arc / 2];
    if (!kept.first) {
        JumpShape shape = hierarchy->graph->jumps[arc / 2].shape;
        return trace_jump(trace, to, arc % 2 ? jump_shape_reversed(shape) : shape);
    }
    size_t first = trace->path->count;
    if (!copy_steps(hierarchy, kept, arc % 2 == 0, trace->path))
        return false;
    trace_steps(trace, first, to, kept.is_corridor);
    return true;
}

// Whether the steps from `first` on pass no open ground, and so cannot be straightened.
static bool is_corridor(const JumpGrid *grid, Tile tile, const Path *steps, size_t first)
{
    Moves diagonals = 0;
    for (size_t i = first; !diagonals && i + 1 < steps->count; i++) {
        tile = map_step(grid->table->map, tile, steps->items[i]);
        diagonals = grid->table->rules.four_moves ? jump_grid_open_diagonals(grid, tile)
                                                  : grid->table->moves[tile] & DIAGONAL_MOVES;
    }
    return !diagonals;
}

// Keeps the steps of an arc or, if it is long, of its parts. A plain jump is as quick to work out.
static bool keep_steps(Hierarchy *hierarchy, const JumpGrid *grid, ArcNumber arc, uint32_t from,
                       uint32_t to)
{
    if (arc % 2)
        return keep_steps(hierarchy, grid, arc ^ 1, to, from);
    const Shortcut *shortcut = shortcut_of(hierarchy, arc);
    KeptSteps *kept = &hierarchy->kept[arc / 2];
    if (kept->count > 0 || hierarchy->steps.count > INT32_MAX ||
        (!shortcut && !hierarchy->graph->jumps[arc / 2].shape.is_corridor))
        return true;
    if (shortcut && shortcut->weight > MOST_KEPT_STEPS * STRAIGHT) {
        kept->count = 1; // so that it is not gone through again
        return keep_steps(hierarchy, grid, shortcut->halves[0], shortcut->middle, from) &&
               keep_steps(hierarchy, grid, shortcut->halves[1], shortcut->middle, to);
    }
    Path *steps = &hierarchy->steps;
    size_t first = steps->count;
    Trace trace = trace_begin(grid, grid->corner_tiles.items[from], steps, true);
    if (!hierarchy_trace(hierarchy, arc, to, &trace) ||
        !trace_end(&trace, trace.at, (JumpShape){0}))
        return false;
    *kept = (KeptSteps){(uint32_t)first, (steps->count - first) & INT32_MAX,
                        is_corridor(grid, grid->corner_tiles.items[from], steps, first)};
    return true;
}

static bool keep_top_steps(Hierarchy *hierarchy, const JumpGrid *grid)
{
    size_t arcs = hierarchy->graph->corners[hierarchy->count].first + hierarchy->shortcuts.count;
    hierarchy->kept = memory_zeroed(arcs, sizeof *hierarchy->kept);
    if (!hierarchy->kept || !path_add(&hierarchy->steps, NORTH, STEP_BLOCK))
        return false;
    uint32_t lowest = hierarchy->count - (uint32_t)(hierarchy->count * SHARE_WITH_STEPS);
    for (uint32_t edge = hierarchy->first_edges[lowest];
         edge < hierarchy->first_edges[hierarchy->count]; edge++) {
        EdgeOrigin origin = hierarchy->origins[edge];
        if (!keep_steps(hierarchy, grid, origin.arc, hierarchy->corners[origin.tail],
                        hierarchy->corners[hierarchy->edges[edge].head]))
            return false;
    }
    return path_add(&hierarchy->steps, NORTH, STEP_BLOCK);
}

bool hierarchy_init(Hierarchy *hierarchy, const CornerGraph *graph, const JumpGrid *grid,
                    double budget)
{
    uint32_t count = (uint32_t)grid->corner_count;
    if (count == 0 || grid->has_passages || grid->ground != 1)
        return true;
    Contraction contraction = {0};
    bool ok = contraction_run(&contraction, graph, grid, budget);
    bool is_whole = ok && contraction.removed == count;
    if (is_whole) {
        *hierarchy = (Hierarchy){graph, count, .corners = contraction.order,
                                 .shortcuts = contraction.shortcuts};
        hierarchy->first_top = count - MIN(count, (uint32_t)(TABLE_SIDE * sqrt(count)));
        contraction.order = NULL;
        contraction.shortcuts = (ShortcutList){0};
        ok = list_edges(hierarchy, &contraction, grid);
    }
    contraction_free(&contraction);
    ok = ok && (!is_whole || (fill_table(hierarchy) && keep_top_steps(hierarchy, grid)));
    if (!ok)
        hierarchy_free(hierarchy);
    return ok;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    free(hierarchy->ranks);
    free(hierarchy->corners);
    free(hierarchy->first_edges);
    free(hierarchy->edges);
    free(hierarchy->origins);
    free(hierarchy->table);
    free(hierarchy->top_points);
    free(hierarchy->shortcuts.items);
    free(hierarchy->kept);
    free(hierarchy->steps.items);
    *hierarchy = (Hierarchy){0};
}
