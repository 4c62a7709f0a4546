#include "search/sight.h"

// The one cost of the map's floor and keys; 0 if there are several.
static double plain_cost(const Map *map)
{
    double cost = 0;
    for (int kind = FIRST_FREE_KIND; kind < map->kind_count; kind++) {
        if (map->kinds[kind].feature > KEY)
            continue;
        if (cost > 0 && cost != map->kinds[kind].cost)
            return 0;
        cost = map->kinds[kind].cost;
    }
    return map->own_costs ? 0 : cost;
}

bool sight_applies(const Map *map, Rules rules)
{
    return (rules.four_moves || rules.corners == CUT_NEVER) && plain_cost(map) > 0;
}

static void find_corners(Sight *sight, const Links *links)
{
    const Map *map = sight->board->map;
    const Word *east = links->east;
    const Word *south = links->south;
    Word **stops = sight->rows.stops;
    size_t row = map->stride / WORD_BITS;
    for (size_t w = row; w < map->size / WORD_BITS - row; w++) {
        Word north = south[w - row];
        Word west = west_of(east, w);
        Word falling = (north & east[w] & ~(east[w - row] & east_of(south, w - row))) |
                       (south[w] & west & ~(west_of(south, w) & west_of(east, w + row)));
        Word rising = (south[w] & east[w] & ~(east[w + row] & east_of(south, w))) |
                      (north & west & ~(west_of(east, w - row) & west_of(south, w - row)));
        Word forks = (north & south[w]) | (east[w] & west);
        stops[FALLING][w] = falling;
        stops[RISING][w] = rising;
        stops[EITHER][w] = (falling | rising) & forks;
    }
    EACH(const Step, passage, &sight->board->passages) {
        Tile ends[] = {passage->from, map_step(map, passage->from, passage->direction)};
        for (size_t i = 0; i < LENGTH(ends); i++)
            for (Stops kind = FALLING; kind <= EITHER; kind++)
                bits_set(stops[kind], ends[i]);
    }
}

static bool number_corners(Sight *sight, const Links *links)
{
    size_t size = sight->board->map->size;
    Word *corners = sight->rows.stops[EITHER] = bits_new(size);
    if (corners)
        find_corners(sight, links);
    if (!ranked_init(&sight->corners, corners, size))
        return false;
    Tile *next = sight->corner_tiles = memory_alloc(sight->corners.total, sizeof(Tile));
    for (size_t w = 0; next && w < size / WORD_BITS; w++)
        for (Word word = sight->corners.bits[w]; word;)
            *next++ = (Tile)(w * WORD_BITS + word_take_lowest(&word));
    return sight->corner_tiles != NULL;
}

static bool transpose(const Map *map, const Word *rows, Word **columns)
{
    *columns = bits_transposed(rows, map->stride, (size_t)map->height + 2);
    return *columns != NULL;
}

bool sight_init(Sight *sight, const Board *board, const Weights *weights)
{
    const Map *map = board->map;
    *sight = (Sight){
        .board = board,
        .weights = weights,
        .ground = plain_cost(map) / weights->cheapest,
        .rows.stops = {bits_new(map->size), bits_new(map->size)},
        .column_stride = bits_round_up((size_t)map->height + 2),
    };
    Word **stops = sight->rows.stops;
    Links links = {0};
    bool ok = stops[FALLING] && stops[RISING] && links_init(&links, board) &&
              number_corners(sight, &links) && transpose(map, links.south, &sight->columns.links);
    sight->rows.links = links.east;
    free(links.south);
    for (Stops kind = FALLING; kind <= EITHER; kind++)
        ok = ok && transpose(map, stops[kind], &sight->columns.stops[kind]);
    return ok;
}

static void planes_free(Planes *planes)
{
    free(planes->links);
    free(planes->stops[FALLING]);
    free(planes->stops[RISING]);
}

void sight_free(Sight *sight)
{
    planes_free(&sight->rows);
    planes_free(&sight->columns);
    free(sight->columns.stops[EITHER]);
    ranked_free(&sight->corners);
    free(sight->corner_tiles);
    *sight = (Sight){0};
}
