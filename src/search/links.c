#include "search/links.h"

bool links_init(Links *links, const Board *board)
{
    links->east = bits_from_bytes(board->moves, board->map->size, move_of(EAST));
    links->south = bits_from_bytes(board->moves, board->map->size, move_of(SOUTH));
    if (!links->east || !links->south)
        return false;
    EACH(const Step, passage, &board->passages)
        links_cut(links, board->map, passage->from, passage->direction);
    return true;
}

void links_cut(Links *links, const Map *map, Tile tile, Direction side)
{
    Tile owner = map_edge_owner(map, tile, side);
    bits_clear(side == EAST || side == WEST ? links->east : links->south, owner);
}

void links_free(Links *links)
{
    free(links->east);
    free(links->south);
    *links = (Links){0};
}
