#include "search/jump/hierarchy_search.h"

#define BY_JUMP (UINT32_C(1) << 31)

enum { FROM_START, FROM_GOAL };

// Few corners are waiting, so a search looks at this many words of them at once.
enum { WORDS_SKIPPED = 4 };

typedef struct {
    HierarchySearch *scratch;
    const Hierarchy *hierarchy;
    const JumpGrid *grid;
    Box ends[2]; // the start, and all the goals
    double diagonal_saves;
    double best;
    uint32_t tops[2]; // the ranks where the sides end, or NO_CORNER if the route needs none
    uint32_t direct;  // in that case, the jump from the goal to the start
} HierarchyRun;

static Box box_around(Box a, Box b)
{
    return (Box){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y)},
                 {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y)}};
}

static bool make_room(HierarchySearch *scratch, size_t count)
{
    if (count <= scratch->room)
        return true;
    hierarchy_search_free(scratch);
    scratch->waiting = bits_new(count);
    for (UpSearch *side = scratch->sides; side < scratch->sides + 2; side++) {
        side->labels = memory_alloc(count, sizeof *side->labels);
        if (!scratch->waiting || !side->labels || !array_reserve(&side->reached, count + 1) ||
            !array_reserve(&side->entries, count))
            return false;
        for (size_t rank = 0; rank < count; rank++)
            side->labels[rank].weight = INFINITY;
    }
    scratch->room = count;
    return true;
}

