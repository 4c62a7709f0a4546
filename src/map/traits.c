#include "map/traits.h"

Traits traits_of(const Map *map, Rules rules)
{
    Traits traits = {0};
    bool several_costs = map->own_costs != NULL;
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++) {
        const Kind *kind = &map->kinds[number];
        if (kind->feature > KEY)
            continue;
        several_costs |= traits.plain_cost > 0 && traits.plain_cost != kind->cost;
        traits.plain_cost = kind->cost;
    }
    traits.flags |= map_has(map, ONEWAY) ? 0 : TRAIT_REVERSIBLE;
    traits.flags |= several_costs || traits.plain_cost == 0 ? 0 : TRAIT_ONE_COST;
    traits.flags |= rules.four_moves || rules.corners == CUT_NEVER ? TRAIT_WHOLE_CORNERS : 0;
    traits.flags |= map_has(map, LOCK) ? TRAIT_HAS_LOCKS : 0;
    return traits;
}
