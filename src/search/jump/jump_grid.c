#include "search/jump/jump_grid.h"

#include "system/system.h"

// For the 64 tiles of one word.
typedef struct {
    Word of[EITHER + 1];
} CornerWords;

static Word open_blocks_in(const JumpGrid *grid, size_t w)
{
    const Map *map = grid->table->map;
    const Word *east = grid->rows.steps;
    const Word *south = grid->south_steps;
    Word posts = map->posts && !grid->cuts_corners ? map->posts[w] : 0;
    return east[w] & south[w] & east[w + map->stride / WORD_BITS] & east_of(south, w) & ~posts;
}

// A bit for each tile of the word that has this move. The product gathers a bit from each byte.
static Word tiles_with_move(const MoveTable *table, size_t w, Direction way)
{
    Word tiles = 0;
    for (size_t bit = 0; bit < WORD_BITS; bit += sizeof(Word)) {
        Word eight = 0;
        memcpy(&eight, table->moves + w * WORD_BITS + bit, sizeof eight);
        tiles |= (le64toh(eight) >> way & 0x0101010101010101U) * 0x0102040810204080U >> 56 << bit;
    }
    return tiles;
}

static ALWAYS_INLINE CornerWords corners_in(const JumpGrid *grid, size_t w)
{
    const MoveTable *table = grid->table;
    size_t above = w - table->map->stride / WORD_BITS;
    Word closed_northeast = ~grid->open_blocks[above];
    Word closed_southeast = ~grid->open_blocks[w];
    Word closed_southwest = ~west_of(grid->open_blocks, w);
    Word closed_northwest = ~west_of(grid->open_blocks, above);
    Word passages = grid->has_passages ? grid->passage_ends[w] : 0;
    if (grid->cuts_corners) {
        Word falling = (tiles_with_move(table, w, SOUTHEAST) & closed_southeast) |
                       (tiles_with_move(table, w, NORTHWEST) & closed_northwest) | passages;
        Word rising = (tiles_with_move(table, w, NORTHEAST) & closed_northeast) |
                      (tiles_with_move(table, w, SOUTHWEST) & closed_southwest) | passages;
        // Round the end of a thin wall a route can turn sharply enough to change its family.
        if (grid->cuts_thin_walls)
            falling = rising = falling | rising;
        return (CornerWords){{falling, rising, falling | rising}};
    }
    Word north = grid->south_steps[above];
    Word east = grid->rows.steps[w];
    Word south = grid->south_steps[w];
    Word west = west_of(grid->rows.steps, w);
    Word falling = (north & east & closed_northeast) | (south & west & closed_southwest);
    Word rising = (south & east & closed_southeast) | (north & west & closed_northwest);
    Word forks = (north & south) | (east & west);
    return (CornerWords){
        {falling | passages, rising | passages, ((falling | rising) & forks) | passages}};
}

static void number_word(JumpGrid *grid, size_t w, size_t first)
{
    grid->first_corners[w] = (uint32_t)first;
    for (Word word = grid->rows.stops[EITHER][w]; word;)
        grid->corner_tiles.items[first++] = (Tile)(w * WORD_BITS + word_take_lowest(&word));
}

bool jump_grid_renumber(JumpGrid *grid)
{
    Tiles *tiles = &grid->corner_tiles;
    tiles->count = 0;
    if (!array_reserve(tiles, grid->corner_count + 1))
        return false;
    for (size_t w = 0; w < grid->table->map->size / WORD_BITS; w++) {
        number_word(grid, w, tiles->count);
        tiles->count += (size_t)__builtin_popcountll(grid->rows.stops[EITHER][w]);
    }
    return true;
}

CPU_DISPATCHED static void find_corners(JumpGrid *grid)
{
    const Map *map = grid->table->map;
    EACH(const Step, passage, &grid->table->passages) {
        bits_set(grid->passage_ends, passage->from);
        bits_set(grid->passage_ends, map_step(map, passage->from, passage->direction));
    }
    size_t row = map->stride / WORD_BITS;
    for (size_t w = row; w < map->size / WORD_BITS - row; w++) {
        grid->open_blocks[w] = open_blocks_in(grid, w);
        CornerWords corners = corners_in(grid, w);
        for (CornerFamily family = FALLING; family <= EITHER; family++)
            grid->rows.stops[family][w] = corners.of[family];
        grid->corner_count += (size_t)__builtin_popcountll(corners.of[EITHER]);
    }
}

