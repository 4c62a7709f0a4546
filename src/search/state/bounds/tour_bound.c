#include "search/state/bounds/tour_bound.h"

// Leaving stops out only weakens the bound. A tree over very many is spanned only at the start.
enum { MOST_STOPS = 1024, MOST_DISTANCES = 1 << 23, MOST_SPANNED_STOPS = 320 };

enum { WORK_PER_CUT = 24 };

#define NO_ROW UINT32_MAX

// The arcs turned round, to measure the way to a stop from every node at once.
typedef struct {
    const TaskGraph *graph;
    uint32_t *first;
    Arc *arcs;
    double *distances;
    Queue queue;
} ReverseGraph;

static bool reverse_arcs(ReverseGraph *reverse)
{
    const TaskGraph *graph = reverse->graph;
    reverse->first = memory_zeroed(graph->count + 1, sizeof *reverse->first);
    reverse->arcs = memory_alloc(graph->arcs.count, sizeof *reverse->arcs);
    reverse->distances = memory_alloc(graph->count, sizeof *reverse->distances);
    if (!reverse->first || !reverse->arcs || !reverse->distances)
        return false;
    EACH(const Arc, arc, &graph->arcs)
        reverse->first[arc->to]++;
    for (uint32_t node = 1; node <= graph->count; node++)
        reverse->first[node] += reverse->first[node - 1];
    for (uint32_t node = 0; node < graph->count; node++) {
        ArcList arcs = task_graph_arcs(graph, node);
        EACH(const Arc, arc, &arcs)
            reverse->arcs[--reverse->first[arc->to]] = (Arc){arc->weight, node};
    }
    return true;
}

static bool makes_stop(const TourBound *bound, const TaskGraph *graph, size_t stop,
                       const TaskNode *node)
{
    if (stop < bound->bits.count)
        return task_graph_has_milestone(graph, node, bound->bits.items[stop]);
    return node->tile == graph->task->vias->items[stop - bound->bits.count];
}

// Fills in a column of the rows. The one after the stops is for the goals.
static bool measure(TourBound *bound, ReverseGraph *reverse, size_t stop)
{
    const TaskGraph *graph = reverse->graph;
    double *distances = reverse->distances;
    queue_restart(&reverse->queue, STRAIGHT);
    for (uint32_t node = 0; node < graph->count; node++) {
        if (stop < bound->count)
            distances[node] = makes_stop(bound, graph, stop, &graph->nodes[node]) ? 0 : INFINITY;
        else
            distances[node] = graph->task->goals->count ? graph->nodes[node].exit_weight : 0;
        if (distances[node] < INFINITY)
            queue_push(&reverse->queue, distances[node], node);
    }
    for (uint32_t node = 0; queue_pop(&reverse->queue, &node);) {
        for (uint32_t i = reverse->first[node];
             distances[node] >= reverse->queue.least && i < reverse->first[node + 1]; i++) {
            const Arc *arc = &reverse->arcs[i];
            if (distances[node] + arc->weight < distances[arc->to]) {
                distances[arc->to] = distances[node] + arc->weight;
                queue_push(&reverse->queue, distances[arc->to], arc->to);
            }
        }
    }
    for (uint32_t node = 0; node < graph->count; node++)
        if (bound->row_of[node] != NO_ROW)
            bound->rows[bound->row_of[node] * (bound->count + 1) + stop] = distances[node];
    return !reverse->queue.failed;
}

static const double *row_at(const TourBound *bound, uint32_t node)
{
    return bound->rows + bound->row_of[node] * (bound->count + 1);
}

static void measure_between(TourBound *bound, const TaskGraph *graph)
{
    size_t width = bound->count + 1;
    double *between = bound->between;
    for (size_t i = 0; i < bound->count * width; i++)
        between[i] = INFINITY;
    for (size_t stop = 0; stop < bound->count; stop++)
        for (uint32_t node = 0; node < graph->count; node++)
            if (bound->row_of[node] != NO_ROW &&
                makes_stop(bound, graph, stop, &graph->nodes[node]))
                for (size_t other = 0; other < width; other++)
                    between[stop * width + other] =
                        MIN(between[stop * width + other], row_at(bound, node)[other]);
    for (size_t a = 0; a < bound->count; a++)
        for (size_t b = 0; b < a; b++)
            between[a * width + b] = between[b * width + a] =
                MIN(between[a * width + b], between[b * width + a]);
}

// Returns how many there are.
static size_t number_rows(TourBound *bound, const TaskGraph *graph)
{
    for (uint32_t node = 0; node < graph->count; node++) {
        const TaskNode *at = &graph->nodes[node];
        bound->row_of[node] =
            at->has_key || at->has_door || at->has_switch || at->is_via || node == graph->start
                ? 0
                : NO_ROW;
    }
    EACH(const Arc, arc, &graph->arcs)
        bound->row_of[arc->to] = arc->is_direct ? 0 : bound->row_of[arc->to];
    uint32_t count = 0;
    for (uint32_t node = 0; node < graph->count; node++)
        bound->row_of[node] = bound->row_of[node] == NO_ROW ? NO_ROW : count++;
    return count;
}

