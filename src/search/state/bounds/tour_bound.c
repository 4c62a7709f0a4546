#include "search/state/bounds/tour_bound.h"

// A tree over very many stops is spanned only at the start.
enum { MOST_SPANNED_STOPS = 320, WORK_PER_CUT = 24 };

// Whether they are all finite.
static bool list_distances(const TourBound *bound, size_t count, double *distances)
{
    bool finite = true;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            distances[a * count + b] =
                a == b ? 0 : bound->stops.between[MIN(a, b) * (bound->stops.count + 1) + MAX(a, b)];
            finite &= isfinite(distances[a * count + b]) != 0;
        }
    }
    return finite;
}

// What the cuts leave of the distances gets a tree of its own, and the two bounds add up.
static bool span_residue(TourBound *bound)
{
    size_t width = bound->stops.count + 1;
    bound->residue = memory_zeroed(width * width, sizeof *bound->residue);
    if (!bound->residue)
        return false;
    for (size_t a = 0; a < bound->stops.count; a++) {
        for (size_t b = 0; b < bound->stops.count + (bound->goal_stop != 0); b++) {
            bound->residue[a * width + b] =
                bound->stops.between[a * width + b] - cut_bound_between(&bound->cuts, a, b);
            bound->has_residue |= bound->residue[a * width + b] > STRAIGHT / 2.0;
        }
    }
    return !bound->has_residue ||
           tree_bound_init(&bound->residue_tree,
                           (TourDistances){bound->stops.count,
                                           bound->residue + bound->stops.count * width,
                                           bound->residue});
}

// Each bound takes time at every state, so one that is clearly the weaker at the start is dropped.
static void choose_bounds(TourBound *bound)
{
    Word stops = ((Word)1 << bound->stops.count) - 1;
    double by_cuts = INFINITY;
    for (size_t first = 0; first < bound->stops.count; first++) {
        Word rest = (stops | bound->goal_stop) & ~((Word)1 << first);
        double weight =
            bound->tree.distances.from_start[first] + cut_bound_from(&bound->cuts, first, rest);
        by_cuts = bound->cuts.needs[first] ? by_cuts : MIN(by_cuts, weight);
    }
    by_cuts += bound->residue_tree.at_start;
    bound->uses_cuts = by_cuts > 0.9 * bound->tree.at_start;
    bound->uses_tree = by_cuts < 1.02 * bound->tree.at_start;
}

static bool try_cuts(TourBound *bound, const TaskGraph *graph)
{
    Word *needs = bound->cuts.needs;
    size_t count = bound->stops.count + (graph->task->goals->count > 0);
    bound->stop_of = memory_zeroed(bound->stops.row_count, 1);
    double *distances = memory_alloc(count * count, sizeof *distances);
    bool ok = bound->stop_of && distances && essentials_order(graph, &bound->stops.bits, needs);
    if (ok && list_distances(bound, count, distances)) {
        for (size_t via = bound->stops.bits.count + 1; via < bound->stops.count; via++)
            needs[via] = needs[via - 1] | (Word)1 << (via - 1);
        needs[bound->stops.count] = ((Word)1 << bound->stops.count) - 1;
        bound->goal_stop = (Word)(count - bound->stops.count) << bound->stops.count;
        for (uint32_t node = 0; node < graph->count; node++)
            for (size_t stop = 0; bound->stops.row_of[node] != NO_ROW && stop < bound->stops.count;
                 stop++)
                if (stops_made_at(&bound->stops, stop, node))
                    bound->stop_of[bound->stops.row_of[node]] = (uint8_t)(stop + 1);
        cut_bound_init(&bound->cuts, distances, count);
        ok = span_residue(bound);
        choose_bounds(bound);
    }
    free(distances);
    return ok;
}

// Leaving stops out only weakens the bound.
static bool list_stops(Stops *stops, const Candidates *candidates)
{
    EACH(const Candidate, candidate, candidates)
        if (candidate->is_essential && !array_push(&stops->bits, candidate->bit))
            return false;
    size_t most = stops_limit(stops);
    size_t found = stops->bits.count;
    stops->bits.count = MIN(found, most);
    for (size_t i = 0; i < stops->bits.count; i++)
        stops->bits.items[i] = stops->bits.items[i * found / stops->bits.count];
    stops->count = MIN(stops->bits.count + stops->graph->task->vias->count, most);
    return true;
}

