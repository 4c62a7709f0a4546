// One search's goals: how far they are at the least, and the best arrival so far.
#pragma once

#include "search/weights.h"

enum { MOST_GOAL_BOXES = 8 };

typedef struct {
    double diagonal_saves;
    double tie;       // a weight times this is still as good as the same
    size_t box_count; // a box for each goal, or for a stretch of them if they are many
    Box boxes[MOST_GOAL_BOXES];
    bool several;

    Tile goal;     // the best so far, or 0
    double weight; // of the route there
    double cutoff; // no node with this estimate or more can do better
} GoalSet;

void goal_set_init(GoalSet *goal_set, const Map *map, Rules rules, const Tiles *goals);

// Whether this arrival is the new best. Of equally cheap goals the first in reading order wins.
bool goal_set_offer(GoalSet *goal_set, Tile goal, double weight);

// Sums of the same costs in another order may differ in their last digits.
static inline bool clearly_less(double a, double b)
{
    return a * (1 + 1e-11) < b;
}

static ALWAYS_INLINE double goal_box_estimate(Box box, Point point, double diagonal_saves)
{
    int dx = MAX(0, MAX(box.low.x - point.x, point.x - box.high.x));
    int dy = MAX(0, MAX(box.low.y - point.y, point.y - box.high.y));
    int diagonals = MIN(dx, dy);
    return (double)(dx + dy) * STRAIGHT - diagonals * diagonal_saves;
}

static ALWAYS_INLINE double goal_set_estimate(const GoalSet *goal_set, Point point)
{
    double least = INFINITY;
    for (const Box *box = goal_set->boxes; box < goal_set->boxes + goal_set->box_count; box++) {
        double distance = goal_box_estimate(*box, point, goal_set->diagonal_saves);
        least = MIN(least, distance);
    }
    return least;
}
