#include "search/jump/jump_grid.h"

static void find_corners(JumpGrid *grid, const StepPlanes *steps)
{
    const Map *map = grid->table->map;
    const Word *east = steps->east;
    const Word *south = steps->south;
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
            for (CornerFamily kind = FALLING; kind <= EITHER; kind++)
                bits_set(stops[kind], ends[i]);
    }
}

static bool number_corners(JumpGrid *grid, const StepPlanes *steps)
{
    size_t size = grid->table->map->size;
    Word *corners = grid->rows.stops[EITHER] = bits_new(size);
    if (corners)
        find_corners(grid, steps);
    if (!ranked_init(&grid->corners, corners, size))
        return false;
    Tile *next = grid->corner_tiles = memory_alloc(grid->corners.total, sizeof(Tile));
    for (size_t w = 0; next && w < size / WORD_BITS; w++)
        for (Word word = grid->corners.bits[w]; word;)
            *next++ = (Tile)(w * WORD_BITS + word_take_lowest(&word));
    return grid->corner_tiles != NULL;
}

bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights)
{
    const Map *map = table->map;
    size_t rows = (size_t)map->height + 2;
    *grid = (JumpGrid){
        .table = table,
        .weights = weights,
        .ground = table->traits.plain_cost / weights->cheapest,
        .rows.stops = {bits_new(map->size), bits_new(map->size)},
        .column_stride = bits_round_up(rows),
    };
    Word **stops = grid->rows.stops;
    StepPlanes steps = {0};
    if (stops[FALLING] && stops[RISING] && step_planes_init(&steps, table) &&
        number_corners(grid, &steps))
        grid->columns.steps = bits_transposed(steps.south, map->stride, rows);
    grid->rows.steps = steps.east;
    free(steps.south);
    bool ok = grid->columns.steps != NULL;
    for (CornerFamily family = FALLING; ok && family <= EITHER; family++) {
        grid->columns.stops[family] = bits_transposed(stops[family], map->stride, rows);
        ok = grid->columns.stops[family] != NULL;
    }
    return ok;
}

void jump_grid_free(JumpGrid *grid)
{
    for (CornerFamily family = FALLING; family <= EITHER; family++)
        free(grid->columns.stops[family]);
    free(grid->columns.steps);
    free(grid->rows.stops[FALLING]);
    free(grid->rows.stops[RISING]);
    free(grid->rows.steps);
    ranked_free(&grid->corners);
    free(grid->corner_tiles);
    *grid = (JumpGrid){0};
}
