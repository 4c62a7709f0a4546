#include "search/state/stop_cache.h"

enum { MOST_PER_ROW = 32, MOST_STOPS = 1 << 20 };

bool stop_cache_init(StopCache *cache, size_t rows)
{
    size_t per_row = CLAMP(MOST_STOPS / rows / rows, 1, MOST_PER_ROW);
    *cache = (StopCache){memory_zeroed(rows * per_row, sizeof(Spread)),
                         memory_zeroed(rows, sizeof(size_t)), rows, per_row};
    return cache->spreads && cache->next;
}

void stop_cache_free(StopCache *cache)
{
    for (size_t i = 0; cache->spreads && i < cache->rows * cache->per_row; i++)
        free(cache->spreads[i].stops.items);
    free(cache->spreads);
    free(cache->next);
}

const Spread *stop_cache_spread(StopCache *cache, QueryGraph *joined, size_t row, uint32_t node,
                                KeySet keys)
{
    Spread *known = &cache->spreads[row * cache->per_row];
    for (size_t i = 0; i < cache->per_row && known[i].filled; i++)
        if ((keys & known[i].met) == known[i].opened)
            return &known[i];

    if (!query_graph_spread(joined, node, keys))
        return NULL;
    if (cache->next[row] == cache->per_row)
        cache->next[row] = 0;
    Spread *spread = &known[cache->next[row]++];
    spread->filled = true;
    spread->met = joined->locks_met;
    spread->opened = keys & joined->locks_met;
    spread->stops.count = 0;
    EACH(const uint32_t, stop, &joined->stops) {
        const NodeVisit *visit = &joined->visits[*stop];
        if (!array_push(&spread->stops, (Stop){visit->weight, visit->passes, *stop}))
            return NULL;
    }
    return spread;
}
