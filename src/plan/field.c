#include "plan/field.h"

#include "plan/range.h"
#include "search/index.h"

_Static_assert((int)FIELD_BAND_ROWS == (int)BLOCK_PITCH, "a band is a row of blocks");

struct FieldSearch {
    BlockSearch blocks;
    Tiles sources;
    double range;
    double limit; // the same, with room for rounding
};

FieldSearch *field_search_new(void)
{
    return memory_zeroed(1, sizeof(FieldSearch));
}

void field_search_free(FieldSearch *search)
{
    if (!search)
        return;
    block_search_free(&search->blocks);
    array_free(&search->sources);
    free(search);
}

static bool list_sources(Tiles *sources, const Map *map, FieldRequest request)
{
    sources->count = 0;
    if (request.within >= 1)
        return range_list_all(map, request.ends, request.within, sources);
    EACH(const Point, end, request.ends)
        if (!map_is_wall(map, map_tile(map, *end)) && !array_push(sources, map_tile(map, *end)))
            return false;
    return true;
}

bool field_search_run(FieldSearch *search, SearchIndex *index, const Walker *walker,
                      FieldRequest request)
{
    const BlockGrid *grid =
        search_index_blocks(index, request.is_outward ? BLOCKS_OUTWARD : BLOCKS_INWARD);
    search->range = request.range;
    search->limit = request.range * (1 + 1e-11);
    return grid && list_sources(&search->sources, index->map, request) &&
           block_search_flood(&search->blocks, grid,
                              traits_have(index->traits, TRAIT_HAS_LOCKS) ? walker : NULL,
                              &search->sources, search->limit);
}

static const Map *map_of(const FieldSearch *search)
{
    return search->blocks.grid->table->map;
}

// Writes the costs of the tiles that a block owns, from `costs` on.
static void read_block(const FieldSearch *search, uint32_t number, double *costs, size_t stride)
{
    Block block;
    block_search_read(&search->blocks, number, &block);
    int columns = MIN(BLOCK_PITCH, map_of(search)->width - block.origin.x);
    int rows = MIN(BLOCK_PITCH, map_of(search)->height - block.origin.y);
    double limit = search->limit;
    for (int y = 0; y < rows; y++, costs += stride) {
        const double *row = block.distances.at + (ptrdiff_t)y * BLOCK_SIDE;
        for (int x = 0; x < columns; x++)
            costs[x] = row[x] <= limit ? row[x] : INFINITY;
    }
}

// `blocks` are some of one band, from west to east. `costs` has room for theirs, side by side.
static bool list_band(const FieldSearch *search, const uint32_t *blocks, size_t count,
                      double *costs, FieldTiles *tiles)
{
    const BlockGrid *grid = search->blocks.grid;
    size_t stride = count * BLOCK_PITCH;
    if (!array_reserve(tiles, stride * BLOCK_PITCH))
        return false;
    for (size_t i = 0; i < count; i++)
        read_block(search, blocks[i], costs + i * BLOCK_PITCH, stride);
    int top = block_origin(grid, *blocks).y;
    for (int y = top; y < MIN(top + BLOCK_PITCH, map_of(search)->height); y++) {
        for (size_t i = 0; i < count; i++, costs += BLOCK_PITCH) {
            int west = block_origin(grid, blocks[i]).x;
            for (int x = 0; x < MIN(BLOCK_PITCH, map_of(search)->width - west); x++)
                if (costs[x] < INFINITY)
                    tiles->items[tiles->count++] = (FieldTile){{west + x, y}, costs[x]};
        }
    }
    return true;
}

bool field_list(const FieldSearch *search, FieldTiles *tiles)
{
    const uint32_t *blocks = search->blocks.solved.items;
    size_t count = search->blocks.solved.count;
    uint32_t stride = block_stride(search->blocks.grid);
    double *costs = memory_alloc(MIN(count + 1, stride), sizeof(double[BLOCK_PITCH][BLOCK_PITCH]));
    bool ok = costs != NULL;
    tiles->count = 0;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && blocks[end] / stride == blocks[first] / stride)
            end++;
        ok = list_band(search, blocks + first, end - first, costs, tiles);
    }
    free(costs);
    return ok;
}

