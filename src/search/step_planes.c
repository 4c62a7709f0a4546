#include "search/step_planes.h"

bool step_planes_init(StepPlanes *links, const MoveTable *table)
{
    links->east = bits_from_bytes(table->moves, table->map->size, move_of(EAST));
    links->south = bits_from_bytes(table->moves, table->map->size, move_of(SOUTH));
    if (!links->east || !links->south)
        return false;
    EACH(const Step, passage, &table->passages)
        step_planes_cut(links, table->map, passage->from, passage->direction);
    return true;
}

void step_planes_cut(StepPlanes *links, const Map *map, Tile tile, Direction side)
{
    Tile owner = map_edge_owner(map, tile, side);
    bits_clear(side == EAST || side == WEST ? links->east : links->south, owner);
}

void step_planes_free(StepPlanes *links)
{
    free(links->east);
    free(links->south);
    *links = (StepPlanes){0};
}
