#include "search/aim.h"

void aim_init(Aim *aim, const Map *map, Rules rules, const Tiles *goals)
{
    aim->rules = rules;
    aim->several = goals->count > 1;
    aim->goal = 0;
    aim->weight = aim->cutoff = INFINITY;
    aim->box_count = 0;
    size_t per_box = (goals->count + MOST_AIM_BOXES - 1) / MOST_AIM_BOXES;
    for (size_t i = 0; i < goals->count; i++) {
        Point goal = map_point(map, goals->items[i]);
        Box *box = &aim->boxes[i / per_box];
        if (i % per_box == 0)
            aim->boxes[aim->box_count++] = (Box){goal, goal};
        box->low = (Point){MIN(box->low.x, goal.x), MIN(box->low.y, goal.y)};
        box->high = (Point){MAX(box->high.x, goal.x), MAX(box->high.y, goal.y)};
    }
}

bool aim_offer(Aim *aim, Tile goal, double weight)
{
    if (!clearly_less(weight, aim->weight) &&
        (clearly_less(aim->weight, weight) || goal >= aim->goal))
        return false;
    aim->goal = goal;
    aim->weight = weight;
    // With several goals the search goes on through the ties, to meet any that comes earlier.
    aim->cutoff = weight * (aim->several ? 1 + 2e-11 : 1 - 1e-13);
    return true;
}
