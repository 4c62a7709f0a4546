#include "search/state/tour_bound.h"

#include "search/state/tour_order.h"

// Leaving stops out only weakens the bound. A beam does without a tree that takes too long to span.
enum {
    MOST_STOPS = 1024,
    MOST_DISTANCES = 1 << 23,
    MOST_BEAM_STOPS = 320,
    MOST_PENALTY_WORK = 1 << 27
};

enum { WORK_PER_CUT = 16 };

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
        return node->bit == bound->bits.items[stop];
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
            at->role != ROLE_NONE || at->is_via || node == graph->start ? 0 : NO_ROW;
    }
    EACH(const Arc, arc, &graph->arcs)
        bound->row_of[arc->to] = arc->is_direct ? 0 : bound->row_of[arc->to];
    uint32_t count = 0;
    for (uint32_t node = 0; node < graph->count; node++)
        bound->row_of[node] = bound->row_of[node] == NO_ROW ? NO_ROW : count++;
    return count;
}

// The penalised tree over the stops that are left (by Prim's method), and the way off it to a goal.
// It reorders them, and leaves in `degrees` how many of those ways meet at each.
static double span_stops(TourBound *bound)
{
    const double *penalties = bound->penalties;
    uint32_t *left = bound->left;
    double total = 0;
    double exit = INFINITY;
    uint32_t last = left[0];
    for (size_t i = 0; i < bound->left_count; i++) {
        bound->to_tree[i] = INFINITY;
        bound->nearest[i] = left[0];
        bound->degrees[left[i]] = 0;
    }
    for (size_t count = bound->left_count, next = 0; count > 0;) {
        uint32_t stop = left[next];
        const double *row = bound->between + stop * (bound->count + 1);
        if (count < bound->left_count) {
            total += bound->to_tree[next];
            bound->degrees[stop]++;
            bound->degrees[bound->nearest[next]]++;
        }
        total -= 2 * penalties[stop];
        if (row[bound->count] + penalties[stop] < exit) {
            exit = row[bound->count] + penalties[stop];
            last = stop;
        }
        count--;
        left[next] = left[count];
        left[count] = stop;
        bound->to_tree[next] = bound->to_tree[count];
        bound->nearest[next] = bound->nearest[count];
        next = 0;
        double least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            double weight = row[left[i]] + penalties[stop] + penalties[left[i]];
            bound->nearest[i] = weight < bound->to_tree[i] ? stop : bound->nearest[i];
            bound->to_tree[i] = MIN(weight, bound->to_tree[i]);
            next = bound->to_tree[i] < least ? i : next;
            least = MIN(least, bound->to_tree[i]);
        }
    }
    bound->degrees[last]++;
    return total + exit;
}

static double enter_tree(const TourBound *bound, const double *row, uint32_t *first)
{
    double least = INFINITY;
    *first = bound->left[0];
    for (size_t i = 0; i < bound->left_count; i++) {
        uint32_t stop = bound->left[i];
        *first = row[stop] + bound->penalties[stop] < least ? stop : *first;
        least = MIN(least, row[stop] + bound->penalties[stop]);
    }
    return least;
}

// Subgradient ascent: a stop where more than two ways meet costs more, and a leaf less.
static bool choose_penalties(TourBound *bound, const double *start_row, double *reached)
{
    size_t count = bound->count;
    double *best = memory_zeroed(2 * count, sizeof *best);
    if (!best)
        return false;
    double *drift = best + count;
    for (bound->left_count = 0; bound->left_count < count; bound->left_count++)
        bound->left[bound->left_count] = (uint32_t)bound->left_count;

    size_t rounds = MIN(20 + 6 * count, MOST_PENALTY_WORK / (count * count));
    double shrink = pow(1e-3, 1.0 / (double)rounds);
    double highest = 0;
    double step = 0;
    for (size_t round = 0; round < rounds; round++) {
        uint32_t first = 0;
        double weight = span_stops(bound) + enter_tree(bound, start_row, &first);
        bound->degrees[first]++;
        if (!isfinite(weight))
            break;
        if (weight > highest) {
            highest = weight;
            memcpy(best, bound->penalties, count * sizeof *best);
        }
        step = round == 0 ? weight / (double)count / 2 : step * shrink;
        for (size_t stop = 0; stop < count; stop++) {
            drift[stop] = 0.6 * (bound->degrees[stop] - 2) + 0.4 * drift[stop];
            bound->penalties[stop] += step * drift[stop];
        }
    }
    *reached = highest;
    // Whole numbers keep sums exact, so that ties stay ties.
    for (size_t stop = 0; stop < count; stop++)
        bound->penalties[stop] = round(best[stop]);
    free(best);
    return true;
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

// Each bound takes time at every state, so one that is clearly the weaker at the start is dropped.
static void choose_bounds(TourBound *bound, const TaskGraph *graph, double by_tree)
{
    Word stops = ((Word)1 << bound->count) - 1;
    double by_cuts = INFINITY;
    for (size_t first = 0; first < bound->count; first++) {
        Word rest = (stops | bound->goal_stop) & ~((Word)1 << first);
        double weight =
            row_at(bound, graph->start)[first] + cut_bound_from(&bound->cuts, first, rest);
        by_cuts = bound->cuts.needs[first] ? by_cuts : MIN(by_cuts, weight);
    }
    bound->uses_cuts = by_cuts > 0.9 * by_tree;
    bound->uses_tree = by_cuts < 1.02 * by_tree;
}

static bool try_cuts(TourBound *bound, const TaskGraph *graph, size_t row_count, double by_tree)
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
        choose_bounds(bound, graph, by_tree);
    }
    free(distances);
    return ok;
}

