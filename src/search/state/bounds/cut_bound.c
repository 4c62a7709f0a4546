#include "search/state/bounds/cut_bound.h"

#include "base/compiler.h"

#include <math.h>

// Groups of stops, joined nearest first, with what the cuts so far leave of the distances.
typedef struct {
    double *distances;
    size_t count;
    Word live;
    Word members[MOST_CUT_STOPS];
} StopGroups;

static double *distance_at(const StopGroups *groups, size_t a, size_t b)
{
    return &groups->distances[a * groups->count + b];
}

// The widest cut round a group that leaves no way through it shorter than the way past it.
static void cut_off(CutBound *bound, StopGroups *groups, size_t group)
{
    Word others = groups->live & ~((Word)1 << group);
    double width = INFINITY;
    for (Word rest = others; rest;) {
        size_t a = word_take_lowest(&rest);
        double to_a = *distance_at(groups, group, a);
        width = MIN(width, to_a);
        for (Word later = rest; later;) {
            size_t b = word_take_lowest(&later);
            width = MIN(width,
                        (to_a + *distance_at(groups, group, b) - *distance_at(groups, a, b)) / 2);
        }
    }
    if (width <= 0 || !others)
        return;
    while (others) {
        size_t other = word_take_lowest(&others);
        *distance_at(groups, other, group) = *distance_at(groups, group, other) -= width;
    }
    Cut cut = {groups->members[group], 0, width};
    for (size_t stop = 0; stop < groups->count; stop++)
        cut.waiting |=
            (Word)((bound->needs[stop] & (cut.side >> stop & 1 ? ~cut.side : cut.side)) != 0)
            << stop;
    bound->cuts[bound->cut_count++] = cut;
}

// Returns the new group.
static size_t join_nearest(StopGroups *groups)
{
    size_t kept = 0;
    size_t gone = 0;
    double least = INFINITY;
    for (Word rest = groups->live; rest;) {
        size_t a = word_take_lowest(&rest);
        for (Word later = rest; later;) {
            size_t b = word_take_lowest(&later);
            if (*distance_at(groups, a, b) < least) {
                least = *distance_at(groups, a, b);
                kept = a;
                gone = b;
            }
        }
    }
    groups->live &= ~((Word)1 << gone);
    groups->members[kept] |= groups->members[gone];
    for (size_t other = 0; other < groups->count; other++) {
        double *distance = distance_at(groups, kept, other);
        *distance_at(groups, other, kept) = *distance =
            MIN(*distance, *distance_at(groups, gone, other));
    }
    return kept;
}

void cut_bound_init(CutBound *bound, double *distances, size_t count)
{
    StopGroups groups = {distances, count, ~(Word)0 >> (WORD_BITS - count)};
    bound->cut_count = 0;
    for (size_t stop = 0; stop < count; stop++)
        groups.members[stop] = (Word)1 << stop;
    for (size_t stop = 0; stop < count; stop++)
        cut_off(bound, &groups, stop);
    for (size_t left = count; left > 2; left--)
        cut_off(bound, &groups, join_nearest(&groups));
}

// Makes all the stops that it can on one side, crosses, and so on. Leaves `side` as the last.
static unsigned count_crossings(const CutBound *bound, const Cut *cut, Word left, Word *side)
{
    for (unsigned crossings = 0;; crossings++, *side = ~*side) {
        Word across = left & ~*side;
        if (!across || crossings == MOST_CUT_STOPS)
            return crossings;
        Word stuck = 0;
        for (Word rest = left & *side & cut->waiting; rest;) {
            size_t stop = word_take_lowest(&rest);
            stuck |= (Word)((bound->needs[stop] & across) != 0) << stop;
        }
        left = across | stuck;
    }
}

double cut_bound_from(const CutBound *bound, size_t stop, Word left)
{
    Word may_end = left;
    for (Word rest = left; rest;)
        may_end &= ~bound->needs[word_take_lowest(&rest)];

    // Ending on the wrong side of a cut crosses it once more.
    double total = 0;
    double extra[MOST_CUT_STOPS];
    for (Word rest = may_end; rest;)
        extra[word_take_lowest(&rest)] = 0;
    for (const Cut *cut = bound->cuts; cut < bound->cuts + bound->cut_count; cut++) {
        Word side = cut->side >> stop & 1 ? cut->side : ~cut->side;
        total += cut->width * count_crossings(bound, cut, left, &side);
        for (Word wrong = may_end & ~side; wrong;)
            extra[word_take_lowest(&wrong)] += cut->width;
    }
    double least = may_end ? INFINITY : 0;
    while (may_end) {
        double ending = extra[word_take_lowest(&may_end)];
        least = MIN(least, ending);
    }
    return total + least;
}

double cut_bound_between(const CutBound *bound, size_t a, size_t b)
{
    double total = 0;
    for (const Cut *cut = bound->cuts; cut < bound->cuts + bound->cut_count; cut++)
        total += (cut->side >> a ^ cut->side >> b) & 1 ? cut->width : 0;
    return total;
}
