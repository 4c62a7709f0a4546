#include "search/goal_set.h"

void goal_set_init(GoalSet *goal_set, const Map *map, Rules rules, const Tiles *goals)
{
    *goal_set =
        (GoalSet){rules, .several = goals->count > 1, .weight = INFINITY, .cutoff = INFINITY};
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
    if (!clearly_less(weight, goal_set->weight) &&
        (clearly_less(goal_set->weight, weight) || goal >= goal_set->goal))
        return false;
    goal_set->goal = goal;
    goal_set->weight = weight;
    // With several goals the search goes on through the ties, to meet any that comes earlier.
    goal_set->cutoff = weight * (goal_set->several ? 1 + 2e-11 : 1 - 1e-13);
    return true;
}
