#include "search/weights.h"

void weights_init(Weights *weights, const Map *map, Rules rules)
{
    weights->map = map;
    weights->rules = rules;
    double dearest = 0;
    map_cost_range(map, &weights->cheapest, &dearest);
    weights->dearest_ground = dearest / weights->cheapest;
    for (int kind = 0; kind < map->kind_count; kind++) {
        weights->ground[kind] = map->kinds[kind].cost / weights->cheapest;
        weights->toll[kind] = map->kinds[kind].toll / weights->cheapest * STRAIGHT;
    }
}
