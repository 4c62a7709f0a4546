#include "search/jump/hierarchy_search.h"

// Above every real label, and two can be added.
#define UNREACHED (((Label)1 << 62) - 1)

enum { FROM_START, FROM_GOAL };

typedef struct {
    HierarchySearch *scratch;
    const Hierarchy *hierarchy;
    const JumpGrid *grid;
    Tile ends[2];
    Label best;       // with no edge in it
    uint32_t top;     // the rank where the two sides meet, or NO_CORNER if no corner is needed
    JumpShape direct; // in that case
} HierarchyRun;

static Label label_of(double weight)
{
    return (Label)weight << LABEL_EDGE_BITS;
}

static Label without_edge(Label label)
{
    return label & ~(Label)LABEL_NO_EDGE;
}

static bool make_room(HierarchySearch *scratch, size_t count)
{
    if (count <= scratch->room)
        return true;
    hierarchy_search_free(scratch);
    scratch->labels = memory_alloc(count, sizeof *scratch->labels);
    scratch->listed = bits_new(count);
    if (!scratch->labels || !scratch->listed || !array_reserve(&scratch->ancestors, count))
        return false;
    for (size_t rank = 0; rank < count; rank++)
        scratch->labels[rank] = (LabelPair){UNREACHED, UNREACHED};
    scratch->room = count;
    return true;
}

static void forget_labels(HierarchySearch *scratch)
{
    EACH(const uint32_t, rank, &scratch->ancestors) {
        scratch->labels[*rank] = (LabelPair){UNREACHED, UNREACHED};
        bits_clear(scratch->listed, *rank);
    }
    scratch->ancestors.count = 0;
}

