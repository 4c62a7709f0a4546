#include "search/step_planes.h"

bool step_planes_init(StepPlanes *planes, const MoveTable *table)
{
    planes->east = bits_from_bytes(table->moves, table->map->size, move_of(EAST));
    planes->south = bits_from_bytes(table->moves, table->map->size, move_of(SOUTH));
    if (!planes->east || !planes->south)
        return false;
    EACH(const Step, passage, &table->passages)
        step_planes_cut(planes, table->map, passage->from, passage->direction);
    return true;
}

void step_planes_cut(StepPlanes *planes, const Map *map, Tile tile, Direction side)
{
    Tile owner = map_edge_owner(map, tile, side);
    bits_clear(side == EAST || side == WEST ? planes->east : planes->south, owner);
}

void step_planes_free(StepPlanes *planes)
{
    free(planes->east);
    free(planes->south);
    *planes = (StepPlanes){0};
}