static bool allocate(TourBound *bound, size_t row_count)
{
    size_t count = bound->count;
    bound->rows = memory_alloc(row_count * (count + 1), sizeof(double));
    bound->between = memory_alloc(count * (count + 1), sizeof(double));
    bound->penalties = memory_zeroed(count, sizeof(double));
    bound->left = memory_alloc(count, sizeof(uint32_t));
    bound->order = memory_alloc(count, sizeof(uint32_t));
    bound->to_tree = memory_alloc(count, sizeof(double));
    bound->nearest = memory_alloc(count, sizeof(uint32_t));
    bound->degrees = memory_alloc(count, sizeof(int));
    return bound->rows && bound->between && bound->penalties && bound->left && bound->order &&
           bound->to_tree && bound->nearest && bound->degrees;
}

bool tour_bound_init(TourBound *bound, const TaskGraph *graph)
{
    bound->row_of = memory_alloc(graph->count, sizeof *bound->row_of);
    if (!bound->row_of || !essentials_find(graph, &bound->bits))
        return false;
    size_t row_count = number_rows(bound, graph);
    size_t most = MIN(MOST_STOPS, MOST_DISTANCES / MAX(row_count, graph->arcs.count / 16));
    size_t found = bound->bits.count;
    bound->bits.count = MIN(found, most);
    for (size_t i = 0; i < bound->bits.count; i++)
        bound->bits.items[i] = bound->bits.items[i * found / bound->bits.count];
    bound->count = MIN(bound->bits.count + graph->task->vias->count, most);

    ReverseGraph reverse = {graph};
    bool ok = allocate(bound, row_count) && reverse_arcs(&reverse);
    for (size_t stop = 0; ok && stop <= bound->count; stop++)
        ok = measure(bound, &reverse, stop);
    free(reverse.first);
    free(reverse.arcs);
    free(reverse.distances);
    queue_free(&reverse.queue);
    if (!ok)
        return false;
    measure_between(bound, graph);
    bound->from_start = row_at(bound, graph->start);
    double by_tree = 0;
    bound->uses_tree = true;
    if (bound->count < 2)
        return true;
    return choose_penalties(bound, row_at(bound, graph->start), &by_tree) &&
           (bound->count >= MOST_CUT_STOPS || try_cuts(bound, graph, row_count, by_tree));
}

void tour_bound_free(TourBound *bound)
{
    free(bound->bits.items);
    free(bound->row_of);
    free(bound->rows);
    free(bound->between);
    free(bound->penalties);
    free(bound->stop_of);
    free(bound->order);
    free(bound->left);
    free(bound->to_tree);
    free(bound->nearest);
    free(bound->degrees);
}

static bool is_made(const TourBound *bound, const StateSearch *search, uint32_t progress,
                    uint32_t stop)
{
    return stop < bound->bits.count
               ? bits_test(state_search_inventory(search, progress), bound->bits.items[stop])
               : stop - bound->bits.count < search->progress.items[progress].stage;
}

static double follow_order(TourBound *bound, StateSearch *search, const double *row,
                           uint32_t progress)
{
    if (!bound->has_order)
        tour_order_find(&(TourDistances){bound->count, bound->from_start, bound->between},
                        bound->order);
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

double tour_bound_from(TourBound *bound, StateSearch *search, uint32_t node, uint32_t progress)
{
    const double *row = row_at(bound, node);
    Progress *known = &search->progress.items[progress];
    if (search->is_guided)
        return follow_order(bound, search, row, progress);
    if (search->in_beam && bound->count > MOST_BEAM_STOPS)
        return 0;

    double weight = row[bound->count];
    bound->left_count = 0;
    for (uint32_t stop = 0; stop < bound->count; stop++) {
        if (is_made(bound, search, progress, stop))
            continue;
        bound->left[bound->left_count++] = stop;
        weight = MAX(weight, row[stop] + bound->between[stop * (bound->count + 1) + bound->count]);
    }
    search->spent += 2 * bound->count;
    if (bound->left_count < 2)
        return weight;
    size_t here = bound->uses_cuts ? bound->stop_of[bound->row_of[node]] : 0;
    if (here) {
        Word left = bound->goal_stop;
        for (size_t i = 0; i < bound->left_count; i++)
            left |= (Word)1 << bound->left[i];
        double by_cuts = cut_bound_from(&bound->cuts, here - 1, left);
        weight = MAX(weight, by_cuts);
        search->spent += WORK_PER_CUT * bound->cuts.cut_count;
        if (!bound->uses_tree)
            return weight;
    }
    if (isnan(known->bound)) {
        known->bound = span_stops(bound);
        search->spent += bound->left_count * bound->left_count;
    }
    double by_tree = known->bound + enter_tree(bound, row, &(uint32_t){0});
    return MAX(weight, by_tree);
}
