#include "search/state/bounds/tree_bound.h"

#include "base/compiler.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MOST_PENALTY_WORK = 1 << 27 };

// By Prim's method, with the way off the tree to the end.
// It leaves in `degrees` how many of those ways meet at each.
double tree_bound_span(TreeBound *bound)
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
        const double *row = bound->distances.between + stop * (bound->distances.count + 1);
        if (count < bound->left_count) {
            total += bound->to_tree[next];
            bound->degrees[stop]++;
            bound->degrees[bound->nearest[next]]++;
        }
        total -= 2 * penalties[stop];
        if (row[bound->distances.count] + penalties[stop] < exit) {
            exit = row[bound->distances.count] + penalties[stop];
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

static double enter_tree(const TreeBound *bound, const double *row, uint32_t *first)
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
static bool choose_penalties(TreeBound *bound)
{
    size_t count = bound->distances.count;
    double *best = memory_zeroed(2 * count, sizeof *best);
    if (!best)
        return false;
    double *drift = best + count;
    for (bound->left_count = 0; bound->left_count < count; bound->left_count++)
        bound->left[bound->left_count] = (uint32_t)bound->left_count;

    size_t rounds = MIN(20 + 6 * count, MOST_PENALTY_WORK / (count * count + 1));
    double shrink = pow(1e-3, 1.0 / (double)rounds);
    double highest = 0;
    double step = 0;
    for (size_t round = 0; round < rounds; round++) {
        uint32_t first = 0;
        double weight =
            tree_bound_span(bound) + enter_tree(bound, bound->distances.from_start, &first);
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
    bound->at_start = highest;
    // Whole numbers keep sums exact, so that ties stay ties.
    for (size_t stop = 0; stop < count; stop++)
        bound->penalties[stop] = round(best[stop]);
    free(best);
    return true;
}

double tree_bound_enter(const TreeBound *bound, const double *to_stops)
{
    return enter_tree(bound, to_stops, &(uint32_t){0});
}

bool tree_bound_init(TreeBound *bound, TourDistances distances)
{
    size_t count = distances.count;
    *bound = (TreeBound){distances,
                         memory_zeroed(count, sizeof(double)),
                         .left = memory_alloc(count, sizeof(uint32_t)),
                         .to_tree = memory_alloc(count, sizeof(double)),
                         .nearest = memory_alloc(count, sizeof(uint32_t)),
                         .degrees = memory_alloc(count, sizeof(int))};
    if (!bound->penalties || !bound->left || !bound->to_tree || !bound->nearest || !bound->degrees)
        return false;
    return count < 2 || choose_penalties(bound);
}

void tree_bound_free(TreeBound *bound)
{
    free(bound->penalties);
    free(bound->left);
    free(bound->to_tree);
    free(bound->nearest);
    free(bound->degrees);
}