static void reverse(uint32_t *items, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        uint32_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

static void list_ancestors(HierarchyRun *run, uint32_t rank)
{
    HierarchySearch *scratch = run->scratch;
    uint32_t *first = scratch->ancestors.items + scratch->ancestors.count;
    uint32_t *end = first;
    for (; rank != NO_CORNER && !bits_test(scratch->listed, rank);
         rank = run->hierarchy->corners[rank].parent) {
        bits_set(scratch->listed, rank);
        *end++ = rank;
    }
    scratch->ancestors.count += (size_t)(end - first);
    reverse(first, (size_t)(end - first));
}

static bool connect_end(HierarchyRun *run, int side)
{
    Jumps *jumps = &run->scratch->ends[side];
    jumps->count = 0;
    if (!scan_from_end(run->grid, run->ends[side], side == FROM_START ? run->ends[!side] : 0,
                       jumps))
        return false;
    EACH(const Jump, jump, jumps) {
        Label label = label_of(jump->weight);
        if (jump->corner != NO_CORNER) {
            uint32_t rank = run->hierarchy->ranks[jump->corner];
            LabelPair *known = &run->scratch->labels[rank];
            (*known)[side] = MIN((*known)[side], label | LABEL_NO_EDGE);
            list_ancestors(run, rank);
        } else if (label < run->best) {
            run->best = label;
            run->direct = jump->shape;
        }
    }
    return true;
}

CPU_DISPATCHED static void climb(HierarchyRun *run)
{
    const Hierarchy *hierarchy = run->hierarchy;
    const uint32_t *heads = hierarchy->edge_heads;
    const Label *edge_labels = hierarchy->edge_labels;
    LabelPair *labels = run->scratch->labels;
    for (size_t i = run->scratch->ancestors.count; i-- > 0;) {
        uint32_t rank = run->scratch->ancestors.items[i];
        Label start = without_edge(labels[rank][FROM_START]);
        Label goal = without_edge(labels[rank][FROM_GOAL]);
        if (start + goal < run->best) {
            run->best = start + goal;
            run->top = rank;
        }
        if (MIN(start, goal) >= run->best)
            continue;
        // An unreached side stays unreached, since an edge's label is never 0.
        size_t end = hierarchy->corners[rank + 1].first_edge;
        for (size_t edge = hierarchy->corners[rank].first_edge; edge < end; edge++) {
            LabelPair known = labels[heads[edge]];
            LabelPair offered = (LabelPair){start, goal} + edge_labels[edge];
            LabelPair is_less = offered < known;
            labels[heads[edge]] = (offered & is_less) | (known & ~is_less);
        }
    }
}

static bool search(HierarchyRun *run, Tile goal)
{
    forget_labels(run->scratch);
    run->ends[FROM_GOAL] = goal;
    run->top = NO_CORNER;
    run->direct = (JumpShape){0};
    double straight = scan_straight_to(run->grid, run->ends[FROM_START], goal);
    run->best = straight < INFINITY ? label_of(straight) : without_edge(UNREACHED);
    if (straight < INFINITY)
        return true;
    if (!connect_end(run, FROM_START) || !connect_end(run, FROM_GOAL))
        return false;
    climb(run);
    return true;
}

// Lists the arcs from the top down to one end, and finds the jump by which that end joins them.
static const Jump *descend(const HierarchyRun *run, int side)
{
    HierarchySearch *scratch = run->scratch;
    const Hierarchy *hierarchy = run->hierarchy;
    uint32_t rank = run->top;
    for (Label edge; (edge = scratch->labels[rank][side] & LABEL_NO_EDGE) != LABEL_NO_EDGE;) {
        if (!array_push(&scratch->arcs, hierarchy->edge_origins[edge].arc))
            return NULL;
        rank = hierarchy->edge_origins[edge].tail;
    }
    const Jump *jump = scratch->ends[side].items;
    while (jump->corner == NO_CORNER || hierarchy->ranks[jump->corner] != rank ||
           label_of(jump->weight) != without_edge(scratch->labels[rank][side]))
        jump++;
    return jump;
}

CPU_DISPATCHED static bool walk_arcs(const HierarchyRun *run, uint32_t corner, Trace *trace)
{
    HierarchySearch *scratch = run->scratch;
    while (scratch->arcs.count > 0) {
        const HierarchyArc *arc =
            &run->hierarchy->arcs.items[scratch->arcs.items[--scratch->arcs.count]];
        while (!arc->steps_at) {
            bool forward = arc->ends[0] == corner;
            if (!array_push(&scratch->arcs, arc->halves[forward]))
                return false;
            arc = &run->hierarchy->arcs.items[arc->halves[!forward]];
        }
        bool forward = arc->ends[0] == corner;
        size_t first = trace->path->count;
        if (!hierarchy_copy_steps(run->hierarchy, arc, forward, trace->path))
            return false;
        corner = arc->ends[forward];
        trace_steps(trace, first, run->grid->corner_tiles.items[corner], arc->is_corridor);
    }
    return true;
}

static bool trace_route(const HierarchyRun *run, Trace *trace)
{
    if (run->top == NO_CORNER)
        return trace_end(trace, run->ends[FROM_GOAL], run->direct);
    HierarchySearch *scratch = run->scratch;
    scratch->arcs.count = 0;
    const Jump *last = descend(run, FROM_GOAL);
    reverse(scratch->arcs.items, scratch->arcs.count);
    const Jump *first = last ? descend(run, FROM_START) : NULL;
    if (!first ||
        !trace_jump(trace, jump_grid_corner_point(run->grid, first->corner), first->shape))
        return false;
    return walk_arcs(run, first->corner, trace) &&
           trace_end(trace, run->ends[FROM_GOAL], jump_shape_reversed(last->shape));
}

bool hierarchy_search_to_goals(HierarchySearch *scratch, const Hierarchy *hierarchy,
                               const Tiles *goals, GoalSet *goal_set, Trace *trace)
{
    HierarchyRun run = {scratch, hierarchy, trace->grid, {trace->at}};
    if (!make_room(scratch, run.grid->corner_count))
        return false;
    EACH(const Tile, goal, goals) {
        if (!search(&run, *goal))
            return false;
        if (run.best < without_edge(UNREACHED))
            goal_set_offer(goal_set, *goal, (double)(run.best >> LABEL_EDGE_BITS));
    }
    if (!goal_set->goal)
        return true;
    if (goal_set->goal != run.ends[FROM_GOAL] && !search(&run, goal_set->goal))
        return false;
    return trace_route(&run, trace);
}

void hierarchy_search_free(HierarchySearch *scratch)
{
    free(scratch->labels);
    free(scratch->listed);
    free(scratch->ancestors.items);
    free(scratch->ends[FROM_START].items);
    free(scratch->ends[FROM_GOAL].items);
    free(scratch->arcs.items);
    *scratch = (HierarchySearch){0};
}
