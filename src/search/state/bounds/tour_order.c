#include "search/state/bounds/tour_order.h"

#include "search/goal_set.h"

enum { LONGEST_MOVED = 3, MOST_PASSES = 64 };

// Positions count from the first stop; -1 is the start, and `count` the end.
typedef struct {
    const TourDistances *distances;
    uint32_t *order;
    int count;
} Tour;

static double between(const Tour *tour, int a, int b)
{
    int low = MIN(a, b);
    int high = MAX(a, b);
    if (low < 0)
        return high == tour->count ? 0 : tour->distances->from_start[tour->order[high]];
    size_t column = high == tour->count ? (size_t)tour->count : tour->order[high];
    return tour->distances->between[tour->order[low] * ((size_t)tour->count + 1) + column];
}

static void reverse(const Tour *tour, int first, int last)
{
    for (; first < last; first++, last--) {
        uint32_t stop = tour->order[first];
        tour->order[first] = tour->order[last];
        tour->order[last] = stop;
    }
}

static bool try_reversing(const Tour *tour, int first, int last)
{
    double now = between(tour, first - 1, first) + between(tour, last, last + 1);
    if (!clearly_less(between(tour, first - 1, last) + between(tour, first, last + 1), now))
        return false;
    reverse(tour, first, last);
    return true;
}

// Moves a stretch, either way round, to just before `to`.
static bool try_moving(const Tour *tour, int first, int last, int to)
{
    double now =
        between(tour, first - 1, first) + between(tour, last, last + 1) + between(tour, to - 1, to);
    double forward = between(tour, to - 1, first) + between(tour, last, to);
    double backward = between(tour, to - 1, last) + between(tour, first, to);
    if (!clearly_less(between(tour, first - 1, last + 1) + MIN(forward, backward), now))
        return false;
    if (forward <= backward)
        reverse(tour, first, last);
    reverse(tour, to < first ? to : last + 1, to < first ? first - 1 : to - 1);
    reverse(tour, MIN(first, to), MAX(last, to - 1));
    return true;
}

static bool improve(const Tour *tour)
{
    bool improved = false;
    for (int first = 0; first < tour->count; first++) {
        for (int last = first + 1; last < tour->count; last++)
            improved |= try_reversing(tour, first, last);
        for (int last = first; last < MIN(first + LONGEST_MOVED, tour->count); last++)
            for (int to = 0; to <= tour->count; to++)
                improved |= (to < first || to > last + 1) && try_moving(tour, first, last, to);
    }
    return improved;
}

void tour_order_find(const TourDistances *distances, uint32_t *order)
{
    Tour tour = {distances, order, (int)distances->count};
    for (int i = 0; i < tour.count; i++)
        order[i] = (uint32_t)i;
    for (int next = 0; next < tour.count; next++) {
        int nearest = next;
        for (int other = next + 1; other < tour.count; other++)
            nearest = between(&tour, next - 1, other) < between(&tour, next - 1, nearest) ? other
                                                                                          : nearest;
        reverse(&tour, next, nearest);
    }
    for (int pass = 0; pass < MOST_PASSES && improve(&tour); pass++)
        continue;
}