CPU_DISPATCHED size_t jump_grid_count_nooks(const JumpGrid *grid)
{
    const Map *map = grid->table->map;
    size_t row = map->stride / WORD_BITS;
    size_t nooks = 0;
    for (size_t w = row; w < map->size / WORD_BITS - row; w++)
        nooks += (size_t)__builtin_popcountll((grid->south_steps[w - row] ^ grid->south_steps[w]) &
                                              (west_of(grid->rows.steps, w) ^ grid->rows.steps[w]));
    return nooks;
}

// Filling this takes longer than solving a small map, so all maps share it.
static Headings onward_headings[2][ALL_MOVES + 1][HEADING_COUNT]; // first by cuts_corners

static void list_turns(void)
{
    for (unsigned moves = 0; moves <= ALL_MOVES; moves++) {
        for (Heading arrival = 0; arrival < HEADING_COUNT; arrival++) {
            onward_headings[false][moves][arrival] =
                moves ? headings_onward(arrival, (Moves)moves) : ALL_HEADINGS;
            onward_headings[true][moves][arrival] =
                moves ? headings_onward_cutting(arrival, (Moves)moves) : ALL_HEADINGS;
        }
    }
}

static void read_traits(JumpGrid *grid)
{
    const MoveTable *table = grid->table;
    grid->ground = table->traits.plain_cost / grid->weights->cheapest;
    // At exactly 1 or 2 a route that is not taut can tie with one that is, and then hide it. The
    // least step away from there breaks those ties, and no route is long enough to feel it.
    grid->diagonal = CLAMP(round(grid->weights->diagonal / FINEST_WEIGHT) * FINEST_WEIGHT,
                           STRAIGHT + FINEST_WEIGHT, 2 * STRAIGHT - FINEST_WEIGHT);
    grid->cuts_corners = !traits_have(table->traits, TRAIT_WHOLE_CORNERS);
    grid->cuts_thin_walls = grid->cuts_corners && table->map->east_edges;
}

static bool make_rows(JumpGrid *grid)
{
    size_t size = grid->table->map->size;
    StepPlanes steps = {0};
    bool ok = step_planes_init(&steps, grid->table);
    grid->rows.steps = steps.east;
    grid->south_steps = steps.south;
    Word **planes[] = {&grid->open_blocks, &grid->passage_ends, &grid->rows.stops[FALLING],
                       &grid->rows.stops[RISING], &grid->rows.stops[EITHER]};
    for (size_t i = 0; i < LENGTH(planes); i++) {
        *planes[i] = bits_new(size);
        ok &= *planes[i] != NULL;
    }
    grid->first_corners = memory_alloc(size / WORD_BITS, sizeof *grid->first_corners);
    return ok && grid->first_corners;
}

bool jump_grid_init(JumpGrid *grid, const MoveTable *table, const Weights *weights)
{
    const Map *map = table->map;
    size_t rows = (size_t)map->height + 2;
    *grid = (JumpGrid){table, weights, .has_passages = table->passages.count > 0,
                       .column_stride = bits_round_up(rows)};
    read_traits(grid);
    static Once listed = ONCE_INIT;
    once_run(&listed, list_turns);
    grid->onward = onward_headings[grid->cuts_corners];
    if (!make_rows(grid))
        return false;
    find_corners(grid);
    grid->columns.steps = bits_transposed(grid->south_steps, map->stride, rows);
    bool ok = grid->columns.steps != NULL;
    for (CornerFamily family = FALLING; family <= EITHER; family++) {
        grid->columns.stops[family] = bits_transposed(grid->rows.stops[family], map->stride, rows);
        ok &= grid->columns.stops[family] != NULL;
    }
    return ok && jump_grid_renumber(grid);
}

void jump_grid_free(JumpGrid *grid)
{
    for (CornerFamily family = FALLING; family <= EITHER; family++) {
        free(grid->rows.stops[family]);
        free(grid->columns.stops[family]);
    }
    free(grid->rows.steps);
    free(grid->columns.steps);
    free(grid->south_steps);
    free(grid->open_blocks);
    free(grid->passage_ends);
    free(grid->first_corners);
    free(grid->corner_tiles.items);
    *grid = (JumpGrid){0};
}

static size_t in_columns(const JumpGrid *grid, Tile tile)
{
    uint32_t stride = grid->table->map->stride;
    return tile % stride * grid->column_stride + tile / stride;
}

