#include "search/jump/jump_grid.h"

static void find_corners(JumpGrid *grid, const StepPlanes *links)
{
    const Map *map = grid->table->map;
    const Word *east = links->east;
    const Word *south = links->south;
    Word **stops = grid->rows.stops;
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
    EACH(const Step, passage, &grid->table->passages) {
        Tile ends[] = {passage->from, map_step(map, passage->from, passage->direction)};
        for (size_t i = 0; i < LENGTH(ends); i++)
            for (Stops kind = FALLING; kind <= EITHER; kind++)
                bits_set(stops[kind], ends[i]);
    }
}

static bool number_corners(JumpGrid *grid, const StepPlanes *links)
{
    size_t size = grid->table->map->size;
    Word *corners = grid->rows.stops[EITHER] = bits_new(size);
    if (corners)
        find_corners(grid, links);
    if (!ranked_init(&grid->corners, corners, size))
        return false;
    Tile *next = grid->corner_tiles = memory_alloc(grid->corners.total, sizeof(Tile));
    for (size_t w = 0; next && w < size / WORD_BITS; w++)
        for (Word word = grid->corners.bits[w]; word;)
            *next++ = (Tile)(w * WORD_BITS + word_take_lowest(&word));
    return grid->corner_tiles != NULL;
}

static bool transpose(const Map *map, const Word *rows, Word **columns)
{
    *columns = bits_transposed(rows, map->stride, (size_t)map->height + 2);
    return *columns != NULL;
}

bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights)
{
    const Map *map = table->map;
    *grid = (JumpGrid){
        .table = table,
        .weights = weights,
        .ground = table->traits.plain_cost / weights->cheapest,
        .rows.stops = {bits_new(map->size), bits_new(map->size)},
        .column_stride = bits_round_up((size_t)map->height + 2),
    };
    Word **stops = grid->rows.stops;
    StepPlanes links = {0};
    bool ok = stops[FALLING] && stops[RISING] && step_planes_init(&links, table) &&
              number_corners(grid, &links) && transpose(map, links.south, &grid->columns.links);
    grid->rows.links = links.east;
    free(links.south);
    for (Stops kind = FALLING; kind <= EITHER; kind++)
        ok = ok && transpose(map, stops[kind], &grid->columns.stops[kind]);
    return ok;
}

static void planes_free(Planes *planes)
{
    free(planes->links);
    free(planes->stops[FALLING]);
    free(planes->stops[RISING]);
}

void jump_grid_free(JumpGrid *grid)
{
    planes_free(&grid->rows);
    planes_free(&grid->columns);
    free(grid->columns.stops[EITHER]);
    ranked_free(&grid->corners);
    free(grid->corner_tiles);
    *grid = (JumpGrid){0};
}
