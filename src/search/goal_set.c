#include "search/goal_set.h"

void goal_set_init(GoalSet *goal_set, const Map *map, Rules rules, const Tiles *goals)
{
    // Jump search moves a diagonal that the rules have set by a few parts in a billion.
    *goal_set =
        (GoalSet){weights_diagonal_saves(rules), 1 + (rules.diagonal_cost > 0 ? 1e-8 : 1e-11),
                  .several = goals->count > 1, .weight = INFINITY, .cutoff = INFINITY};
    size_t per_box = (goals->count + MOST_GOAL_BOXES - 1) / MOST_GOAL_BOXES;
    for (size_t i = 0; i < goals->count; i++) {
        Point goal = map_point(map, goals->items[i]);
        Box *box = &goal_set->boxes[i / per_box];
        if (i % per_box == 0)
            goal_set->boxes[goal_set->box_count++] = (Box){goal, goal};
        box->low = (Point){MIN(box->low.x, goal.x), MIN(box->low.y, goal.y)};
        box->high = (Point){MAX(box->high.x, goal.x), MAX(box->high.y, goal.y)};
    }
}

bool goal_set_offer(GoalSet *goal_set, Tile goal, double weight)
{
    if (weight * goal_set->tie >= goal_set->weight &&
        (goal_set->weight * goal_set->tie < weight || goal >= goal_set->goal))
        return false;
    goal_set->goal = goal;
    goal_set->weight = weight;
    // With several goals the search goes on through the ties, to meet any that comes earlier.
    goal_set->cutoff = weight * (goal_set->several ? goal_set->tie * goal_set->tie : 1 - 1e-13);
    return true;
}