// A jump to NO_CORNER goes straight to the start.
static bool scan_goals(const HierarchyRun *run, Tile start, const Tiles *goals)
{
    HierarchySearch *scratch = run->scratch;
    Jumps *jumps = &scratch->sides[FROM_GOAL].jumps;
    jumps->count = scratch->goal_ends.count = 0;
    EACH(const Tile, goal, goals) {
        double straight = scan_straight_to(run->grid, start, *goal);
        if (!(straight < INFINITY ? array_push(jumps, (Jump){straight, NO_CORNER})
                                  : scan_from_end(run->grid, *goal, start, jumps)) ||
            !array_push(&scratch->goal_ends, jumps->count))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void forget(UpSearch *side)
{
    EACH(const uint32_t, rank, &side->reached)
        side->labels[*rank].weight = INFINITY;
    side->reached.count = 0;
}

// A corner with no taut way on still gets its label, since the other side may come to it.
static ALWAYS_INLINE void lower(const HierarchyRun *run, UpSearch *side, uint32_t rank, Label label)
{
    Label *known = &side->labels[rank];
    bool is_lower = label.weight < known->weight;
    side->reached.items[side->reached.count] = rank;
    side->reached.count += known->weight == INFINITY;
    // A store to nowhere is quicker than a branch that is hard to guess.
    *(is_lower ? known : &run->scratch->discarded) = label;
    run->scratch->waiting[rank / WORD_BITS] |= (Word)(is_lower & (label.onward != 0))
                                               << rank % WORD_BITS;
    __builtin_prefetch(&run->hierarchy->edges[run->hierarchy->first_edges[rank]]);
}

static ALWAYS_INLINE void take_jumps(HierarchyRun *run, UpSearch *side, size_t first, size_t end,
                                     double extra)
{
    for (uint32_t i = (uint32_t)first; i < end; i++) {
        const Jump *jump = &side->jumps.items[i];
        double weight = jump->weight + extra;
        if (jump->corner == NO_CORNER) {
            run->direct = weight < run->best ? i : run->direct;
            run->best = MIN(run->best, weight);
            continue;
        }
        RankedCorner corner = run->hierarchy->ranks[jump->corner];
        Headings onward =
            jump->weight == 0 ? ALL_HEADINGS : run->grid->onward[corner.turns][jump->shape.arrives];
        lower(run, side, corner.rank, (Label){weight, BY_JUMP | i, onward & corner.leaves});
    }
}

static ALWAYS_INLINE void take_edges(const HierarchyRun *run, UpSearch *side, uint32_t rank)
{
    enum { BATCH = 32 };
    const UpEdge *edges = run->hierarchy->edges;
    Label here = side->labels[rank];
    uint32_t end = run->hierarchy->first_edges[rank + 1];
    for (uint32_t next = run->hierarchy->first_edges[rank]; next < end;) {
        uint32_t taut[BATCH];
        size_t count = 0;
        for (uint32_t last = MIN(end, next + BATCH); next < last; next++) {
            taut[count] = next;
            count += (edges[next].leaves & here.onward) != 0;
        }
        for (size_t i = 0; i < count; i++) {
            const UpEdge *edge = &edges[taut[i]];
            lower(run, side, edge->head,
                  (Label){here.weight + edge->weight, taut[i], edge->onward});
        }
    }
}

static ALWAYS_INLINE void enter_table(const HierarchyRun *run, UpSearch *side, uint32_t rank,
                                      Box far_end)
{
    size_t column = rank - run->hierarchy->first_top;
    double weight = side->labels[rank].weight;
    double rest =
        goal_box_estimate(far_end, run->hierarchy->top_points[column], run->diagonal_saves);
    side->entries.items[side->entries.count++] = (TableEntry){weight, weight + rest, column};
}

static ALWAYS_INLINE void climb(const HierarchyRun *run, UpSearch *side, Box far_end)
{
    uint32_t first_top = run->hierarchy->first_top;
    Word *waiting = run->scratch->waiting;
    size_t end = bits_round_up(run->hierarchy->count) / WORD_BITS;
    side->entries.count = 0;
    for (size_t w = 0; w < end; w++) {
        while (w + WORDS_SKIPPED < end &&
               !(waiting[w] | waiting[w + 1] | waiting[w + 2] | waiting[w + 3]))
            w += WORDS_SKIPPED;
        while (waiting[w]) {
            uint32_t rank = (uint32_t)(w * WORD_BITS) + word_take_lowest(&waiting[w]);
            if (rank < first_top)
                take_edges(run, side, rank);
            else
                enter_table(run, side, rank, far_end);
        }
    }
}

static ALWAYS_INLINE void offer(HierarchyRun *run, double weight, uint32_t start, uint32_t goal)
{
    if (weight < run->best) {
        run->best = weight;
        run->tops[FROM_START] = start;
        run->tops[FROM_GOAL] = goal;
    }
}

// The best way through the table from one entry to any of the other side's.
static ALWAYS_INLINE void cross_table(HierarchyRun *run, const TableEntry *from)
{
    uint32_t first_top = run->hierarchy->first_top;
    const double *row = hierarchy_table_row(run->hierarchy, first_top + (uint32_t)from->column);
    const UpSearch *goal = &run->scratch->sides[FROM_GOAL];
    double least = INFINITY;
    EACH(const TableEntry, to, &goal->entries) {
        double rest = row[to->column] + to->weight;
        least = MIN(rest, least);
    }
    if (from->weight + least >= run->best)
        return;
    const TableEntry *to = goal->entries.items;
    while (row[to->column] + to->weight != least)
        to++;
    offer(run, from->weight + least, first_top + (uint32_t)from->column,
          first_top + (uint32_t)to->column);
}

static ALWAYS_INLINE void drop_entries(UpSearch *side, double best)
{
    size_t kept = 0;
    EACH(const TableEntry, entry, &side->entries) {
        bool may_win = entry->estimate < best;
        side->entries.items[kept] = *entry;
        kept += may_win;
    }
    side->entries.count = kept;
}

static ALWAYS_INLINE void meet(HierarchyRun *run)
{
    UpSearch *start = &run->scratch->sides[FROM_START];
    UpSearch *goal = &run->scratch->sides[FROM_GOAL];
    EACH(const uint32_t, rank, &goal->reached)
        offer(run, start->labels[*rank].weight + goal->labels[*rank].weight, *rank, *rank);
    if (start->entries.count == 0)
        return;
    // The likeliest entry gives a route that rules out many of the others.
    TableEntry *likeliest = start->entries.items;
    EACH(TableEntry, entry, &start->entries)
        likeliest = entry->estimate < likeliest->estimate ? entry : likeliest;
    if (likeliest->estimate < run->best)
        cross_table(run, likeliest);
    likeliest->estimate = INFINITY;
    drop_entries(start, run->best);
    drop_entries(goal, run->best);
    EACH(const TableEntry, entry, &start->entries)
        cross_table(run, entry);
}

// Each goal weighs `handicap` more than the one before, so that the first wins a tie.
CPU_DISPATCHED static void search(HierarchyRun *run, double handicap)
{
    HierarchySearch *scratch = run->scratch;
    UpSearch *start = &scratch->sides[FROM_START];
    UpSearch *goal = &scratch->sides[FROM_GOAL];
    run->best = INFINITY;
    run->tops[FROM_START] = run->tops[FROM_GOAL] = NO_CORNER;
    forget(start);
    forget(goal);
    take_jumps(run, start, 0, start->jumps.count, 0);
    climb(run, start, run->ends[FROM_GOAL]);
    for (size_t i = 0, first = 0; i < scratch->goal_ends.count;
         first = scratch->goal_ends.items[i++])
        take_jumps(run, goal, first, scratch->goal_ends.items[i], (double)i * handicap);
    climb(run, goal, run->ends[FROM_START]);
    meet(run);
}

// Lists the arcs from the top of a side down to its end, and finds the jump that joins them there.
static bool descend(const HierarchyRun *run, int side, uint32_t *jump)
{
    const Label *labels = run->scratch->sides[side].labels;
    uint32_t rank = run->tops[side];
    while (!(labels[rank].by & BY_JUMP)) {
        EdgeOrigin edge = run->hierarchy->origins[labels[rank].by];
        RouteArc arc =
            side == FROM_START ? (RouteArc){edge.arc, rank} : (RouteArc){edge.arc ^ 1, edge.tail};
        if (!array_push(&run->scratch->arcs, arc))
            return false;
        rank = edge.tail;
    }
    *jump = labels[rank].by & ~BY_JUMP;
    return true;
}

// Takes the lower of the two tops up the edge that its distance in the table came by.
static void raise_lower_top(HierarchyRun *run)
{
    const Hierarchy *hierarchy = run->hierarchy;
    int side = run->tops[FROM_START] < run->tops[FROM_GOAL] ? FROM_START : FROM_GOAL;
    const double *row = hierarchy_table_row(hierarchy, run->tops[!side]);
    double distance = row[run->tops[side] - hierarchy->first_top];
    uint32_t e = hierarchy->first_edges[run->tops[side]];
    while (hierarchy->edges[e].weight + row[hierarchy->edges[e].head - hierarchy->first_top] !=
           distance)
        e++;
    run->tops[side] = hierarchy->edges[e].head;
    run->scratch->sides[side].labels[run->tops[side]].by = e;
}

static void reverse(RouteArc *arcs, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        RouteArc arc = arcs[i];
        arcs[i] = arcs[count - 1 - i];
        arcs[count - 1 - i] = arc;
    }
}

static bool trace_arcs(HierarchyRun *run, uint32_t *last_jump, Trace *trace)
{
    HierarchySearch *scratch = run->scratch;
    const Hierarchy *hierarchy = run->hierarchy;
    while (run->tops[FROM_START] != run->tops[FROM_GOAL])
        raise_lower_top(run);
    scratch->arcs.count = 0;
    uint32_t first_jump = 0;
    if (!descend(run, FROM_GOAL, last_jump))
        return false;
    reverse(scratch->arcs.items, scratch->arcs.count);
    if (!descend(run, FROM_START, &first_jump))
        return false;
    const Jump *first = &scratch->sides[FROM_START].jumps.items[first_jump];
    bool ok = trace_jump(trace, hierarchy->graph->corners[first->corner].point, first->shape);
    while (ok && scratch->arcs.count > 0) {
        RouteArc next = scratch->arcs.items[--scratch->arcs.count];
        ok = hierarchy_trace(hierarchy, next.arc, hierarchy->corners[next.rank], trace);
    }
    return ok;
}

bool hierarchy_search_to_goals(HierarchySearch *scratch, const Hierarchy *hierarchy,
                               const Tiles *goals, GoalSet *goal_set, Trace *trace)
{
    const JumpGrid *grid = trace->grid;
    HierarchyRun run = {scratch,
                        hierarchy,
                        grid,
                        {{trace->point, trace->point}, goal_set->boxes[0]},
                        jump_grid_diagonal_saves(grid)};
    for (size_t i = 1; i < goal_set->box_count; i++)
        run.ends[FROM_GOAL] = box_around(run.ends[FROM_GOAL], goal_set->boxes[i]);
    if (!make_room(scratch, hierarchy->count) || !scan_goals(&run, trace->at, goals))
        return false;
    const Jumps *last_jumps = &scratch->sides[FROM_GOAL].jumps;
    bool meets_corners = false;
    EACH(const Jump, jump, last_jumps)
        if ((meets_corners = jump->corner != NO_CORNER))
            break;
    Jumps *first_jumps = &scratch->sides[FROM_START].jumps;
    first_jumps->count = 0;
    if (meets_corners && !scan_from_end(grid, trace->at, 0, first_jumps))
        return false;
    search(&run, FINEST_WEIGHT);
    if (run.best == INFINITY)
        return true;
    // Ties may be wider than that: see GoalSet.
    double tie = run.best * (goal_set->tie - 1);
    if (goal_set->several && tie > FINEST_WEIGHT && grid->diagonal != DIAGONAL)
        search(&run, ceil(tie / FINEST_WEIGHT) * FINEST_WEIGHT);

    uint32_t last = run.direct;
    if (run.tops[FROM_START] != NO_CORNER && !trace_arcs(&run, &last, trace))
        return false;
    size_t goal = 0;
    while (scratch->goal_ends.items[goal] <= last)
        goal++;
    goal_set->goal = goals->items[goal];
    return trace_end(trace, goal_set->goal, jump_shape_reversed(last_jumps->items[last].shape));
}

void hierarchy_search_free(HierarchySearch *scratch)
{
    for (UpSearch *side = scratch->sides; side < scratch->sides + 2; side++) {
        free(side->labels);
        free(side->reached.items);
        free(side->entries.items);
        free(side->jumps.items);
    }
    free(scratch->waiting);
    free(scratch->goal_ends.items);
    free(scratch->arcs.items);
    *scratch = (HierarchySearch){0};
}
