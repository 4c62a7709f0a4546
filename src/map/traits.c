#include "map/traits.h"

Traits traits_of(const Map *map, Rules rules)
{
    Traits traits = {0};
    bool several_costs = map->own_costs != NULL;
    for (int number = FIRST_FREE_KIND; number < map->kind_count; number++) {
        const Kind *kind = &map->kinds[number];
        traits.flags |= kind->spends ? TRAIT_SPENDS_KEYS : 0;
        if (kind->feature >= ONEWAY)
            continue;
        several_costs |= traits.plain_cost > 0 && traits.plain_cost != kind->cost;
        traits.plain_cost = kind->cost;
    }
    bool warps = map_has(map, WARP) || map_has(map, PORTAL);
    traits.flags |= map_has(map, ONEWAY) ? 0 : TRAIT_REVERSIBLE;
    traits.flags |= several_costs || traits.plain_cost == 0 ? 0 : TRAIT_ONE_COST;
    traits.flags |= rules.four_moves || rules.corners == CUT_NEVER ? TRAIT_WHOLE_CORNERS : 0;
    traits.flags |= map_has(map, LOCK) || map_has(map, GATE) ? TRAIT_HAS_LOCKS : 0;
    traits.flags |= warps ? TRAIT_HAS_LINKS : TRAIT_NO_WARPS;
    traits.flags |= map_has(map, LINK) ? TRAIT_HAS_LINKS : 0;
    traits.flags |= map_has(map, SWITCH) ? TRAIT_HAS_SWITCHES : 0;
    return traits;
}
