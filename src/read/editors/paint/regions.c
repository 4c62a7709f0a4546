#include "read/editors/paint/regions.h"

static bool flood(const Map *map, uint32_t *regions, Tile seed, Tiles *stack)
{
    bool done = array_push(stack, seed);
    while (done && stack->count > 0) {
        Tile tile = stack->items[--stack->count];
        for (Direction side = NORTH; done && side <= WEST; side += 2) {
            Tile next = map_step(map, tile, side);
            if (!regions[next] && is_open_side(map, tile, side)) {
                regions[next] = regions[seed];
                done = array_push(stack, next);
            }
        }
    }
    return done;
}

uint32_t *regions_find(const Map *map, uint32_t *count)
{
    uint32_t *regions = memory_zeroed(map->size, sizeof *regions);
    Tiles stack = {0};
    *count = 0;
    for (Tile tile = 0; regions && tile < map->size; tile++) {
        if (map_is_wall(map, tile) || regions[tile])
            continue;
        regions[tile] = ++*count;
        if (!flood(map, regions, tile, &stack)) {
            free(regions);
            regions = NULL;
        }
    }
    array_free(&stack);
    return regions;
}