// Whether they are all finite.
static bool list_distances(const TourBound *bound, size_t count, double *distances)
{
    bool finite = true;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            distances[a * count + b] =
                a == b ? 0 : bound->between[MIN(a, b) * (bound->count + 1) + MAX(a, b)];
            finite &= isfinite(distances[a * count + b]) != 0;
        }
    }
    return finite;
}

// What the cuts leave of the distances gets a tree of its own, and the two bounds add up.
static bool span_residue(TourBound *bound)
{
    size_t width = bound->count + 1;
    bound->residue = memory_zeroed(width * width, sizeof *bound->residue);
    if (!bound->residue)
        return false;
    for (size_t a = 0; a < bound->count; a++) {
        for (size_t b = 0; b < bound->count + (bound->goal_stop != 0); b++) {
            bound->residue[a * width + b] =
                bound->between[a * width + b] - cut_bound_between(&bound->cuts, a, b);
            bound->has_residue |= bound->residue[a * width + b] > STRAIGHT / 2.0;
        }
    }
    return !bound->has_residue ||
           tree_bound_init(&bound->residue_tree,
                           (TourDistances){bound->count, bound->residue + bound->count * width,
                                           bound->residue});
}

// Each bound takes time at every state, so one that is clearly the weaker at the start is dropped.
static void choose_bounds(TourBound *bound)
{
    Word stops = ((Word)1 << bound->count) - 1;
    double by_cuts = INFINITY;
    for (size_t first = 0; first < bound->count; first++) {
        Word rest = (stops | bound->goal_stop) & ~((Word)1 << first);
        double weight =
            bound->tree.distances.from_start[first] + cut_bound_from(&bound->cuts, first, rest);
        by_cuts = bound->cuts.needs[first] ? by_cuts : MIN(by_cuts, weight);
    }
    by_cuts += bound->residue_tree.at_start;
    bound->uses_cuts = by_cuts > 0.9 * bound->tree.at_start;
    bound->uses_tree = by_cuts < 1.02 * bound->tree.at_start;
}

static bool try_cuts(TourBound *bound, const TaskGraph *graph, size_t row_count)
{
    Word *needs = bound->cuts.needs;
    size_t count = bound->count + (graph->task->goals->count > 0);
    bound->stop_of = memory_zeroed(row_count, 1);
    double *distances = memory_alloc(count * count, sizeof *distances);
    bool ok = bound->stop_of && distances && essentials_order(graph, &bound->bits, needs);
    if (ok && list_distances(bound, count, distances)) {
        for (size_t via = bound->bits.count + 1; via < bound->count; via++)
            needs[via] = needs[via - 1] | (Word)1 << (via - 1);
        needs[bound->count] = ((Word)1 << bound->count) - 1;
        bound->goal_stop = (Word)(count - bound->count) << bound->count;
        for (uint32_t node = 0; node < graph->count; node++)
            for (size_t stop = 0; bound->row_of[node] != NO_ROW && stop < bound->count; stop++)
                if (makes_stop(bound, graph, stop, &graph->nodes[node]))
                    bound->stop_of[bound->row_of[node]] = (uint8_t)(stop + 1);
        cut_bound_init(&bound->cuts, distances, count);
        ok = span_residue(bound);
        choose_bounds(bound);
    }
    free(distances);
    return ok;
}

static bool measure_all(TourBound *bound, const TaskGraph *graph, size_t row_count)
{
    bound->rows = memory_alloc(row_count * (bound->count + 1), sizeof(double));
    bound->between = memory_alloc(bound->count * (bound->count + 1), sizeof(double));
    ReverseGraph reverse = {graph};
    bool ok = bound->rows && bound->between && reverse_arcs(&reverse);
    for (size_t stop = 0; ok && stop <= bound->count; stop++)
        ok = measure(bound, &reverse, stop);
    free(reverse.first);
    free(reverse.arcs);
    free(reverse.distances);
    queue_free(&reverse.queue);
    if (ok)
        measure_between(bound, graph);
    return ok;
}