void jump_grid_prefetch(const JumpGrid *grid, Point changed)
{
    const Map *map = grid->table->map;
    const Word *by_rows[] = {grid->rows.steps,          grid->south_steps,
                             grid->open_blocks,         grid->passage_ends,
                             grid->rows.stops[FALLING], grid->rows.stops[RISING],
                             grid->rows.stops[EITHER]};
    const Word *by_columns[] = {grid->columns.steps, grid->columns.stops[FALLING],
                                grid->columns.stops[RISING], grid->columns.stops[EITHER]};
    Tile middle = map_tile(map, changed);
    for (Tile near = -1U; near != 2; near++) {
        Tile in_row = middle + near * map->stride;
        __builtin_prefetch(&map->tiles[in_row]);
        __builtin_prefetch(&grid->table->moves[in_row]);
        __builtin_prefetch(&grid->first_corners[in_row / WORD_BITS]);
        for (size_t i = 0; i < LENGTH(by_rows); i++)
            __builtin_prefetch(&by_rows[i][in_row / WORD_BITS]);
        for (size_t i = 0; i < LENGTH(by_columns); i++)
            __builtin_prefetch(&by_columns[i][in_columns(grid, middle + near) / WORD_BITS]);
    }
}

static void put_bit(Word *plane, size_t index, bool value)
{
    if (bits_test(plane, index) != value)
        bits_flip(plane, index);
}

static void update_steps(JumpGrid *grid, Tile tile)
{
    const MoveTable *table = grid->table;
    Moves plain = 0;
    bool ends_passage = false;
    for (Direction way = NORTH; way <= WEST; way += 2) {
        if (!move_table_allows(table, tile, way) &&
            !move_table_allows(table, map_step(table->map, tile, way), opposite(way)))
            continue;
        if (step_is_plain(table->map, tile, way))
            plain |= move_of(way);
        else
            ends_passage = true;
    }
    put_bit(grid->rows.steps, tile, plain & move_of(EAST));
    put_bit(grid->south_steps, tile, plain & move_of(SOUTH));
    put_bit(grid->columns.steps, in_columns(grid, tile), plain & move_of(SOUTH));
    put_bit(grid->passage_ends, tile, ends_passage);
    grid->has_passages |= ends_passage;
}

static bool update_corners(JumpGrid *grid, size_t w)
{
    grid->open_blocks[w] = open_blocks_in(grid, w);
    CornerWords corners = corners_in(grid, w);
    Word before = grid->rows.stops[EITHER][w];
    for (CornerFamily family = FALLING; family <= EITHER; family++) {
        for (Word changed = grid->rows.stops[family][w] ^ corners.of[family]; changed;) {
            Tile tile = (Tile)(w * WORD_BITS + word_take_lowest(&changed));
            bits_flip(grid->columns.stops[family], in_columns(grid, tile));
        }
        grid->rows.stops[family][w] = corners.of[family];
    }
    if (corners.of[EITHER] == before)
        return true;

    // Corners that no longer fit their word's numbers get new ones at the end.
    size_t old_count = (size_t)__builtin_popcountll(before);
    size_t count = (size_t)__builtin_popcountll(corners.of[EITHER]);
    size_t first = grid->first_corners[w];
    grid->corner_count += count - old_count;
    if (count > old_count) {
        if (!array_reserve(&grid->corner_tiles, count))
            return false;
        first = grid->corner_tiles.count;
        grid->corner_tiles.count += count;
    }
    number_word(grid, w, first);
    return true;
}

bool jump_grid_update(JumpGrid *grid, Box changed)
{
    const MoveTable *table = grid->table;
    const Map *map = table->map;
    if (grid->cuts_corners && grid->cuts_thin_walls != (map->east_edges != NULL)) {
        read_traits(grid);
        changed = (Box){.high = {map->width, map->height}};
    }
    read_traits(grid);

    // Every block that holds a changed tile or edge lies within one tile of the box.
    Point low = {MAX(changed.low.x - 1, 0), MAX(changed.low.y - 1, 0)};
    Point high = {MIN(changed.high.x + 1, map->width - 1),
                  MIN(changed.high.y + 1, map->height - 1)};
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            update_steps(grid, map_tile(map, (Point){x, y}));
    for (int y = low.y; y <= high.y; y++) {
        size_t last = map_tile(map, (Point){high.x, y}) / WORD_BITS;
        for (size_t w = map_tile(map, (Point){low.x, y}) / WORD_BITS; w <= last; w++)
            if (!update_corners(grid, w))
                return false;
    }
    // Renumbering reads the whole map, so it waits until enough numbers are unused to pay for that.
    size_t unused = grid->corner_tiles.count - grid->corner_count;
    return unused <= grid->corner_count / 2 + map->size / WORD_BITS / 4 || jump_grid_renumber(grid);
}