bool tour_bound_init(TourBound *bound, const TaskGraph *graph, const Candidates *candidates)
{
    Stops *stops = &bound->stops;
    if (!stops_init(stops, graph) || !list_stops(stops, candidates) || !stops_measure(stops))
        return false;
    bound->order = memory_alloc(stops->count, sizeof *bound->order);
    TourDistances distances = {stops->count, stops_row(stops, graph->start), stops->between};
    if (!bound->order || !tree_bound_init(&bound->tree, distances))
        return false;
    bound->uses_tree = true;
    return stops->count < 2 || stops->count >= MOST_CUT_STOPS || try_cuts(bound, graph);
}

void tour_bound_free(TourBound *bound)
{
    stops_free(&bound->stops);
    free(bound->stop_of);
    free(bound->residue);
    free(bound->order);
    tree_bound_free(&bound->tree);
    tree_bound_free(&bound->residue_tree);
}

static bool is_made(const TourBound *bound, const StateSearch *search, uint32_t progress,
                    uint32_t stop)
{
    return stop < bound->stops.bits.count
               ? bits_test(progress_inventory(&search->progress, progress),
                           bound->stops.bits.items[stop])
               : stop - bound->stops.bits.count < search->progress.all.items[progress].stage;
}

static double follow_order(TourBound *bound, StateSearch *search, const double *row,
                           uint32_t progress)
{
    if (!bound->has_order)
        tour_order_find(&bound->tree.distances, bound->order);
    bound->has_order = true;
    search->spent += 2 * bound->stops.count;
    double weight = 0;
    for (const uint32_t *stop = bound->order; stop < bound->order + bound->stops.count; stop++) {
        if (is_made(bound, search, progress, *stop))
            continue;
        weight += row[*stop];
        row = bound->stops.between + *stop * (bound->stops.count + 1);
    }
    return weight + row[bound->stops.count];
}

bool tour_bound_is_next(const TourBound *bound, size_t next, uint32_t node)
{
    return next < bound->stops.count && stops_made_at(&bound->stops, next, node);
}

size_t tour_bound_next_stop(const TourBound *bound, const StateSearch *search)
{
    for (size_t i = 0; search->is_guided && i < bound->stops.count; i++)
        if (!is_made(bound, search, search->state.progress, bound->order[i]))
            return bound->order[i];
    return bound->stops.count;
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
    double rest = by_tree(residue, search, bound->residue + here * (bound->stops.count + 1), known);
    return weight + MAX(rest, 0);
}

double tour_bound_from(TourBound *bound, StateSearch *search, uint32_t node, uint32_t progress)
{
    const double *row = stops_row(&bound->stops, node);
    if (search->is_guided)
        return follow_order(bound, search, row, progress);
    bool spans = bound->stops.count <= MOST_SPANNED_STOPS || search->number == NO_STATE;
    if (search->in_beam && !spans)
        return 0;

    TreeBound *tree = &bound->tree;
    double weight = row[bound->stops.count];
    tree->left_count = 0;
    for (uint32_t stop = 0; stop < bound->stops.count; stop++) {
        if (is_made(bound, search, progress, stop))
            continue;
        tree->left[tree->left_count++] = stop;
        weight = MAX(
            weight,
            row[stop] + bound->stops.between[stop * (bound->stops.count + 1) + bound->stops.count]);
    }
    search->spent += 2 * bound->stops.count;
    if (tree->left_count < 2 || !spans)
        return weight;

    double *known = search->progress.all.items[progress].bounds;
    size_t here = bound->uses_cuts ? bound->stop_of[bound->stops.row_of[node]] : 0;
    double cuts = here ? by_cuts(bound, search, here - 1, &known[0]) : 0;
    double spanned = !here || bound->uses_tree ? by_tree(tree, search, row, &known[1]) : 0;
    return MAX(weight, MAX(cuts, spanned));
}