bool tour_bound_init(TourBound *bound, const TaskGraph *graph)
{
    bound->row_of = memory_alloc(graph->count, sizeof *bound->row_of);
    if (!bound->row_of || !essentials_find(graph, &bound->bits))
        return false;
    size_t row_count = number_rows(bound, graph);
    size_t most = MIN(MOST_STOPS, MOST_DISTANCES / (row_count + graph->arcs.count / 16 + 1));
    size_t found = bound->bits.count;
    bound->bits.count = MIN(found, most);
    for (size_t i = 0; i < bound->bits.count; i++)
        bound->bits.items[i] = bound->bits.items[i * found / bound->bits.count];
    bound->count = MIN(bound->bits.count + graph->task->vias->count, most);

    bound->order = memory_alloc(bound->count, sizeof *bound->order);
    if (!bound->order || !measure_all(bound, graph, row_count))
        return false;
    if (!tree_bound_init(&bound->tree, (TourDistances){bound->count, row_at(bound, graph->start),
                                                       bound->between}))
        return false;
    bound->uses_tree = true;
    return bound->count < 2 || bound->count >= MOST_CUT_STOPS || try_cuts(bound, graph, row_count);
}

void tour_bound_free(TourBound *bound)
{
    free(bound->bits.items);
    free(bound->row_of);
    free(bound->rows);
    free(bound->between);
    free(bound->stop_of);
    free(bound->residue);
    free(bound->order);
    tree_bound_free(&bound->tree);
    tree_bound_free(&bound->residue_tree);
}

static bool is_made(const TourBound *bound, const StateSearch *search, uint32_t progress,
                    uint32_t stop)
{
    return stop < bound->bits.count
               ? bits_test(progress_inventory(&search->progress, progress), bound->bits.items[stop])
               : stop - bound->bits.count < search->progress.all.items[progress].stage;
}

static double follow_order(TourBound *bound, StateSearch *search, const double *row,
                           uint32_t progress)
{
    if (!bound->has_order)
        tour_order_find(&bound->tree.distances, bound->order);
    bound->has_order = true;
    search->spent += 2 * bound->count;
    double weight = 0;
    for (const uint32_t *stop = bound->order; stop < bound->order + bound->count; stop++) {
        if (is_made(bound, search, progress, *stop))
            continue;
        weight += row[*stop];
        row = bound->between + *stop * (bound->count + 1);
    }
    return weight + row[bound->count];
}

bool tour_bound_is_next(const TourBound *bound, const TaskGraph *graph, size_t next, uint32_t node)
{
    return next < bound->count && makes_stop(bound, graph, next, &graph->nodes[node]);
}

size_t tour_bound_next_stop(const TourBound *bound, const StateSearch *search)
{
    for (size_t i = 0; search->is_guided && i < bound->count; i++)
        if (!is_made(bound, search, search->state.progress, bound->order[i]))
            return bound->order[i];
    return bound->count;
}

// `known` is where the progress keeps the weight of the tree.
static double by_tree(TreeBound *tree, StateSearch *search, const double *row, double *known)
{
    if (isnan(*known)) {
        *known = tree_bound_span(tree);
        search->spent += tree->left_count * tree->left_count;
    }
    return *known + tree_bound_enter(tree, row);
}

static double by_cuts(TourBound *bound, StateSearch *search, size_t here, double *known)
{
    TreeBound *residue = &bound->residue_tree;
    Word left = bound->goal_stop;
    for (size_t i = 0; i < bound->tree.left_count; i++)
        left |= (Word)1 << bound->tree.left[i];
    search->spent += WORK_PER_CUT * bound->cuts.cut_count;
    double weight = cut_bound_from(&bound->cuts, here, left);
    if (!bound->has_residue)
        return weight;
    residue->left_count = bound->tree.left_count;
    memcpy(residue->left, bound->tree.left, residue->left_count * sizeof *residue->left);
    double rest = by_tree(residue, search, bound->residue + here * (bound->count + 1), known);
    return weight + MAX(rest, 0);
}

double tour_bound_from(TourBound *bound, StateSearch *search, uint32_t node, uint32_t progress)
{
    const double *row = row_at(bound, node);
    if (search->is_guided)
        return follow_order(bound, search, row, progress);
    bool spans = bound->count <= MOST_SPANNED_STOPS || search->number == NO_STATE;
    if (search->in_beam && !spans)
        return 0;

    TreeBound *tree = &bound->tree;
    double weight = row[bound->count];
    tree->left_count = 0;
    for (uint32_t stop = 0; stop < bound->count; stop++) {
        if (is_made(bound, search, progress, stop))
            continue;
        tree->left[tree->left_count++] = stop;
        weight = MAX(weight, row[stop] + bound->between[stop * (bound->count + 1) + bound->count]);
    }
    search->spent += 2 * bound->count;
    if (tree->left_count < 2 || !spans)
        return weight;

    double *known = search->progress.all.items[progress].bounds;
    size_t here = bound->uses_cuts ? bound->stop_of[bound->row_of[node]] : 0;
    double cuts = here ? by_cuts(bound, search, here - 1, &known[0]) : 0;
    double spanned = !here || bound->uses_tree ? by_tree(tree, search, row, &known[1]) : 0;
    return MAX(weight, MAX(cuts, spanned));
}