void field_read_band(const FieldSearch *search, int band, double *costs, size_t stride)
{
    const Map *map = map_of(search);
    for (Point at = {0, band * BLOCK_PITCH}; at.x < map->width; at.x += BLOCK_PITCH) {
        uint32_t number = block_owning(search->blocks.grid, at);
        if (block_search_has_solved(&search->blocks, number)) {
            read_block(search, number, costs + at.x, stride);
            continue;
        }
        for (size_t y = 0; y < (size_t)MIN(BLOCK_PITCH, map->height - at.y); y++)
            for (int x = at.x; x < MIN(at.x + BLOCK_PITCH, map->width); x++)
                costs[y * stride + (size_t)x] = INFINITY;
    }
}

// A tile on a border gets its arrow from any of the blocks that have it.
static void find_step_arrows(const FieldSearch *search, uint32_t number, Field *field)
{
    static const Direction STRAIGHT_FIRST[] = {NORTH,     EAST,      SOUTH,     WEST,
                                               NORTHEAST, SOUTHEAST, SOUTHWEST, NORTHWEST};
    const Map *map = map_of(search);
    Block block;
    block_search_read(&search->blocks, number, &block);
    for (int cell = 0; cell < BLOCK_TILES; cell++) {
        Point at = {block.origin.x + cell % BLOCK_SIDE, block.origin.y + cell / BLOCK_SIDE};
        if (!map_contains(map, at) || block.distances.at[cell] == INFINITY)
            continue;
        uint8_t *arrow = &field->arrows[map_tile(map, at)];
        for (size_t i = 0; *arrow == FIELD_AT_END && i < LENGTH(STRAIGHT_FIRST); i++) {
            Direction way = STRAIGHT_FIRST[i];
            if (block_arrives_by(&block, at, field->is_outward ? way : opposite(way)))
                *arrow = (uint8_t)way;
        }
    }
}

static void find_link_arrows(const FieldSearch *search, Field *field)
{
    const Walker *walker = search->blocks.walker;
    EACH(const BlockLink, link, &search->blocks.grid->links) {
        if (field->costs[link->near] + link->weight != field->costs[link->far] ||
            (link->ends_in_portal && !field->is_outward && field->costs[link->near] > 0) ||
            (walker && walker_barred_by(walker, link->first.from, link->first.direction)))
            continue;
        bool shows_use = field->is_outward && !link->ends_in_portal;
        field->arrows[link->far] = (uint8_t)(shows_use ? USE : link->first.direction);
    }
}

bool field_read(const FieldSearch *search, bool with_arrows, Field *field)
{
    const Map *map = map_of(search);
    *field = (Field){.costs = memory_alloc(map->size, sizeof(double)),
                     .arrows = with_arrows ? memory_alloc(map->size, 1) : NULL,
                     .is_outward = !search->blocks.grid->metric.is_backward,
                     .range = search->range};
    if (!field->costs || (with_arrows && !field->arrows))
        return false;
    for (Tile tile = 0; tile < map->size; tile++)
        field->costs[tile] = INFINITY;
    EACH(const uint32_t, number, &search->blocks.solved)
        read_block(search, *number,
                   field->costs + map_tile(map, block_origin(search->blocks.grid, *number)),
                   map->stride);
    for (Tile tile = 0; tile < map->size; tile++)
        if (field->costs[tile] < INFINITY)
            field->greatest = MAX(field->greatest, field->costs[tile]);
    if (!with_arrows)
        return true;
    memset(field->arrows, FIELD_AT_END, map->size);
    EACH(const uint32_t, number, &search->blocks.solved)
        find_step_arrows(search, *number, field);
    find_link_arrows(search, field);
    return true;
}

void field_free(Field *field)
{
    free(field->costs);
    free(field->arrows);
    *field = (Field){0};
}
